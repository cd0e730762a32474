package train

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search"
)

// cover draws a weighted set cover in which each element lies in ten sets.
func cover(t *testing.T, seed uint64, elements int) search.Instance {
	random, sets := rand.New(rand.NewPCG(seed, 0)), 4*elements
	var text strings.Builder
	var names, costs []string
	for i := range sets {
		names = append(names, fmt.Sprint("x", i))
		costs = append(costs, fmt.Sprint(1+random.IntN(100)))
		fmt.Fprintf(&text, "var 0..1: x%d;\n", i)
	}
	fmt.Fprintf(&text, "var 0..%d: cost;\n", 100*sets)
	for range elements {
		var members []string
		for _, i := range random.Perm(sets)[:10] {
			members = append(members, names[i])
		}
		fmt.Fprintf(&text, "constraint int_lin_le([%s-1], [%s], -1);\n", strings.Repeat("-1, ", 9), strings.Join(members, ", "))
	}
	fmt.Fprintf(&text, "constraint int_lin_eq([%s, -1], [%s, cost], 0) :: defines_var(cost);\nsolve minimize cost;\n",
		strings.Join(costs, ", "), strings.Join(names, ", "))
	return instanceOf(t, fmt.Sprint(seed), text.String())
}

func imitateCovers(t *testing.T, rounds int) policy.Checkpoint {
	if kernel.Checked {
		t.Skip("the checked build is too slow for it")
	}
	job := Job{Algorithm: Imitation, Settings: Default.Settings(), Rounds: rounds, NodeLimit: 5000, Workers: 2, Seed: 1}
	job.Training = []search.Instance{cover(t, 1, 60), cover(t, 2, 60), cover(t, 3, 60)}
	job.Validation = []search.Instance{cover(t, 4, 60)}
	checkpoint, err := Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return checkpoint
}

func TestImitationCarriesOverToALargerInstance(t *testing.T) {
	checkpoint, large := imitateCovers(t, 8), cover(t, 9, 600)
	tuning, err := search.ParseTuning(checkpoint.Tuning)
	if err != nil || tuning == nil || !search.Alike(tuning.Model, large.Model.Traits()) {
		t.Fatalf("the tuning is %+v, with the error %v", tuning, err)
	}
	tuning.Network, tuning.Dives = 0, 1
	untrained, _ := policy.NewNetwork(checkpoint.Network.Config(), 1)
	cost := func(network *policy.Network) int64 {
		e := episode{Settings: Default.Settings(), instance: large}
		trial, _, err := e.freeSearch(t.Context(), network, tuning, 1<<20)
		if err != nil {
			t.Fatal(err)
		}
		return trial.Cost()
	}
	if own, random, plain := cost(checkpoint.Network), cost(untrained), cost(nil); own >= min(random, plain) {
		t.Errorf("one dive leads to the cost %d, against %d untrained and %d without a network", own, random, plain)
	}
}

func TestImitationByRoundsRepeats(t *testing.T) {
	first, second := imitateCovers(t, 2), imitateCovers(t, 2)
	if first.Adam.Steps() == 0 || first.Tuning != second.Tuning || !reflect.DeepEqual(first.Network.Tensors(), second.Network.Tensors()) {
		t.Errorf("after %d steps the tunings are %s and %s, or the networks differ", first.Adam.Steps(), first.Tuning, second.Tuning)
	}
}
