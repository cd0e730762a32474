package counting_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/counting"
)

// origin draws where the values lie: mostly near 0, else near a limit.
func origin(g *proptest.Gen) int64 {
	return rapid.SampledFrom([]int64{0, -2, 1, 0, model.MaxInt - 9, 2 - model.MaxInt}).Draw(g.T, "origin")
}

// windows draws variables over short, overlapping stretches, which is where Hall sets arise.
func windows(g *proptest.Gen, from int64) flatzinc.Expr {
	n := g.Between(0, 7)
	return g.Array(n, func() flatzinc.Expr {
		lo := g.Between(0, n)
		return g.Int(from+max(lo-2, 0), from+min(lo+g.Between(0, 2), n))
	})
}

// wide draws a variable that is too wide to list.
func wide(g *proptest.Gen) flatzinc.Expr {
	return g.Variable(model.IntSet{{Min: 0, Max: 2}, {Min: 5000, Max: 5400}}, false)
}

func TestAllDifferent(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) { g.Add("seapearl_all_different", windows(g, origin(g))) })
}

func TestAllDifferentOnViews(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		xs := g.Ints(g.Between(3, 5), -2, 2)
		for i := range g.Between(1, 2) {
			signs := g.Model.NewArray([]flatzinc.Expr{proptest.Number(1), proptest.Number(2*g.Between(0, 1) - 1)})
			g.Add("int_lin_eq", signs, g.Model.NewArray(g.Model.Array(xs)[i:i+2]), g.Const(-1, 1))
		}
		g.Add("seapearl_all_different", xs)
	})
}

func TestAllDifferentExcept(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		from := origin(g)
		first := from + g.Between(0, 4)
		g.Add("seapearl_all_different_except", windows(g, from), g.Set(first, first+g.Between(0, 2)))
	})
}

func TestWideDomains(t *testing.T) {
	items := func(g *proptest.Gen) flatzinc.Expr {
		return g.Model.NewArray([]flatzinc.Expr{wide(g), g.Int(0, 2), g.Int(0, 1)}[:g.Between(2, 3)])
	}
	for name, args := range map[string]func(*proptest.Gen) []flatzinc.Expr{
		"seapearl_all_different":        func(g *proptest.Gen) []flatzinc.Expr { return []flatzinc.Expr{items(g)} },
		"seapearl_all_different_except": func(g *proptest.Gen) []flatzinc.Expr { return []flatzinc.Expr{items(g), g.Set(0, 1)} },
		"seapearl_nvalue":               func(g *proptest.Gen) []flatzinc.Expr { return []flatzinc.Expr{g.Const(1, 3), items(g)} },
		"seapearl_member":               func(g *proptest.Gen) []flatzinc.Expr { return []flatzinc.Expr{g.Ints(g.Between(0, 2), 0, 2), wide(g)} },
	} {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) {
				g.Add(name, args(g)...)
				// Only a constraint that is posted later keeps the solutions few.
				x := slices.IndexFunc(g.Model.Variables, func(v flatzinc.Variable) bool { return v.Domain.Contains(5000) })
				few := model.IntSet{{Min: 0, Max: 2}, {Min: 5000, Max: 5000 + g.Between(0, 2)}}
				if g.OneIn(2) {
					few = few[:1]
				}
				g.Add("set_in_imp", flatzinc.Expr{Kind: flatzinc.Var, Value: int64(x)}, g.Model.NewSet(few), flatzinc.Expr{Kind: flatzinc.Bool, Value: 1})
			})
		})
	}
}

func TestInverse(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		n, fFirst, gFirst := g.Between(0, 4), origin(g), origin(g)
		f := g.Ints(n, gFirst, gFirst+max(n-g.Between(0, 1), 0))
		inverse := f
		switch {
		case !g.OneIn(3):
			inverse = g.Ints(n, fFirst, fFirst+max(n-1, 0))
		case g.OneIn(4):
			inverse = g.Ints(n+1, fFirst, fFirst+n)
		default:
			fFirst = gFirst
		}
		g.Add("seapearl_inverse", f, proptest.Number(fFirst), inverse, proptest.Number(gFirst))
	})
}

func TestCardinality(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		from, k := origin(g), g.Between(0, 3)
		g.Add("seapearl_global_cardinality", g.Ints(g.Between(0, 4), from, from+2), g.Consts(k, from, from+3), g.Ints(k, -1, 3))
	})
}

func TestCardinalityRanges(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		from, k := origin(g), g.Between(0, 5)
		g.Add("seapearl_global_cardinality_low_up",
			g.Ints(g.Between(0, 7), from, from+2), g.Consts(k, from, from+2), g.Consts(k, -1, 2), g.Consts(k, 0, 4))
	})
}

// Items with two or three of five values make sets of values that are full, or short of takers.
func TestCardinalityFlows(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		random := rand.New(rand.NewPCG(uint64(g.Between(0, 1<<30)), 0))
		items := g.Array(6, func() flatzinc.Expr {
			first := random.Int64N(5)
			return g.Variable(model.SetOf(first, (first+1)%5, (first+1+random.Int64N(3))%5), false)
		})
		var cover []flatzinc.Expr
		for value := range 5 - g.Between(0, 1) {
			cover = append(cover, proptest.Number(value))
		}
		k, values := int64(len(cover)), g.Model.NewArray(cover)
		if g.OneIn(3) {
			g.Add("seapearl_global_cardinality", items, values, g.Ints(k, 1, 2))
			return
		}
		from := func(least int64) flatzinc.Expr {
			return g.Array(k, func() flatzinc.Expr { return proptest.Number(least + random.Int64N(2)) })
		}
		g.Add("seapearl_global_cardinality_low_up", items, values, from(0), from(1))
	})
}

func TestCount(t *testing.T) {
	for _, name := range []string{"seapearl_count_eq", "seapearl_count_leq", "seapearl_count_geq"} {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) {
				from := origin(g)
				g.Add(name, g.Ints(g.Between(0, 5), from, from+2), g.Const(from, from+3), g.Int(-1, 4))
			})
		})
	}
}

func TestNValue(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) { g.Add("seapearl_nvalue", g.Int(0, 4), windows(g, origin(g))) })
}

func TestMember(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		from := origin(g)
		g.Add("seapearl_member", g.Ints(g.Between(0, 4), from, from+3), g.Int(from, from+4))
	})
}

// TestStrength holds the root's domains against the values that solutions use. Without holes,
// the bounds of a bounds consistent all_different are such values too.
func TestStrength(t *testing.T) {
	for _, strength := range []model.Strength{model.BoundsStrength, model.DomainStrength} {
		proptest.Seeded(t, func(g *proptest.Gen) {
			g.Add("seapearl_all_different", g.Array(g.Between(3, 6), func() flatzinc.Expr {
				lo := g.Between(0, 4)
				domain := model.IntSet{{Min: lo, Max: lo + g.Between(1, 2)}}
				if holed := g.Subset(lo, lo+3); strength == model.DomainStrength && len(holed) > 0 {
					domain = holed
				}
				return g.Variable(domain, false)
			}))
			g.Model.Constraints[0].Strength = strength
			checker, err := flatzinc.NewChecker(g.Model)
			if err != nil {
				g.Fatal(err)
			}
			solutions := proptest.Solutions(g.Model, checker)
			prepared := proptest.Prepare(g, g.Model)
			binder := prepared.Load()
			s := binder.Store
			if s.Propagate() == kernel.Conflict {
				return
			}
			for v := range g.Model.Variables {
				x := binder.Int(prepared.View(flatzinc.Expr{Kind: flatzinc.Var, Value: int64(v)}))
				values := []int64{s.Min(x), s.Max(x)}
				if strength == model.DomainStrength {
					values = s.Values(nil, x)
				}
				for _, value := range values {
					if !slices.ContainsFunc(solutions, func(a flatzinc.Assignment) bool { return a[v] == value }) {
						g.Fatalf("x%d keeps %d, which no solution uses", v, value)
					}
				}
			}
		})
	}
}

func TestCountsMustMatchTheCover(t *testing.T) {
	m := &flatzinc.Model{}
	one := m.NewArray([]flatzinc.Expr{proptest.Number(1)})
	m.Constraints = []flatzinc.Constraint{{Name: "seapearl_global_cardinality", Args: []flatzinc.Expr{one, one, m.NewArray(nil)}, Defines: flatzinc.NoVariable}}
	if _, err := flatzinc.NewChecker(m); err == nil || !strings.Contains(err.Error(), "0 counts for 1 values") {
		t.Errorf("got %v", err)
	}
}

func TestLaggingAllDifferent(t *testing.T) {
	counting.LagAlways(t)
	proptest.Check(t, func(g *proptest.Gen) {
		xs := g.Ints(g.Between(2, 6), -1, 4)
		if g.OneIn(3) {
			g.Add("seapearl_all_different_except", xs, g.Set(0, 1))
		} else {
			g.Add("seapearl_all_different", xs)
		}
		g.Model.Constraints[0].Strength = model.DefaultStrength
		g.Add("int_lin_eq", g.Consts(2, -1, 1), g.Ints(2, -1, 4), g.Const(-1, 1))
	})
}
