package search_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/mcts"
	"github.com/seapearl/seapearl-go/search/internal/picking"
)

// trusted makes free search give most of its time to random weights, and tunes the rest at random.
func trusted(m *flatzinc.Model, random *rand.Rand) search.Learning {
	learning, t := untrained(mcts.Default(), 0, 1+random.IntN(1000)), search.Untuned()
	t.Model, t.Network, t.Dives = m.Traits(), 8, float64(random.IntN(3))
	t.Miss, t.Heat, t.Effort = random.Float64(), max(0, random.NormFloat64()), random.ExpFloat64()
	t.Local, t.Freeing, t.Moving = math.Exp(3*random.Float64()), randomPicker(random), randomPicker(random)
	t.Specialists = math.Exp(3 * random.Float64())
	learning.Tuning = &t
	return learning
}

func randomPicker(random *rand.Rand) search.Picker {
	return search.Picker{Use: 1, Network: picking.NewNetwork(random)}
}

// A focus often lacks the optimum, and its search ends in a proof that must not count.
func TestAMisguidedSearchStillProvesTheOptimum(t *testing.T) {
	m := readModel(t, queensText(12, "minimize cost"))
	want, _ := solve(t, m, search.Options{})
	for seed := range uint64(4) {
		options := search.Options{Free: true, Workers: 1 + int(seed%2), Learning: trusted(m, rand.New(rand.NewPCG(seed, 0)))}
		solver, got := run(t, m, options)
		if solver.Status() != search.Complete || got[len(got)-1].Objective != want[len(want)-1].Objective {
			t.Errorf("seed %d: status %d with %v, want %v", seed, solver.Status(), got[len(got)-1], want[len(want)-1])
		}
		if solver.Statistics().Device == "" {
			t.Errorf("seed %d: the network never ran", seed)
		}
	}
}

// Plain free search proves this by its LP in some thousand nodes.
func TestATuningForSolutionsDoesNotStarveTheProof(t *testing.T) {
	m := readModel(t, knapsacksText(40, 2))
	plain, _ := run(t, m, search.Options{Free: true})
	learning := trusted(m, rand.New(rand.NewPCG(1, 0)))
	learning.Tuning.Cores, learning.Tuning.Relaxation, learning.Tuning.Neighbourhoods = 0.1, 0.1, 20
	if tuned, _ := run(t, m, search.Options{Free: true, Learning: learning, NodeLimit: 30 * plain.Statistics().Nodes}); tuned.Status() != search.Complete {
		t.Errorf("no proof in 30 times the %d nodes of plain search", plain.Statistics().Nodes)
	}
}

func TestATuningHoldsOnlyForItsModel(t *testing.T) {
	trained := readModel(t, queensText(5, "minimize cost"))
	other := readModel(t, "var 1..3: x; var 1..3: y; constraint int_ne(x, y); solve maximize x;")
	for m, warnings := range map[*flatzinc.Model]int{readModel(t, queensText(7, "minimize cost")): 0, other: 1} {
		var got []string
		solve(t, m, search.Options{Free: true, Learning: trusted(trained, rand.New(rand.NewPCG(1, 0))), Warn: func(w string) { got = append(got, w) }})
		if len(got) != warnings {
			t.Errorf("%v: warned of %q, want %d warnings", m.Traits(), got, warnings)
		}
	}
}

func TestHalfAndFullReificationsAreOfOneModel(t *testing.T) {
	half := []string{"goal 1", "int_eq_imp", "int_eq_reif", "int_lin_le_imp mixed"}
	if !search.Alike(half, []string{"goal 1", "int_eq_reif", "int_lin_le_reif mixed"}) || search.Alike(half, []string{"goal 1", "int_eq", "int_lin_le mixed"}) {
		t.Error("only the kind of reification is to make no difference")
	}
}

func TestADamagedTuningIsRefused(t *testing.T) {
	for _, text := range []string{"{", `{"heat": -1}`, `{"miss": 2}`, `{"general": 0}`, `{"network": 1e9}`} {
		path := filepath.Join(t.TempDir(), "w.safetensors")
		if err := (policy.Checkpoint{Network: untrained(mcts.Default(), 0, 1).Network, Tuning: text}).Save(path); err != nil {
			t.Fatal(err)
		}
		_, err := search.New(readModel(t, "solve satisfy;"), search.Options{Learning: search.Learning{Weights: path}})
		if !strings.Contains(fmt.Sprint(err), path+": the tuning is damaged") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

// knapsacksText packs items whose values are close to their weights.
func knapsacksText(items, knapsacks int) string {
	var vars, rules strings.Builder
	random := rand.New(rand.NewPCG(1, 0))
	var all, values, weights []string
	columns := make([][]string, knapsacks)
	for i := range items {
		weight := 100 + random.IntN(900)
		value := fmt.Sprint(weight + random.IntN(200))
		for j := range columns {
			name := fmt.Sprintf("x%d_%d", i, j)
			fmt.Fprintf(&vars, "var 0..1: %s;\n", name)
			all, values, columns[j] = append(all, name), append(values, value), append(columns[j], name)
		}
		weights = append(weights, fmt.Sprint(weight))
		fmt.Fprintf(&rules, "constraint int_lin_le([%s1], [%s], 1);\n", strings.Repeat("1, ", knapsacks-1), strings.Join(all[i*knapsacks:], ", "))
	}
	for j, column := range columns {
		fmt.Fprintf(&rules, "constraint int_lin_le([%s], [%s], %d);\n", strings.Join(weights, ", "), strings.Join(column, ", "), 60*items+100*j)
	}
	return fmt.Sprintf("%svar int: total;\n%sconstraint int_lin_eq([%s, -1], [%s, total], 0) :: defines_var(total);\nsolve maximize total;\n",
		&vars, &rules, strings.Join(values, ", "), strings.Join(all, ", "))
}

func TestAStoredTuningOpensWhole(t *testing.T) {
	checkpoint, err := search.LoadWeights("testdata/flatzinc-2.safetensors")
	if err != nil || checkpoint.Adam == nil {
		t.Fatalf("the optimiser is %v, with the error %v", checkpoint.Adam, err)
	}
	got, err := search.ParseTuning(checkpoint.Tuning)
	if err != nil || !slices.Contains(got.Model, "output packed/2") {
		t.Fatalf("got %+v, with the error %v", got, err)
	}
	want := search.Tuning{Model: got.Model, Network: 1, Neighbourhoods: 1, Cores: 8, Relaxation: 0.1, Local: 1, Specialists: 1,
		ModelSearch: 1, Effort: 0.3, Patience: 100, General: 1, Dives: 1, Miss: 0.1, Stay: 0.25}
	if !reflect.DeepEqual(*got, want) {
		t.Errorf("got %+v, want %+v", *got, want)
	}
}

// The file is the tuning of a weight file, as train wrote it.
func TestStoredPickersOpenWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/picking-1.json")
	if err != nil {
		t.Fatal(err)
	}
	got, err := search.ParseTuning(string(text))
	if err != nil {
		t.Fatal(err)
	}
	if got.Local != 64 || !got.Freeing.Network.IsUsable() || !got.Moving.Network.IsUsable() {
		t.Errorf("got %+v, want both networks in use", got)
	}
	// The file lacks this setting, so it gets the default.
	want := bytes.Replace(bytes.TrimSpace(text), []byte(`"model_search"`), []byte(`"specialists":1,"model_search"`), 1)
	if again, err := json.Marshal(got); err != nil || !bytes.Equal(again, want) {
		t.Errorf("it is written back as %s, with the error %v", again, err)
	}
}
