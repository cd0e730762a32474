package local

import (
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
)

var generators = map[string]func(*proptest.Gen){
	"puzzle":   (*proptest.Gen).Puzzle,
	"builtins": func(g *proptest.Gen) { g.AddBuiltins(g.Between(1, 4)) },
	"definitions": func(g *proptest.Gen) {
		for range g.Between(1, 3) {
			vars := g.Ints(3, -2, 2)
			g.Add("int_lin_eq", g.Consts(3, -2, 2), vars, g.Const(-1, 1))
			if e := g.Model.Array(vars)[0]; e.Kind == flatzinc.Var {
				g.Model.Constraints[len(g.Model.Constraints)-1].Defines = int32(e.Value)
			}
		}
		g.AddBuiltins(1)
	},
	"globals": func(g *proptest.Gen) {
		switch xs := g.Ints(3, 0, 3); g.Between(0, 7) {
		case 0:
			g.Add("seapearl_all_different", xs)
		case 1:
			g.Add("seapearl_all_different_except", xs, g.Set(0, 1))
		case 2:
			g.Add("seapearl_table_int", xs, g.Consts(12, 0, 3))
		case 3:
			g.Add("seapearl_cumulative", xs, g.Ints(3, 0, 2), g.Consts(3, 0, 2), g.Int(1, 3))
		case 4:
			g.Add("seapearl_bin_packing", xs, g.Consts(3, 0, 3), g.Const(0, 4))
		case 5:
			g.Add("seapearl_bin_packing_load", xs, g.Consts(3, 0, 2), g.Ints(3, 0, 3), g.Const(0, 1))
		case 6:
			g.Add("seapearl_global_cardinality", xs, g.Model.NewArray([]flatzinc.Expr{proptest.Number(1), proptest.Number(2)}), g.Ints(2, 0, 2))
		default:
			g.Add("seapearl_disjunctive", xs, g.Ints(3, 0, 2), g.Array(3, g.Bool), flatzinc.Expr{Kind: flatzinc.Bool, Value: g.Between(0, 1)})
		}
	},
}

func TestNoViolationMeansASolution(t *testing.T) {
	for name, generate := range generators {
		t.Run(name, func(t *testing.T) {
			proptest.Seeded(t, func(g *proptest.Gen) {
				generate(g)
				p, random := proptest.Prepare(g, g.Model), rand.New(rand.NewPCG(1, 2))
				s := newState(newNetwork(p.Structure, make(model.Assignment, len(p.Variables)), false))
				for i := 0; i < 200 && len(s.vars) > 0; i++ {
					root := model.Var(random.IntN(len(s.vars)))
					if v := &s.vars[root]; v.definer == none {
						s.set(root, v.nearest(random.Int64N(10)-4))
					}
					switch i % 4 {
					case 0:
						continue
					case 1:
						s.settle()
						s.undo()
					default:
						s.settle()
						s.commit()
					}
					if err := p.Check(s.Assignment); (err == nil) != (len(s.violated) == 0) {
						g.Fatalf("%v violates the nodes %v, but the checker says %v", s.Assignment, s.violated, err)
					}
				}
			})
		})
	}
}

func TestTheArmSolvesSmallModelsAlone(t *testing.T) {
	for name, generate := range generators {
		t.Run(name, func(t *testing.T) {
			feasible, solved := 0, 0
			proptest.Seeded(t, func(g *proptest.Gen) {
				generate(g)
				checker := g.Checker()
				board := armtest.NewBoard(g, proptest.Prepare(g, g.Model))
				arm := New(board, 1, Style{})
				arm.Turn(100_000)
				if len(proptest.Solutions(g.Model, checker)) == 0 {
					return
				}
				feasible++
				if board.Best() != nil {
					solved++
				}
				if exhausted, _ := board.Result(); exhausted {
					g.Fatal("a satisfiable model was refuted")
				}
			})
			if solved == 0 || solved < feasible*9/10 {
				t.Errorf("solved %d of %d", solved, feasible)
			}
		})
	}
}
