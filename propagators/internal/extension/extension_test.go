package extension_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/extension"
)

var number = proptest.Number

// origin draws where an instance's values lie.
func origin(g *proptest.Gen) int64 {
	return rapid.SampledFrom([]int64{0, 0, 1, -2, model.MaxInt - 9, 2 - model.MaxInt}).Draw(g.T, "origin")
}

// even returns a source of numbers that, unlike the generator's own, favours none.
func even(g *proptest.Gen) *rand.Rand { return rand.New(rand.NewPCG(uint64(g.Between(0, 1<<30)), 0)) }

func table(g *proptest.Gen, arity, rows, lo, width int64) {
	random := even(g)
	cells := g.Array(arity*rows, func() flatzinc.Expr { return number(lo + random.Int64N(width)) })
	g.Add("seapearl_table_int", g.Ints(arity, lo-g.Between(0, 1), lo+width-1), cells)
}

func boolean(random *rand.Rand) func() flatzinc.Expr {
	return func() flatzinc.Expr { return flatzinc.Expr{Kind: flatzinc.Bool, Value: random.Int64N(2)} }
}

func TestTable(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		lo := origin(g)
		for range g.Between(1, 2) {
			table(g, g.Between(1, 4), 24-g.Between(0, 24), lo, 4)
		}
	})
}

func TestTableOfManyWords(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		if g.OneIn(2) {
			table(g, 3, g.Between(60, 200), 0, 12)
		} else {
			table(g, 4, g.Between(250, 400), 0, 6)
		}
	})
}

func TestBooleanTable(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		arity := 9 - g.Between(0, 8)
		g.Add("seapearl_table_bool", g.Array(arity, g.Bool), g.Array(arity*g.Between(0, 1<<(arity-1)), boolean(even(g))))
	})
}

func TestTablesOfCosts(t *testing.T) {
	extension.WithFewPrices(t)
	proptest.Check(t, (*proptest.Gen).CostsWithin)
	proptest.Check(t, func(g *proptest.Gen) {
		table(g, 3, 60-g.Between(0, 60), -2, 7)
		if prices := g.Variables(false); len(prices) > 0 {
			g.Model.Solve.Goal = flatzinc.Minimize + flatzinc.Goal(g.Between(0, 1))
			g.Model.Solve.Objective = prices[0]
		}
	})
}

func TestMatrix(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		top, left, width, lo := origin(g), origin(g), 4-g.Between(0, 3), origin(g)
		size := width * (4 - g.Between(0, 4))
		args := []flatzinc.Expr{g.Int(top-1, top+4), g.Int(left-1, left+4), number(top), number(left), number(width)}
		if g.OneIn(3) {
			g.Add("seapearl_element2d_bool", append(args, g.Array(size, boolean(even(g))), g.Bool())...)
		} else {
			g.Add("seapearl_element2d_int", append(args, g.Consts(size, lo, lo+7), g.Int(lo, lo+6))...)
		}
	})
}

func regular(g *proptest.Gen) {
	random, first, symbols, states := even(g), origin(g), 5-g.Between(0, 4), 5-g.Between(0, 4)
	// Repeated targets make symbols alike, so that labels of several values arise.
	target := int64(1)
	transitions := g.Array(states*symbols, func() flatzinc.Expr {
		if random.IntN(3) == 0 {
			target = random.Int64N(states + 1)
		}
		return number(target)
	})
	word := g.Ints(6-g.Between(0, 6), first, first+symbols-g.Between(0, 1))
	g.Add("seapearl_regular", word, number(first), number(symbols), transitions, g.Const(1, states), g.Set(1, states))
}

// mdd draws a diagram over values that are a stride apart, whose labels also hold those between.
func mdd(g *proptest.Gen) {
	const values = 4
	random, depth, width := even(g), 4-g.Between(0, 4), 3-g.Between(0, 2)
	stride := rapid.SampledFrom([]int64{1, 4, 1 << 40}).Draw(g.T, "stride")
	var levels, from, labels, to []flatzinc.Expr
	for node := range max(1, depth*width) {
		level := node / width
		levels = append(levels, number(level+1))
		for v := int64(0); v < values && depth > 0; v++ {
			target := (level+1)*width + 1 + random.Int64N(width)
			if level == depth-1 {
				target = 0
			}
			if random.IntN(4) > 0 {
				label := g.Model.NewSet(model.IntSet{{Min: v * stride, Max: (v+1)*stride - 1}})
				from, labels, to = append(from, number(node+1)), append(labels, label), append(to, number(target))
			}
		}
	}
	word := g.Array(depth, func() flatzinc.Expr {
		if stride == 1 {
			return g.Int(0, values)
		}
		var domain model.IntSet
		for v := range int64(values) {
			domain = append(domain, model.Range{Min: v * stride, Max: v * stride})
			if inner := v*stride + stride/2; random.IntN(2) == 0 {
				domain = append(domain, model.Range{Min: inner, Max: inner})
			}
		}
		return g.Variable(domain, false)
	})
	array := g.Model.NewArray
	g.Add("seapearl_mdd", word, array(levels), array(from), array(labels), array(to))
}

func TestDiagramsAsClauses(t *testing.T) {
	proptest.Check(t, regular)
	proptest.Check(t, mdd)
}

func TestDiagramsAsPropagators(t *testing.T) {
	extension.WithoutClauses(t)
	TestDiagramsAsClauses(t)
}

func TestMalformedArguments(t *testing.T) {
	for call, want := range map[string]string{
		"seapearl_table_int([1,2],[1,2,3])":            "3 cells do not make rows of 2",
		"seapearl_table_int([],[])":                    "rows of 0",
		"seapearl_element2d_int(1,1,1,1,0,[],1)":       "rows of 0",
		"seapearl_regular([1],1,2,[1,1,1],1,{1})":      "3 transitions",
		"seapearl_regular([1],1,1,[1],2,{1})":          "start state 2",
		"seapearl_regular([1],1,1,[2],1,{1})":          "leads to state 2",
		"seapearl_regular([1],1,1,[0],1,{0})":          "cannot be final",
		"seapearl_mdd([1],[1],[1],[],[0])":             "differ in number",
		"seapearl_mdd([1],[],[],[],[])":                "the root",
		"seapearl_mdd([1],[1],[1],[{1}],[2])":          "joins the nodes 1 and 2",
		"seapearl_mdd([1],[1],[1],[{1}],[1])":          "from level 1 to level 1",
		"seapearl_mdd([1],[1],[1,1],[{1},0..2],[0,0])": "overlapping",
	} {
		path := filepath.Join(t.TempDir(), "bad.fzn")
		if err := os.WriteFile(path, []byte("constraint "+call+"; solve satisfy;"), 0o600); err != nil {
			t.Fatal(err)
		}
		model, err := flatzinc.ReadFile(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := flatzinc.NewChecker(model); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", call, err, want)
		}
	}
}
