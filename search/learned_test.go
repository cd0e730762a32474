package search_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/mcts"
)

// untrained has random weights.
func untrained(tree mcts.Settings, batch, maxNodes int) search.Learning {
	network, err := policy.NewNetwork(policy.DefaultConfig(observe.Features), uint64(batch+maxNodes))
	if err != nil {
		panic(err)
	}
	tree.Batch, tree.MaxNodes = batch, maxNodes
	return search.Learning{Network: network, Tree: &tree}
}

// shortLived rebuilds the tree early and often.
func shortLived(opening int64, lifetime int) search.Learning {
	tree := mcts.Default()
	tree.Opening, tree.Lifetime = opening, lifetime
	return search.Learning{Tree: &tree}
}

func readModel(t *testing.T, text string) *flatzinc.Model {
	t.Helper()
	m, err := flatzinc.ReadText(t.Context(), t.Name(), strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// queensText places n queens in 14 columns, which is wide enough for some options to be ranges.
func queensText(n int, goal string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "var 1..14: q%d :: output_var;\n", i)
	}
	text.WriteString("var int: cost;\n")
	var coefs, names []string
	for i := range n {
		for j := range i {
			for _, gap := range []int{0, i - j, j - i} {
				fmt.Fprintf(&text, "constraint int_lin_ne([1, -1], [q%d, q%d], %d);\n", i, j, gap)
			}
		}
		coefs, names = append(coefs, fmt.Sprint(i*i-3)), append(names, fmt.Sprint("q", i))
	}
	fmt.Fprintf(&text, "constraint int_lin_eq([%s, -1], [%s, cost], 0);\n", strings.Join(coefs, ", "), strings.Join(names, ", "))
	return text.String() + "solve " + goal + ";\n"
}

// The generated puzzles are too small for ranges, for a tree that fills and empties, and for workers to meet.
func TestMCTSAgreesOnDeepTrees(t *testing.T) {
	listed, optimised := readModel(t, queensText(4, "satisfy")), readModel(t, queensText(7, "minimize cost"))
	all, _ := solve(t, listed, search.Options{Enumerate: true})
	improving, _ := solve(t, optimised, search.Options{})
	for _, workers := range []int{1, 3} {
		for _, batch := range []int{0, 5} {
			for _, maxNodes := range []int{1, 300, 1 << 20} {
				options := search.Options{Strategy: search.MCTS, Enumerate: true, Unaided: true, Workers: workers, Learning: untrained(mcts.Default(), batch, maxNodes)}
				name := fmt.Sprintf("%d workers, batches of %d, %d nodes", workers, batch, maxNodes)
				solutions, status := solve(t, listed, options)
				distinct := map[string]bool{}
				for _, solution := range solutions {
					distinct[fmt.Sprint(solution.Values)] = true
				}
				if status != search.Complete || len(solutions) != len(all) || len(distinct) != len(all) {
					t.Errorf("%s: status %d with %d solutions, %d distinct, want %d", name, status, len(solutions), len(distinct), len(all))
				}
				solutions, status = solve(t, optimised, options)
				if got, want := solutions[len(solutions)-1].Objective, improving[len(improving)-1].Objective; status != search.Complete || got != want {
					t.Errorf("%s: status %d with the objective %d, want %d", name, status, got, want)
				}
			}
		}
	}
}

func TestMCTSCrossesHugeDomains(t *testing.T) {
	m := readModel(t, `var -4000000000000000000..4000000000000000000: x :: output_var; var 0..1000000000000: y :: output_var;
		constraint int_lin_le([1, 3], [x, y], 7); constraint int_le(y, x); solve maximize x;`)
	solutions, status := solve(t, m, search.Options{Strategy: search.MCTS, Learning: untrained(mcts.Default(), 0, 1<<20)})
	if status != search.Complete || solutions[len(solutions)-1].Objective != 7 {
		t.Errorf("status %d with %v, want the optimum 7", status, solutions)
	}
}

func TestWeightsOfAnotherLayoutAreRefused(t *testing.T) {
	features := observe.Features
	features.Layout = "other"
	network, err := policy.NewNetwork(policy.DefaultConfig(features), 1)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "other.safetensors")
	if err := (policy.Checkpoint{Network: network}).Save(path); err != nil {
		t.Fatal(err)
	}
	_, err = search.New(readModel(t, "solve satisfy;"), search.Options{Learning: search.Learning{Weights: path}})
	if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), `"other"`) {
		t.Errorf("got %v, want an error that names the file and its layout", err)
	}
}
