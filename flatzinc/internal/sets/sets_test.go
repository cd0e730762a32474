package sets_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/internal/sets"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

// exactForms keep every value of a set.
var exactForms = []string{"bits", "lists", "mixed"}

func inEachForm(t *testing.T, forms []string, property func(g *generator)) {
	for _, form := range forms {
		t.Run(form, func(t *testing.T) {
			sets.Use(t, form)
			proptest.Seeded(t, func(g *proptest.Gen) { property(small(g)) })
		})
	}
}

func TestEachSolutionComesOnce(t *testing.T) {
	inEachForm(t, exactForms, func(g *generator) {
		g.addCalls(g.Between(1, 3))
		g.requireSolutions(g.bruteForce())
	})
}

func TestPartitions(t *testing.T) {
	inEachForm(t, append(exactForms, "cells"), func(g *generator) {
		g.Model.Outputs = g.Model.Outputs[:g.Between(0, int64(len(g.Model.Outputs)))]
		parts := g.Model.NewArray(append(slices.Clone(g.sets), g.Model.NewSet(g.Subset(3, 4))))
		if g.OneIn(3) {
			g.Add("seapearl_all_disjoint", parts)
		} else {
			g.Add("seapearl_partition_set", parts, g.Model.NewSet(model.Span(g.Between(0, 2), g.Between(3, 4))))
		}
		g.addCalls(g.Between(0, 1))
		g.requireSolutions(g.bruteForce())
	})
}

func TestCellsAgreeWithBruteForceOnAllButSets(t *testing.T) {
	inEachForm(t, []string{"cells"}, func(g *generator) {
		g.addCalls(g.Between(1, 3))
		g.Model.Outputs = slices.DeleteFunc(g.Model.Outputs, func(o flatzinc.Output) bool { return slices.Contains(g.sets, o.Value) })
		g.requireSolutions(g.bruteForce())
	})
}

func TestCellsKeepEachAssignmentOfTheOtherVariables(t *testing.T) {
	proptest.Seeded(t, func(gen *proptest.Gen) {
		g := roomy(gen)
		g.addCalls(g.Between(1, 3))
		sets.Use(t, "bits")
		want := solve(g, g.Model, search.Options{Enumerate: true})
		sets.Use(t, "cells")
		g.requireSolutions(want)
	})
}

func TestSearchDecidesValueByValue(t *testing.T) {
	inEachForm(t, exactForms, func(g *generator) {
		g.addCalls(1)
		choice := rapid.SampledFrom([]string{"indomain_min", "indomain_max", "outdomain_min", "outdomain_max"}).Draw(g.T, "choice")
		m := g.Model
		m.Solve.Annotations = []flatzinc.Expr{m.NewCall("set_search", m.NewArray(g.sets), m.NewCall("input_order"), m.NewCall(choice))}
		// A path has a 1 for each second branch that leads to a solution.
		path := func(a flatzinc.Assignment) (branches string) {
			for _, s := range g.sets {
				values := m.Variables[s.Value].Domain.AppendValues(nil)
				if strings.HasSuffix(choice, "max") {
					slices.Reverse(values)
				}
				for _, v := range values {
					branches += map[bool]string{true: "0", false: "1"}[m.SetIn(a, s).Contains(v) == strings.HasPrefix(choice, "in")]
				}
			}
			return branches
		}
		m.Outputs = []flatzinc.Output{{Name: "sets", Value: m.NewArray(g.sets)}}
		first := solve(g, m, search.Options{Strategy: search.Fixed, Enumerate: true})
		for _, other := range g.bruteForce() {
			if path(other) < path(first[0]) {
				g.Fatalf("%s finds %s before %s", choice, path(first[0]), path(other))
			}
		}
	})
}

func TestAWarmStartThatHoldsIsTheFirstSolution(t *testing.T) {
	inEachForm(t, exactForms, func(g *generator) {
		g.addCalls(1)
		solutions := g.bruteForce()
		if len(solutions) == 0 {
			return
		}
		m, wanted := g.Model, rapid.SampledFrom(solutions).Draw(g.T, "hint")
		var hints []flatzinc.Expr
		for _, s := range g.sets {
			hints = append(hints, m.NewSet(m.SetIn(wanted, s)))
		}
		m.Solve.Annotations = []flatzinc.Expr{m.NewCall("warm_start", m.NewArray(g.sets), m.NewArray(hints))}
		m.Outputs = []flatzinc.Output{{Name: "sets", Value: m.NewArray(g.sets)}}
		first := solve(g, m, search.Options{Enumerate: true})[:1]
		if got, want := g.printed(first), g.printed([]flatzinc.Assignment{wanted}); got[0] != want[0] {
			g.Fatalf("found %s, want %s", got, want)
		}
	})
}

// The checker works on ranges, so it is held against the definitions on members.
func TestTheCheckerComparesSortedLists(t *testing.T) {
	proptest.Seeded(t, func(g *proptest.Gen) {
		a, b := g.Subset(0, 4), g.Subset(0, 4)
		order := slices.Compare(a.AppendValues(nil), b.AppendValues(nil))
		g.Add("set_le_reif", g.Model.NewSet(a), g.Model.NewSet(b), g.Variable(model.Binary, true))
		if holds := g.Checker().Check(flatzinc.Assignment{1}) == nil; holds != (order <= 0) {
			g.Fatalf("%v <= %v is %t", a, b, holds)
		}
	})
}

func read(t *testing.T, text string) *flatzinc.Model {
	t.Helper()
	m, err := flatzinc.ReadText(context.Background(), "m", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAWideUniverseCostsNothing(t *testing.T) {
	const declarations = `var set of 1..1000000000000: s :: output_var; var set of int: r; var set of 5..9000000000000: u;
		var 0..3: few; var int: x; var int: y; var int: z;`
	for constraints, feasible := range map[string]bool{
		"set_card(s, 3); set_in(250000, s); set_in(x, s); int_lt(250000, x); set_card(u, few); set_lt(u, s); set_union(s, u, r)": true,
		"set_card(s, 2); set_in(x, s); set_in(y, s); set_in(z, s); int_lt(x, y); int_lt(y, z); set_eq(r, s)":                     false,
		"set_card(s, 600000000000); set_card(u, 700); set_intersect(s, u, r); set_card(r, 70); seapearl_set_min(r, 99, 0)":       true,
		"set_card(s, 999999999999); set_in_reif(x, s, false); set_in_reif(7, s, false); set_in(x, 8..900); set_eq(r, s)":         false,
		"set_subset(s, 7..infinity); set_diff(1..5000000000, s, r); set_card(r, 10); set_ne(s, u)":                               true,
	} {
		m := read(t, declarations+"constraint "+strings.ReplaceAll(constraints, ";", "; constraint")+"; solve satisfy;")
		compiled, err := m.Compile()
		if err != nil || len(compiled.Variables) > 500 {
			t.Fatalf("%s: %v, or too many variables", constraints, err)
		}
		if found := len(solve(t, m, search.Options{})) > 0; found != feasible {
			t.Errorf("%s: a solution is %t", constraints, found)
		}
	}
}

func TestWhatCannotBeRepresentedIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"var set of int: s;":                                     `the set "s" needs a universe`,
		"var set of 1..1000000000: s :: output_var;":             "bound its cardinality",
		"var set of 1..3: s; constraint set_lt(s, 1..infinity);": "set_lt: a constant set must lie within",
		"var set of 1..3: s; constraint int_eq(s, 1);":           `not the set variable "s"`,
	} {
		_, err := search.New(read(t, text+"solve satisfy;"), search.Options{Enumerate: true})
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v, want %q", text, err, cause)
		}
	}
}
