package builtin_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
)

func TestEachBuiltin(t *testing.T) {
	for _, p := range flatzinc.Builtins() {
		t.Run(p.Name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) { g.AddTyped(p) })
		})
	}
}

func TestBuiltinsTogether(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) { g.AddBuiltins(g.Between(2, 5)) })
	proptest.Check(t, (*proptest.Gen).Puzzle)
}

// huge draws a narrow domain at 0, near a square root of the limit, or at the limit.
func huge(g *proptest.Gen) flatzinc.Expr {
	centre := rapid.SampledFrom([]int64{0, 0, 1 << 31, 1 << 61, model.MaxInt - 2}).Draw(g.T, "centre")
	if g.OneIn(2) {
		centre = -centre
	}
	return g.Int(centre-2, centre+2)
}

func TestHugeValues(t *testing.T) {
	for _, name := range []string{"int_plus", "int_times", "int_div", "int_mod", "int_min", "int_max", "int_pow"} {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) { g.Add(name, huge(g), huge(g), huge(g)) })
		})
	}
	for _, name := range []string{"int_eq_reif", "int_ne_reif", "int_le_reif", "int_lt_imp"} {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) { g.Add(name, huge(g), huge(g), g.Bool()) })
		})
	}
	numbers := rapid.SampledFrom([]int64{0, 1, -1, 1, -1, 2, -3, 1 << 31, -1 << 61, model.MaxInt, -model.MaxInt})
	for _, name := range []string{"int_lin_eq_reif", "int_lin_ne_reif", "int_lin_le_reif"} {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) {
				n, number := g.Between(1, 4), func() flatzinc.Expr { return proptest.Number(numbers.Draw(g.T, "number")) }
				g.Add(name, g.Array(n, number), g.Array(n, func() flatzinc.Expr { return huge(g) }), number(), g.Bool())
			})
		})
	}
}

func TestLongBooleanSums(t *testing.T) {
	for _, name := range []string{"bool_lin_le", "bool_lin_eq"} {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) {
				n, most := g.Between(5, 10), g.Between(1, 4)
				g.Add(name, g.Consts(n, 1, most), g.Array(n, g.Bool), g.Const(0, 2*most))
			})
		})
	}
}

func TestViewsFeedOtherConstraints(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		for range g.Between(1, 3) {
			g.Add("int_lin_eq", g.Consts(2, -2, 2), g.Ints(2, -2, 2), g.Const(-1, 1))
		}
		g.Add("int_le_reif", g.Int(-2, 2), g.Const(-1, 1), g.Bool())
		g.Add("bool2int", g.Bool(), g.Int(-2, 2))
		g.AddBuiltins(1)
	})
}
