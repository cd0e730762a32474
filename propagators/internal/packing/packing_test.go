package packing_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
)

// rectangles adds a diffn of a few rectangles near the origin and a fixed row of others beside them.
func rectangles(g *proptest.Gen, origin, fixed int64) {
	var columns [4][]flatzinc.Expr
	least := rapid.SampledFrom([]int64{1, 1, 0, -1}).Draw(g.T, "least size")
	for range g.Between(0, 4) {
		for axis := range 2 {
			columns[axis] = append(columns[axis], g.Int(origin, origin+g.Between(1, 3)))
			size := g.Const(least, 3)
			if g.OneIn(4) {
				size = g.Int(least, 2)
			}
			columns[2+axis] = append(columns[2+axis], size)
		}
	}
	for k := range fixed {
		for i, value := range []int64{origin + 4 + k, origin, 1, 1} {
			columns[i] = append(columns[i], proptest.Number(value))
		}
	}
	m := g.Model
	g.Add("seapearl_diffn", m.NewArray(columns[0]), m.NewArray(columns[1]), m.NewArray(columns[2]), m.NewArray(columns[3]),
		flatzinc.Expr{Kind: flatzinc.Bool, Value: g.Between(0, 1)})
}

func farOrigin(g *proptest.Gen) int64 {
	return rapid.SampledFrom([]int64{1 << 40, 1 << 57, model.MaxInt - 4, -model.MaxInt + 1}).Draw(g.T, "origin")
}

func TestDiffn(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) { rectangles(g, -1, 0) })
}

func TestDiffnWithoutLiterals(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) { rectangles(g, -1, 101) })
}

func TestDiffnFarOut(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) { rectangles(g, farOrigin(g), 0) })
}

// bins adds one of the three forms, with weights in the given unit.
func bins(g *proptest.Gen, first, unit int64) {
	n, count := g.Between(0, 5), g.Between(0, 3)
	multiple := func() flatzinc.Expr { return proptest.Number(unit * g.Between(0, 4)) }
	bin, weight := g.Ints(n, first-g.Between(0, 1), first+2), g.Array(n, multiple)
	switch g.Between(0, 2) {
	case 0:
		g.Add("seapearl_bin_packing", bin, weight, multiple())
	case 1:
		g.Add("seapearl_bin_packing_capa", bin, weight, g.Array(count, multiple), proptest.Number(first))
	default:
		g.Add("seapearl_bin_packing_load", bin, weight, g.Ints(count, -1, 6), proptest.Number(first))
	}
}

func TestBins(t *testing.T) {
	for range 3 {
		proptest.Check(t, func(g *proptest.Gen) { bins(g, g.Between(-2, 2), 1) })
	}
}

func TestBinsWithHugeNumbers(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) { bins(g, farOrigin(g), 1<<60-1) })
}

func TestBinsFarApart(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		n, far := g.Between(2, 5), int64(1)<<g.Between(20, 61)
		bin := func() flatzinc.Expr {
			return g.Variable(model.IntSet{{Min: 0, Max: 1}, {Min: far, Max: far}}, false)
		}
		g.Add("seapearl_bin_packing", g.Array(n, bin), g.Consts(n, 0, 4), g.Const(0, 6))
	})
}

func TestManyBins(t *testing.T) {
	const size = 400
	proptest.Check(t, func(g *proptest.Gen) {
		bin, weight, entry := make([]flatzinc.Expr, size), make([]flatzinc.Expr, size), make([]flatzinc.Expr, size)
		name := rapid.SampledFrom([]string{"seapearl_bin_packing_capa", "seapearl_bin_packing_load"}).Draw(g.T, "form")
		for i := range bin {
			bin[i], weight[i], entry[i] = proptest.Number(size), proptest.Number(0), proptest.Number(0)
		}
		for i := range 3 {
			bin[i], weight[i] = g.Int(1, 2), g.Const(0, 2)
		}
		for k := range 2 {
			if entry[k] = g.Const(1, 4); strings.HasSuffix(name, "load") {
				entry[k] = g.Int(0, 4)
			}
		}
		g.Add(name, g.Model.NewArray(bin), g.Model.NewArray(weight), g.Model.NewArray(entry), proptest.Number(1))
	})
}

func TestBadItemsAreRefused(t *testing.T) {
	for want, weights := range map[string][]flatzinc.Expr{"negative": {proptest.Number(-1)}, "differ in length": nil} {
		m := &flatzinc.Model{}
		args := []flatzinc.Expr{m.NewArray([]flatzinc.Expr{proptest.Number(1)}), m.NewArray(weights), proptest.Number(1)}
		m.Constraints = []flatzinc.Constraint{{Name: "seapearl_bin_packing", Args: args, Defines: flatzinc.NoVariable}}
		if _, err := flatzinc.NewChecker(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
