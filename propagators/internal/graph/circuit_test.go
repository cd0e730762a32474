package graph_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
)

var names = []string{"seapearl_circuit", "seapearl_subcircuit"}

func TestDenseGraphs(t *testing.T) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) {
				n := g.Between(0, 5)
				first := rapid.SampledFrom([]int64{1, 0, -3, model.MaxInt - 5, -model.MaxInt}).Draw(g.T, "first")
				g.Add(name, g.Ints(n, first, first+max(n-g.Between(0, 1), 0)), proptest.Number(first))
			})
		})
	}
}

// TestSparseGraphs overlays a tour with a few random arcs, so that there are both solutions and cuts.
func TestSparseGraphs(t *testing.T) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) {
				n := g.Between(5, 8)
				tour := rapid.Permutation([]int64{0, 1, 2, 3, 4, 5, 6, 7}[:n]).Draw(g.T, "tour")
				next := make([]flatzinc.Expr, n)
				for i, node := range tour {
					targets := []int64{tour[(i+1)%len(tour)], g.Between(0, n-1), g.Between(0, n-1)}
					if g.OneIn(2) {
						targets[2] = node
					}
					if g.OneIn(10) {
						targets = targets[1:]
					}
					next[node] = g.Variable(setOf(targets), false)
				}
				g.Add(name, g.Model.NewArray(next), proptest.Number(0))
			})
		})
	}
}

// TestClusters joins two triangles by a few arcs, so that only a search of the graph sees the cut.
func TestClusters(t *testing.T) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) {
				next := make([]flatzinc.Expr, 6)
				for node := range int64(6) {
					own := node / 3 * 3
					targets := []int64{own + (node+1)%3, own + (node+2)%3}
					if g.OneIn(2) {
						targets = append(targets, 3-own+g.Between(0, 2))
					}
					if g.OneIn(2) {
						targets = append(targets, node)
					}
					next[node] = g.Variable(setOf(targets), false)
				}
				g.Add(name, g.Model.NewArray(next), proptest.Number(0))
				g.Add("int_lin_le", g.Consts(6, -1, 1), g.Model.NewArray(next), g.Const(0, 8))
			})
		})
	}
}

func setOf(values []int64) model.IntSet {
	slices.Sort(values)
	var set model.IntSet
	for _, v := range values {
		if last := len(set) - 1; last >= 0 && set[last].Max >= v-1 {
			set[last].Max = v
		} else {
			set = append(set, model.Range{Min: v, Max: v})
		}
	}
	return set
}
