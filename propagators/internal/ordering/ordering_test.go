package ordering_test

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
)

// lowest draws the least of an instance's values.
func lowest(g *proptest.Gen) int64 {
	return rapid.SampledFrom([]int64{0, -1, 1, model.MaxInt - 4, -model.MaxInt}).Draw(g.T, "lowest")
}

func TestEachConstraint(t *testing.T) {
	for _, row := range flatzinc.Predicates() {
		if !regexp.MustCompile("_lex_|_precede_|_arg_").MatchString(row.Name) {
			continue
		}
		t.Run(row.Name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) { g.AddTyped(row) })
		})
	}
}

func TestLexOfUnequalLengthsAndViews(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		lo := lowest(g)
		for range g.Between(1, 2) {
			strict := flatzinc.Expr{Kind: flatzinc.Bool, Value: g.Between(0, 1)}
			g.Add("seapearl_lex_int", g.Ints(4-g.Between(0, 4), lo, lo+2), g.Ints(4-g.Between(0, 4), lo, lo+2), strict)
		}
		if g.OneIn(2) {
			g.Add("int_lin_eq", g.Consts(2, -1, 1), g.Ints(2, lo, lo+2), g.Const(-1, 1))
		}
	})
}

func counting(g *proptest.Gen, from, count int64) flatzinc.Expr {
	return g.Array(count, func() flatzinc.Expr {
		from++
		return proptest.Number(from - 1)
	})
}

func TestPrecedence(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		lo := lowest(g)
		chain := counting(g, lo+g.Between(0, 1), 4-g.Between(0, 4))
		if g.OneIn(2) {
			chain = g.Consts(g.Between(2, 4), lo, lo+4)
		}
		g.Add("seapearl_value_precede_chain", chain, g.Ints(6-g.Between(0, 6), lo, lo+3))
	})
	proptest.Check(t, func(g *proptest.Gen) {
		g.Add("seapearl_seq_precede_chain", g.Ints(6-g.Between(0, 6), g.Between(-1, 1), 4))
	})
}

func TestLongCountingChain(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		first := g.Between(-2, 1)
		g.Add("seapearl_value_precede_chain", counting(g, first, 1100), g.Ints(4, first-1, first+2))
	})
}

func TestExtremesOfHugeValues(t *testing.T) {
	for _, name := range []string{"seapearl_arg_max_int", "seapearl_arg_min_int"} {
		proptest.Check(t, func(g *proptest.Gen) {
			lo, first := lowest(g), lowest(g)
			g.Add(name, g.Ints(4-g.Between(0, 4), lo, lo+3), proptest.Number(first), g.Int(first, first+4))
		})
	}
}
