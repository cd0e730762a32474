// Package graph posts the constraints that read an array of successors as a directed graph.
package graph

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/counting"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Constraints returns the rows of circuit and subcircuit. Both take the successors and the first index.
func Constraints() []post.Constraint {
	row := func(name string, optional bool) post.Constraint {
		return post.Constraint{
			Predicate: flatzinc.Predicate{
				Name:   name,
				Params: []flatzinc.Param{flatzinc.VarInts, flatzinc.ParInt},
				Holds:  func(v flatzinc.Values) bool { return isCircuit(v.Ints(0), v.Int(1), optional) },
			},
			Post: func(c *post.Call) { postCircuit(c, optional) },
		}
	}
	return []post.Constraint{row("seapearl_circuit", false), row("seapearl_subcircuit", true)}
}

// isCircuit reports whether the nodes that are not their own successors form one cycle.
// Unless nodes are optional there may be no others, so a single node is no circuit.
func isCircuit(next []int64, first int64, optional bool) bool {
	var start, visited int64
	for i := range next {
		if next[i] -= first; uint64(next[i]) >= uint64(len(next)) {
			return false
		}
		if next[i] != int64(i) {
			start = int64(i)
			visited++
		} else if !optional {
			return false
		}
	}
	at := start
	for left := visited - 1; left >= 0; left-- {
		if at = next[at]; (at == start) != (left == 0) {
			return false
		}
	}
	return true
}

// network is the graph as it was at posting. A circuit is a subcircuit whose loops are all false.
type network struct {
	store *kernel.Store
	next  []kernel.Int
	first int64
	// arcs[starts[i]:starts[i+1]] leave node i, by ascending target. No loop is among them.
	arcs     []arc
	starts   []int32
	loops    []kernel.Lit
	optional bool
}

type arc struct {
	lit kernel.Lit
	to  int32
}

func (g *network) arcsFrom(node int32) []arc { return g.arcs[g.starts[node]:g.starts[node+1]] }

// find returns the position of an arc in arcs.
func (g *network) find(from, to int32) (int32, bool) {
	at, found := slices.BinarySearchFunc(g.arcsFrom(from), to, func(a arc, to int32) int { return int(a.to - to) })
	return g.starts[from] + int32(at), found
}

const noNode = -1

// required returns the eligible node that has been on the circuit for longest, or noNode.
func (g *network) required(eligible func(int32) bool) int32 {
	s, best := g.store, int32(noNode)
	for node, loop := range g.loops {
		if !s.IsFalse(loop) || !eligible(int32(node)) {
			continue
		}
		if best == noNode || s.Now().Since(loop.Not()) < s.Now().Since(g.loops[best].Not()) {
			best = int32(node)
		}
	}
	s.Ticks += int64(len(g.loops) >> 2)
	return best
}

func postCircuit(c *post.Call, optional bool) {
	s, next, first := c.Store, c.Ints(0), c.Const(1)
	for i, x := range next {
		c.Within(x, first, first+int64(len(next)-1))
		if self := first + int64(i); !optional {
			c.Exclude(x, self, self, kernel.True)
		}
	}
	if len(next) == 0 || s.Refuted() {
		return
	}
	g := &network{store: s, next: next, first: first, starts: []int32{0}, optional: optional}
	entering := make([][]kernel.Lit, len(next))
	for i, x := range next {
		values, lits := s.ValueLits(x)
		for k, v := range values {
			to := int32(v - first)
			entering[to] = append(entering[to], lits[k])
			if int(to) != i {
				g.arcs = append(g.arcs, arc{lits[k], to})
			}
		}
		g.starts = append(g.starts, int32(len(g.arcs)))
		g.loops = append(g.loops, s.Equals(x, first+int64(i)))
	}
	for _, lits := range entering {
		c.Linear.ExactlyOne(lits)
	}
	if c.Strength == flatzinc.DomainStrength {
		counting.Strengthen(s, next, nil, c.Strength)
	}
	s.Post(newChains(g), kernel.Fast)
	s.Post(newConnectivity(g), kernel.Slow)
}
