// Package automorphism finds generators of a graph's symmetries by individualisation and
// refinement, as in Darga, Sakallah and Markov, "Faster symmetry discovery using sparsity of
// symmetries" (2008). It hardly backtracks, so it may miss some. Each one that it returns is verified.
package automorphism

import (
	"cmp"
	"slices"
)

// Graph is undirected, and may have parallel edges. Its vertices have colours, and its edges labels.
type Graph struct {
	colours []int32
	edges   []edge
	// The arcs of vertex v are those from starts[v] to starts[v+1].
	arcs   []arc
	starts []int32
}

type edge struct{ from, to, label int32 }

type arc struct{ to, label int32 }

// AddVertex returns the next number, from 0 on.
func (g *Graph) AddVertex(colour int32) int32 {
	g.colours = append(g.colours, colour)
	return int32(len(g.colours) - 1)
}

// AddEdge joins two vertices.
func (g *Graph) AddEdge(from, to, label int32) { g.edges = append(g.edges, edge{from, to, label}) }

// Size counts the vertices and the edges.
func (g *Graph) Size() int { return len(g.colours) + len(g.edges) }

func (g *Graph) index() {
	g.starts = make([]int32, len(g.colours)+1)
	for _, e := range g.edges {
		g.starts[e.from]++
		g.starts[e.to]++
	}
	for v := range g.colours {
		g.starts[v+1] += g.starts[v]
	}
	g.arcs = make([]arc, 2*len(g.edges))
	for _, e := range g.edges {
		g.starts[e.from]--
		g.arcs[g.starts[e.from]] = arc{e.to, e.label}
		g.starts[e.to]--
		g.arcs[g.starts[e.to]] = arc{e.from, e.label}
	}
}

func (g *Graph) arcsOf(v int32) []arc { return g.arcs[g.starts[v]:g.starts[v+1]] }

func compareArcs(a, b arc) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.label, b.label)) }

// Move takes a vertex to another.
type Move struct{ From, To int32 }

// Permutation lists the vertices that move, in ascending order.
type Permutation []Move

// Of returns the image of a vertex.
func (p Permutation) Of(v int32) int32 {
	if at, moves := slices.BinarySearchFunc(p, v, func(m Move, v int32) int { return cmp.Compare(m.From, v) }); moves {
		return p[at].To
	}
	return v
}
