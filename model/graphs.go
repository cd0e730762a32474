package model

import (
	"fmt"
	"slices"
)

// Graph is a fixed graph, with a literal for each node and each edge that chooses it. Edge i leads from
// node From[i] to node To[i], and back unless the graph is Directed. Nodes count from First.
type Graph struct {
	From, To     []int64
	First        int64
	Nodes, Edges []Lit
	Directed     bool
}

// Ends returns the positions in Nodes of the ends of an edge.
func (g *Graph) Ends(edge int) (from, to int) {
	return int(g.From[edge] - g.First), int(g.To[edge] - g.First)
}

// Validate implements Shaped.
func (g *Graph) Validate() error {
	if len(g.From) != len(g.Edges) || len(g.To) != len(g.Edges) {
		return fmt.Errorf("it has %d sources and %d targets for %d edges", len(g.From), len(g.To), len(g.Edges))
	}
	for i, node := range slices.Concat(g.From, g.To) {
		if last := g.First + int64(len(g.Nodes)) - 1; node < g.First || node > last {
			return fmt.Errorf("edge %d has the node %d, which is not in %d..%d", int64(i%len(g.Edges))+g.First, node, g.First, last)
		}
	}
	return nil
}

func (g *Graph) mapLits(m Mapper) {
	g.Nodes = m.Lits(g.Nodes)
	g.Edges = m.Lits(g.Edges)
}

// Connected holds if the ends of each chosen edge are chosen, and the chosen edges lead from a chosen root
// to every chosen node. In an undirected graph any node serves as the root, and Root is ignored.
type Connected struct {
	Graph
	Root Int
	// Tree requires that they do so in only one way.
	Tree bool
}

// Map implements Relation.
func (r Connected) Map(m Mapper) Relation {
	r.mapLits(m)
	r.Root = m.Int(r.Root)
	return &r
}

// Path holds if the chosen nodes and edges are those of a walk from Source to Sink that meets no node twice.
type Path struct {
	Graph
	Source, Sink Int
}

// Map implements Relation.
func (r Path) Map(m Mapper) Relation {
	r.mapLits(m)
	r.Source = m.Int(r.Source)
	r.Sink = m.Int(r.Sink)
	return &r
}

// Acyclic holds if the chosen edges of a directed graph form no cycle, and lead to chosen nodes.
// As in MiniZinc, they may start at any.
type Acyclic struct {
	Graph
}

// Map implements Relation.
func (r Acyclic) Map(m Mapper) Relation {
	r.mapLits(m)
	return &r
}
