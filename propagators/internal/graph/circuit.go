// Package graph posts the constraints that read an array of successors as a directed graph.
package graph

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/counting"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Rules returns those of the family.
func Rules() []post.Entry { return []post.Entry{circuitRule.Entry()} }

var circuitRule = post.Rule[*model.Circuit]{
	Post:      postCircuit,
	Relax:     func(c *post.Call, rows post.Rows, r *model.Circuit) { rows.Tour(c.Ints(r.Next), r.First) },
	Violation: circuitViolation,
}

// circuitViolation counts the arcs that lead nowhere or into a node twice, and the cycles after the first.
func circuitViolation(m *post.Meter, r *model.Circuit) (violation int64) {
	next, walks := m.Values(r.Next), m.Counts(len(r.Next))
	var cycles int64
	for start, value := range next {
		loop := value == r.First+int64(start)
		violation += arith.Bit(loop && !r.Optional)
		if loop || walks[start] != 0 {
			continue
		}
		at, inside := start, true
		for inside && walks[at] == 0 && next[at] != r.First+int64(at) {
			walks[at] = 1
			at, inside = post.Position(next[at], r.First, len(next))
		}
		if at == start {
			cycles++
		} else {
			violation++
		}
	}
	return violation + max(cycles-1, 0)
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

func postCircuit(c *post.Call, r *model.Circuit) {
	s, next := c.Store, c.Ints(r.Next)
	first, optional := r.First, r.Optional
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
	if c.Strength == model.DomainStrength {
		counting.Strengthen(s, next, nil, c.Strength)
	}
	s.Post(newChains(g), kernel.Fast)
	s.Post(newConnectivity(g), kernel.Slow)
}
