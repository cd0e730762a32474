package proptest

import (
	"math/rand/v2"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/model"
	"pgregory.net/rapid"
)

// Costs builds a small model of a few integers and several functions of them, for Optimize to add up.
func (g *Gen) Costs() {
	random := rand.New(rand.NewPCG(uint64(g.Between(0, 1<<30)), 0))
	vars := make([]flatzinc.Expr, 3)
	for i := range vars {
		if random.IntN(6) == 0 {
			vars[i] = g.Int(0, 2)
		} else {
			vars[i] = g.Variable(model.Span(0, 2), false)
		}
	}
	turn := 0
	some := func() flatzinc.Expr { // mostly the next, so that a function has different ones
		turn += 1 + random.IntN(8)/7*2
		return vars[turn%len(vars)]
	}
	price := func() flatzinc.Expr { return Number(random.Int64N(3) - 1) }
	for range 3 {
		result := g.Variable(model.Span(-1, 1), false)
		switch random.IntN(6) {
		case 0:
			g.Add("int_min", some(), some(), result)
		case 1:
			g.Add("int_lin_eq", g.Model.NewArray([]flatzinc.Expr{Number(1), Number(-1), Number(-1 - random.Int64N(2))}),
				g.Model.NewArray([]flatzinc.Expr{some(), some(), result}), Number(0))
			g.Model.Constraints[len(g.Model.Constraints)-1].Defines = int32(result.Value)
		case 2, 3:
			g.Add("seapearl_element2d_int", some(), some(), Number(0), Number(0), Number(3), g.Array(9, price), result)
		default:
			items := append(g.Model.Array(g.Array(2+random.Int64N(2), some)), result)
			var cells []flatzinc.Expr
			for range 3 << len(items) {
				for range items[1:] {
					cells = append(cells, Number(random.Int64N(3)))
				}
				cells = append(cells, price())
			}
			g.Add("seapearl_table_int", g.Model.NewArray(items), g.Model.NewArray(cells))
		}
	}
	switch random.IntN(5) {
	case 0:
		g.Add("seapearl_all_different", g.Model.NewArray(vars[:2]))
	case 1:
		g.Add("int_ne", some(), some())
	case 2:
		g.Add("int_le_reif", some(), some(), g.Bool())
	}
}

// CostsWithin is Costs with an objective of a few values, so that brute force can list it with the others.
func (g *Gen) CostsWithin() {
	g.Costs()
	vars := g.Variables(false)
	weights := rapid.SampledFrom([]int64{1, -1, 2, -2, 3, 0})
	coefs := g.Array(int64(len(vars)), func() flatzinc.Expr { return Number(weights.Draw(g.T, "weight")) })
	least := g.Between(-4, 3)
	objective := g.Variable(model.Span(least, least+g.Between(1, 4)), false)
	g.defineObjective(objective, coefs, vars, flatzinc.Minimize+flatzinc.Goal(g.Between(0, 1)))
}
