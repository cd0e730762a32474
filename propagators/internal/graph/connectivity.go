package graph

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/internal/backoff"
)

// connectivity keeps the circuit within one strongly connected component, by a depth-first search
// from a node that must be visited (after Francis and Stuckey, 2014). The circuit has to get from
// each subtree back to that root. So a subtree that no arc leaves is left out, as is all that is
// not reached; a single arc out of a subtree is taken; and a first subtree that leads only to
// its parent is not entered from there. A run is linear in the arcs.
type connectivity struct {
	*network
	pacer backoff.Pacer
	root  int32
	order []int32 // the nodes as visited, so that each subtree is a stretch
	ranks []int32 // by node: its place in order, from 1

	// cuts may yet have to be explained; the first cutCount of them survive backtracking.
	cuts     []cut
	cutCount kernel.Cell
	members  []int32
	marks    []int64
	stamp    int64
}

// cut says that no arc leaves a set of nodes, but for one arc or those into one node.
type cut struct {
	from, to        int32 // in members
	openArc, toNode int32
	// required are nodes on the circuit that the conclusion rests on.
	required [2]int32
}

// exit is an arc from a subtree, with the rank of its target.
type exit struct{ rank, arc int32 }

// subtree keeps the two arcs that lead to the earliest nodes, and one required node.
type subtree struct {
	best, second exit
	required     int32
}

func (t *subtree) add(e exit) {
	if e.rank < t.best.rank {
		t.best, t.second = e, t.best
	} else if e.rank < t.second.rank {
		t.second = e
	}
}

const (
	noArc    = -1
	patience = 8
)

func newConnectivity(g *network) *connectivity {
	n := len(g.next)
	return &connectivity{
		network: g, pacer: backoff.Pacer{Patience: patience},
		ranks: make([]int32, n), marks: make([]int64, n), cutCount: g.store.NewCell(0),
	}
}

func (p *connectivity) Attach(w kernel.Watcher) {
	for _, x := range p.next {
		w.OnDomain(x)
	}
}

func (p *connectivity) Propagate(s *kernel.Store) bool { return p.pacer.Run(s, p.narrow) }

func (p *connectivity) narrow(s *kernel.Store) bool {
	if !p.moveRoot(s) {
		return true
	}
	p.cuts = p.cuts[:s.Load(p.cutCount)]
	p.order = p.order[:0]
	clear(p.ranks)
	if _, ok := p.visit(s, p.root); !ok {
		return false
	}
	reached := len(p.order)
	for node, rank := range p.ranks {
		if rank == 0 {
			p.order = append(p.order, int32(node))
		}
	}
	return p.leaveOut(s, p.order[reached:], p.order[:reached])
}

// leaveOut makes loops of nodes that a set without exits separates from the root.
func (p *connectivity) leaveOut(s *kernel.Store, nodes, closed []int32) bool {
	hint := int32(-1)
	for _, node := range nodes {
		if s.IsTrue(p.loops[node]) {
			continue
		}
		if hint < 0 {
			hint = p.keep(s, closed, noArc, noNode, noNode)
		}
		if !s.Set(p.loops[node].Atom(), hint) {
			return false
		}
	}
	return true
}

// moveRoot goes on to the next required node, since each root shows other cuts.
func (p *connectivity) moveRoot(s *kernel.Store) bool {
	for range p.loops {
		if p.root = (p.root + 1) % int32(len(p.loops)); s.IsFalse(p.loops[p.root]) {
			return true
		}
	}
	return false
}

// visit searches from a node, and reports false on conflict.
func (p *connectivity) visit(s *kernel.Store, node int32) (subtree, bool) {
	p.order = append(p.order, node)
	rank := int32(len(p.order))
	p.ranks[node] = rank
	none := exit{math.MaxInt32, noArc}
	tree := subtree{none, none, noNode}
	if s.IsFalse(p.loops[node]) {
		tree.required = node
	}
	from, to := p.starts[node], p.starts[node+1]
	if x := p.next[node]; s.Fixed(x) {
		if at, found := p.find(node, int32(s.Min(x)-p.first)); found {
			from, to = at, at+1
		}
	}
	s.Ticks += int64(3 + (to-from)>>2)
	for at := from; at < to; at++ {
		a := p.arcs[at]
		if s.IsFalse(a.lit) {
			continue
		}
		if p.ranks[a.to] != 0 {
			tree.add(exit{p.ranks[a.to], at})
			continue
		}
		child, ok := p.visit(s, a.to)
		if !ok {
			return tree, false
		}
		if child.best.rank == rank && p.ranks[a.to] == rank+1 && node != p.root && !s.IsFalse(a.lit) &&
			!s.Set(a.lit.Not().Atom(), p.keep(s, p.order[rank:], noArc, node, noNode)) {
			return tree, false
		}
		tree.add(child.best)
		tree.add(child.second)
		if tree.required == noNode {
			tree.required = child.required
		}
	}
	return tree, node == p.root || p.leave(s, tree, rank)
}

// leave makes sure that the circuit can get out of the subtree that starts at a rank.
func (p *connectivity) leave(s *kernel.Store, tree subtree, rank int32) bool {
	members := p.order[rank-1:]
	switch {
	case tree.best.rank >= rank:
		return p.leaveOut(s, members, members)
	case tree.second.rank >= rank && tree.required != noNode:
		only := p.arcs[tree.best.arc].lit
		return s.IsTrue(only) || s.Set(only.Atom(), p.keep(s, members, tree.best.arc, noNode, tree.required))
	}
	return true
}

// keep records a cut, and returns its hint.
func (p *connectivity) keep(s *kernel.Store, members []int32, openArc, toNode, inside int32) int32 {
	var from int32
	if n := len(p.cuts); n > 0 {
		from = p.cuts[n-1].to
	}
	p.members = append(p.members[:from], members...)
	p.cuts = append(p.cuts, cut{from, int32(len(p.members)), openArc, toNode, [2]int32{p.root, inside}})
	s.Save(p.cutCount, int64(len(p.cuts)))
	return int32(len(p.cuts) - 1)
}

func (p *connectivity) Explain(_ kernel.Past, _ kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	c := &p.cuts[hint]
	for _, node := range c.required {
		if node != noNode {
			why = append(why, p.loops[node].Not().Atom())
		}
	}
	p.stamp++
	members := p.members[c.from:c.to]
	for _, node := range members {
		p.marks[node] = p.stamp
	}
	for _, node := range members {
		for at := p.starts[node]; at < p.starts[node+1]; at++ {
			if a := p.arcs[at]; p.marks[a.to] != p.stamp && a.to != c.toNode && at != c.openArc {
				why = append(why, a.lit.Not().Atom())
			}
		}
		p.store.Ticks += int64(len(p.arcsFrom(node)) >> 2)
	}
	return why
}
