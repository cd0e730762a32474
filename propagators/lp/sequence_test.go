package lp

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
)

// schedules has tasks on a resource, some optional or of variable size, most of which precede a makespan.
func schedules(g *proptest.Gen, _ int64) {
	number, list := proptest.Number, g.Model.NewArray
	origin := g.Between(-3, 1)
	makespan := g.Variable(model.Span(origin+3, origin+6), false)
	var starts, lengths, demands, present []flatzinc.Expr
	for range 3 {
		start, length := g.Variable(model.Span(origin+g.Between(0, 2), origin+4), false), g.Const(1, 2)
		demand, is := g.Const(1, 2), flatzinc.Expr{Kind: flatzinc.Bool, Value: 1}
		switch {
		case g.OneIn(5):
			length = g.Variable(model.Span(g.Between(0, 1), 3), false)
		case g.OneIn(4):
			demand, is = g.Variable(model.Span(0, g.Between(1, 2)), false), g.Variable(model.Binary, true)
			g.Add("int_le_reif", number(1), demand, is)
		}
		if !g.OneIn(8) {
			g.Add("int_lin_le", list([]flatzinc.Expr{number(1), number(1), number(-1)}), list([]flatzinc.Expr{start, length, makespan}), g.Const(-1, 1))
		}
		starts = append(starts, start)
		lengths = append(lengths, length)
		demands = append(demands, demand)
		present = append(present, is)
	}
	if g.OneIn(2) {
		g.Add("seapearl_cumulative", list(starts), list(lengths), list(demands), g.Const(2, 3))
	} else {
		g.Add("seapearl_disjunctive", list(starts), list(lengths), list(present), flatzinc.Expr{Kind: flatzinc.Bool, Value: g.Between(0, 1)})
	}
}
