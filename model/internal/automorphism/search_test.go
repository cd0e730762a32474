package automorphism_test

import (
	"math"
	"testing"

	"github.com/seapearl/seapearl-go/model/internal/automorphism"
)

func graph(n int32, joined func(v, w int32) bool) *automorphism.Graph {
	g := &automorphism.Graph{}
	for v := range n {
		g.AddVertex(0)
		for w := range v {
			if joined(v, w) {
				g.AddEdge(v, w, 0)
			}
		}
	}
	return g
}

func upTo(n int32) (vertices []int32) {
	for v := range n {
		vertices = append(vertices, v)
	}
	return vertices
}

func TestOrdersOfKnownGroups(t *testing.T) {
	pairs := []int32{3, 5, 6, 9, 10, 12, 17, 18, 20, 24}
	for name, c := range map[string]struct {
		n      int32
		joined func(v, w int32) bool
		order  float64
	}{
		"path":     {9, func(v, w int32) bool { return v == w+1 }, 2},
		"cycle":    {9, func(v, w int32) bool { return v == w+1 || v == w+8 }, 18},
		"clique":   {7, func(_, _ int32) bool { return true }, 5040},
		"rook":     {20, func(v, w int32) bool { return v/4 == w/4 || v%4 == w%4 }, 120 * 24},
		"Petersen": {10, func(v, w int32) bool { return pairs[v]&pairs[w] == 0 }, 120},
		// Refinement cannot tell the vertices of a triangle from those of a square.
		"two cycles": {7, func(v, w int32) bool { return v < 3 || w >= 3 && (v-w)%2 == 1 }, 6 * 8},
	} {
		group := automorphism.Find(graph(c.n, c.joined), upTo(c.n), 1<<30)
		if order := math.Round(math.Exp2(group.Bits)); order != c.order {
			t.Errorf("%s: %g symmetries, want %g", name, order, c.order)
		}
	}
}

func TestInterchangeableVerticesCostLinearTime(t *testing.T) {
	const n = 10_000
	g := &automorphism.Graph{}
	for range n {
		g.AddVertex(0)
	}
	group := automorphism.Find(g, upTo(n), 200*n)
	if len(group.Generators) != n-1 {
		t.Fatalf("%d generators", len(group.Generators))
	}
	for _, p := range group.Generators {
		if len(p) != 2 || p[0].To != p[0].From+1 {
			t.Fatalf("%v is no exchange of neighbours", p)
		}
	}
}
