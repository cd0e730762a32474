package search_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/mcts"
)

var modes = map[string]search.Options{
	"default":  {},
	"fixed":    {Strategy: search.Fixed},
	"free":     {Free: true},
	"parallel": {Workers: 4},
	"dfs":      {Strategy: search.DFS},
	"lds":      {Strategy: search.LDS},
	"lns":      {Strategy: search.LNS},
	"scatter":  {Strategy: search.Scatter},
	"lex":      {Free: true, ValueSelection: search.LexValues},
	"random":   {ValueSelection: search.RandomValues},

	"learned":                {ValueSelection: search.LearnedValues, Learning: untrained(mcts.Default(), 0, 1<<20)},
	"learned free":           {ValueSelection: search.LearnedValues, Free: true},
	"learned dfs":            {ValueSelection: search.LearnedValues, Strategy: search.DFS},
	"mcts":                   {Strategy: search.MCTS},
	"mcts without a network": {Strategy: search.MCTS, Learning: search.Learning{Weights: "none"}},
	"mcts capped":            {Strategy: search.MCTS, Learning: untrained(mcts.Default(), 0, 8)},
	"mcts rebuilt":           {Strategy: search.MCTS, Workers: 2, Learning: shortLived(0, 2)},
	"mcts batched":           {Strategy: search.MCTS, Learning: untrained(mcts.Thesis(), 4, 1<<20)},
	"mcts parallel":          {Strategy: search.MCTS, Workers: 4, Learning: untrained(mcts.Thesis(), 3, 40)},
}

var (
	variableChoices = []string{"input_order", "first_fail", "anti_first_fail", "smallest", "largest",
		"occurrence", "most_constrained", "max_regret", "dom_w_deg", "impact"}
	valueChoices = []string{"indomain", "indomain_min", "indomain_max", "indomain_median", "indomain_middle",
		"indomain_random", "indomain_split", "indomain_reverse_split", "indomain_split_random",
		"indomain_interval", "outdomain_min", "outdomain_max", "outdomain_median", "outdomain_random",
		"indomain_learned", "indomain_mcts"}
)

// annotate gives the model a random search over some of its integers, output or not.
func annotate(g *proptest.Gen) {
	m := g.Model
	name := func(names []string) flatzinc.Expr { return m.NewCall(rapid.SampledFrom(names).Draw(g.T, "name")) }
	n := g.Between(1, 4)
	vars := g.Array(n, func() flatzinc.Expr { return rapid.SampledFrom(g.Variables(false)).Draw(g.T, "searched") })
	for _, annotation := range []flatzinc.Expr{
		m.NewCall("int_search", vars, name(variableChoices), name(valueChoices), m.NewCall("complete")),
		m.NewCall("warm_start", vars, g.Consts(n, -2, 3)),
		m.NewCall("restart_luby", proptest.Number(1)),
		m.NewCall("relax_and_reconstruct", vars, proptest.Number(70)),
	} {
		if !g.OneIn(3) {
			m.Solve.Annotations = append(m.Solve.Annotations, annotation)
		}
	}
}

// fataler is a test, or a property in one.
type fataler interface {
	Fatalf(format string, args ...any)
}

func forEachMode(t *testing.T, property func(*proptest.Gen, search.Options)) {
	for name, options := range modes {
		t.Run(name, func(t *testing.T) {
			proptest.Seeded(t, func(g *proptest.Gen) {
				g.Puzzle()
				annotate(g)
				options.Seed = uint64(g.Between(0, 9))
				options.Warn = func(message string) { t.Error(message) }
				property(g, options)
			})
		})
	}
}

func TestEnumerationListsEachOutputOnce(t *testing.T) {
	forEachMode(t, func(g *proptest.Gen, options search.Options) {
		for _, v := range slices.Concat(g.Variables(false), g.Variables(true)) {
			if !g.OneIn(3) {
				g.Model.Outputs = append(g.Model.Outputs, flatzinc.Output{Name: fmt.Sprint("x", v.Value), Value: v})
			}
		}
		var want, got []string
		for _, solution := range proptest.Solutions(g.Model, g.Checker()) {
			want = append(want, string(g.Model.AppendSolution(nil, solution)))
		}
		options.Enumerate = true
		solutions, status := solve(g, g.Model, options)
		for _, solution := range solutions {
			got = append(got, string(g.Model.AppendSolution(nil, solution.Values)))
		}
		slices.Sort(want)
		slices.Sort(got)
		if want = slices.Compact(want); !slices.Equal(got, want) || status != proved(len(want) > 0) {
			g.Fatalf("status %d with %q, want %q", status, got, want)
		}
	})
}

func TestOptimaMatchBruteForce(t *testing.T) {
	forEachMode(t, func(g *proptest.Gen, options search.Options) {
		best, feasible := g.Optimize()
		solutions, status := solve(g, g.Model, options)
		if status != proved(feasible) || feasible && solutions[len(solutions)-1].Objective != best {
			g.Fatalf("status %d with %v, want %d (feasible: %t)", status, solutions, best, feasible)
		}
	})
}

func proved(feasible bool) search.Status {
	if feasible {
		return search.Complete
	}
	return search.Unsatisfiable
}
