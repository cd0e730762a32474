package presolve_test

import (
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/search"
)

// runningSum adds a long chain of partial sums of three variables, some with a domain that
// bites or a second use, and returns its solutions.
func runningSum(g *proptest.Gen) []flatzinc.Assignment {
	const length = 200
	xs := variables(g, 3, -1, 1)
	solutions := proptest.Solutions(g.Model, g.Checker())
	last := xs[0]
	somewhere := func() int64 {
		if g.OneIn(3) {
			return g.Between(0, length)
		}
		return -1
	}
	narrow, shown, reused := somewhere(), somewhere(), somewhere()
	for i := range int64(length) {
		limit := int64(1 << 30)
		if i == narrow {
			limit = g.Between(2, 20)
		}
		next, x := variables(g, 1, -limit, limit)[0], xs[1+i%2]
		own, carried, step, constant := 2*g.Between(0, 1)-1, 2*g.Between(0, 1)-1, g.Between(1, 2), g.Between(-1, 1)
		g.Add("int_lin_eq", array(g, number(own), number(carried), number(step)), array(g, next, last, x), number(constant))
		for k, a := range solutions {
			solutions[k] = append(slices.Clip(a), own*(constant-carried*a.Of(last)-step*a.Of(x)))
		}
		solutions = slices.DeleteFunc(solutions, func(a flatzinc.Assignment) bool { return max(a.Of(next), -a.Of(next)) > limit })
		if i == shown {
			show(g, next)
		}
		if i == reused || i == length-1 {
			g.Add("int_lin_le", array(g, number(1), number(2)), array(g, next, xs[0]), number(5))
			solutions = slices.DeleteFunc(solutions, func(a flatzinc.Assignment) bool { return a.Of(next)+2*a.Of(xs[0]) > 5 })
		}
		last = next
	}
	for _, x := range xs {
		if !g.OneIn(4) {
			show(g, x)
		}
	}
	m := g.Model
	m.Solve.Annotations = []flatzinc.Expr{m.NewCall("int_search", array(g, xs...), m.NewCall("input_order"), m.NewCall("indomain_min"))}
	if g.OneIn(2) {
		slices.Reverse(g.Model.Constraints)
	}
	return solutions
}

func TestChainsKeepTheirSolutions(t *testing.T) {
	merged := 0
	proptest.Seeded(t, func(g *proptest.Gen) {
		requireOutputsUnder(g, runningSum(g), search.Options{Enumerate: true})
		r, _ := presolve.Run(t.Context(), proptest.Prepare(g, g.Model).Compiled.Model, presolve.Options{MayDrop: true, KeepOutputs: true})
		if count(r.Model, func(*model.Linear) bool { return true }) == 1 {
			merged++
		}
	})
	if merged < 5 {
		t.Errorf("%d chains became one sum", merged)
	}
}
