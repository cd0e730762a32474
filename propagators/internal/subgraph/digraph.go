package subgraph

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

const none = -1

// arc is one direction of an edge, or leads from the source to a node that may be the root.
type arc struct {
	from, to int32
	lit      kernel.Lit
	edge     int32 // none for an arc from the source
}

func (a arc) reversed() arc { return arc{a.to, a.from, a.lit, a.edge} }

func reversed(arcs []arc) []arc {
	opposite := make([]arc, len(arcs))
	for i, a := range arcs {
		opposite[i] = a.reversed()
	}
	return opposite
}

// digraph is a graph as it was at posting.
type digraph struct {
	store        *kernel.Store
	nodes, edges []kernel.Lit
	arcs         []arc
	in, out      adjacency
	// source is an added node from which all chosen ones are reached. Without it, that holds of any
	// chosen node, and the arcs 2k and 2k+1 are twins with one literal.
	source int32
	// exact says that just one chosen arc enters each chosen node.
	exact bool
}

// digraph adds a source if there are roots: for each node, the literal that it is the root.
func (p *poster) digraph(arcs []arc, roots []kernel.Lit) *digraph {
	g := &digraph{store: p.Store, nodes: p.nodes, edges: p.edges, arcs: slices.Clip(arcs), source: none}
	if roots != nil {
		g.source = int32(len(p.nodes))
		g.nodes = append(slices.Clip(p.nodes), kernel.True)
	}
	for node, isRoot := range roots {
		if !p.Store.IsFalse(isRoot) {
			g.arcs = append(g.arcs, arc{g.source, int32(node), isRoot, none})
		}
	}
	g.in = newAdjacency(len(g.nodes), len(g.arcs), func(a int) int32 { return g.arcs[a].to })
	g.out = newAdjacency(len(g.nodes), len(g.arcs), func(a int) int32 { return g.arcs[a].from })
	return g
}

// someRoot returns the source, or the node that has been chosen for longest, or none.
func (g *digraph) someRoot(past kernel.Past) int32 {
	if g.source != none {
		return g.source
	}
	root := int32(none)
	for node, chosen := range g.nodes {
		if past.IsTrue(chosen) {
			root = g.earlier(past, root, int32(node))
		}
	}
	return root
}

// earlier returns the node that was chosen first. Either may be none.
func (g *digraph) earlier(past kernel.Past, a, b int32) int32 {
	if a == none || b != none && past.Since(g.nodes[b]) < past.Since(g.nodes[a]) {
		return b
	}
	return a
}

// isGone reports whether a literal is false for good.
func isGone(past kernel.Past, l kernel.Lit) bool { return past.IsFalse(l) && past.Since(l.Not()) == 0 }

// adjacency groups arcs by node.
type adjacency struct{ starts, arcs []int32 }

func newAdjacency(nodes, arcs int, nodeOf func(arc int) int32) adjacency {
	j := adjacency{make([]int32, nodes+1), make([]int32, arcs)}
	for a := range arcs {
		j.starts[nodeOf(a)]++
	}
	for node := range nodes {
		j.starts[node+1] += j.starts[node]
	}
	for a := arcs - 1; a >= 0; a-- {
		node := nodeOf(a)
		j.starts[node]--
		j.arcs[j.starts[node]] = int32(a)
	}
	return j
}

func (j *adjacency) of(node int32) []int32 { return j.arcs[j.starts[node]:j.starts[node+1]] }
