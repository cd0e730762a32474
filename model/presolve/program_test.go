package presolve_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
)

// program has rows that cover, pack or partition, in which columns often dominate each other.
// The domain of its objective may cut off the best values.
func program(g *proptest.Gen) {
	xs := make([]flatzinc.Expr, 5)
	for i := range xs {
		domain := model.Binary
		if g.OneIn(4) {
			domain = model.Span(g.Between(-1, 0), g.Between(1, 2))
		}
		xs[i] = g.Variable(domain, false)
	}
	for range g.Between(1, 3) {
		sign, largest := 2*g.Between(0, 1)-1, g.Between(1, 2)
		coefs := g.Array(5, func() flatzinc.Expr { return number(sign * min(g.Between(0, 3), largest)) })
		g.Add(oneOf(g, "int_lin_le", "int_lin_le", "int_lin_eq"), coefs, array(g, xs...), number(sign*g.Between(1, 2)))
	}
	cost := g.Variable(model.Span(-12+g.Between(0, 3)/3*g.Between(8, 14), 12), false)
	coefs := append(g.Model.Array(g.Consts(5, -g.Between(0, 2), 2)), number(2*g.Between(0, 1)-1))
	g.Add("int_lin_eq", array(g, coefs...), array(g, append(xs, cost)...), number(0))
	g.Model.Solve = flatzinc.Solve{Goal: flatzinc.Minimize, Objective: cost}
	if g.OneIn(3) {
		g.Model.Solve.Goal = flatzinc.Maximize
	}
}

func TestADominatedColumnIsFixed(t *testing.T) {
	b := model.NewBuilder()
	cheap, dear, other, amount := b.Int("", 0, 1), b.Int("", 0, 1), b.Int("", 0, 1), b.Int("", 0, 1<<40)
	b.Require(model.Sum(cheap, dear, other).Eq(model.Const(1)), model.Sum(other, amount.Times(2)).Ge(model.Const(9)))
	b.Minimize(model.Sum(cheap, dear.Times(2), other.Times(3), amount))
	compiled, err := b.Compile()
	if err != nil {
		t.Fatal(err)
	}
	r, _ := presolve.Run(t.Context(), compiled.Model, presolve.Options{MayDrop: true})
	if got := r.View(model.Var(2).Int()); got != model.Constant(0) {
		t.Errorf("the dearer twin is %v", got)
	}
}
