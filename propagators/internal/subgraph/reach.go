package subgraph

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// reach keeps every chosen node within reach of the root. It removes the nodes that are not, and chooses
// the nodes and arcs that all ways to a chosen one pass: in an undirected graph, articulation points and
// bridges. Where one arc enters each node, it removes those from a node to its dominators. A run is about
// linear in the arcs, and so is an explanation, which is a minimal cut.
type reach struct {
	dominators
	pacer      pacer
	fixed      kernel.Cell // so many of the nodes, and then the arcs, are known to be fixed
	deductions journal[deduction]
	runs       int64

	// The last explanation has left the nodes beyond its cut, those of the cut, and its premises.
	explained     deduction
	beyond, walls nodeSet
	before        nodeSet
	cut           []kernel.Atom
}

// deduction says that no way led from the root to the target, but through one node or one arc's literal.
type deduction struct {
	past         kernel.Past
	run          int64
	root, target int32
	node         int32      // or none
	lit          kernel.Lit // or False
	// rests says that the target's being chosen is a premise.
	rests bool
}

// The tags of changes that can narrow, and of those that only bring the end nearer.
const (
	threatening = iota
	harmless
)

func newReach(g *digraph) *reach {
	s, n := g.store, len(g.nodes)
	return &reach{
		dominators: dominators{digraph: g, live: make([]bool, len(g.arcs)), ranks: make([]int32, n)},
		fixed:      s.NewCell(0),
		deductions: journal[deduction]{size: s.NewCell(0)},
		beyond:     newNodeSet(n), walls: newNodeSet(n), before: newNodeSet(n),
	}
}

func (p *reach) Attach(w kernel.Watcher) {
	threats, others := w.Tagged(threatening), w.Tagged(harmless)
	for _, chosen := range p.nodes {
		threats.OnTrue(chosen)
		others.OnTrue(chosen.Not())
	}
	for i, a := range p.arcs {
		if i == 0 || a.lit != p.arcs[i-1].lit {
			threats.OnTrue(a.lit.Not())
			others.OnTrue(a.lit)
		}
	}
}

func (p *reach) Propagate(s *kernel.Store) bool {
	switch {
	case p.allFixed(s):
		return p.narrow(s)
	case slices.Contains(s.Changes(), threatening):
		return p.pacer.run(s, p.narrow)
	}
	return true
}

func (p *reach) allFixed(s *kernel.Store) bool {
	known := int(s.Load(p.fixed))
	at, n := known, len(p.nodes)
	for at < n && !s.IsOpen(p.nodes[at]) || at >= n && at < n+len(p.arcs) && !s.IsOpen(p.arcs[at-n].lit) {
		at++
	}
	if at > known {
		s.Save(p.fixed, int64(at))
	}
	return at == n+len(p.arcs)
}

func (p *reach) narrow(s *kernel.Store) bool {
	p.runs++
	d := deduction{past: s.Now(), run: p.runs, node: none, lit: kernel.False}
	if d.root = p.someRoot(d.past); d.root == none {
		return true
	}
	p.find(d.root)
	if !p.removeUnreached(s, d) {
		return false
	}
	for rank := 1; rank < len(p.ranked); rank++ {
		if n := &p.ranked[rank]; (p.exact || n.witness != none) && !p.enter(s, n, d) {
			return false
		}
	}
	return true
}

func (p *reach) removeUnreached(s *kernel.Store, d deduction) bool {
	d.target = none
	for node, rank := range p.ranks {
		if rank == none && s.IsTrue(p.nodes[node]) {
			d.target = p.earlier(d.past, d.target, int32(node))
		}
	}
	if d.target != none {
		return p.set(s, p.nodes[d.target].Not(), d)
	}
	for node, rank := range p.ranks {
		if d.target = int32(node); rank == none && !p.set(s, p.nodes[node].Not(), d) {
			return false
		}
	}
	return true
}

// enter looks at the ways into a node.
func (p *reach) enter(s *kernel.Store, n *rankedNode, d deduction) bool {
	entries, entry := 0, kernel.False
	d.node = n.node
	for _, at := range p.in.of(n.node) {
		a := &p.arcs[at]
		switch {
		case !p.live[at] || p.ranks[a.from] == none:
		case !p.dominates(n, a.from):
			entries++
			entry = a.lit
		case p.exact:
			d.target = a.from
			if !p.set(s, a.lit.Not(), d) {
				return false
			}
		}
	}
	if n.witness == none {
		return true
	}
	d.target = n.witness
	d.rests = true
	if !p.set(s, p.nodes[n.node], d) {
		return false
	}
	d.node = none
	d.lit = entry
	return entries > 1 || p.set(s, entry, d)
}

func (p *reach) set(s *kernel.Store, l kernel.Lit, d deduction) bool {
	return s.IsTrue(l) || s.Set(l.Atom(), p.deductions.add(s, d))
}

func (p *reach) Explain(_ kernel.Past, _ kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	p.pacer.explained = true
	d, last := &p.deductions.items[hint], &p.explained
	if d.run != last.run || d.node != last.node || d.lit != last.lit || !p.beyond.has[d.target] {
		*last = *d
		p.searchBack(d)
		p.findCut(d)
	}
	if d.rests {
		why = append(why, p.nodes[d.target].Atom())
	}
	return append(append(why, p.nodes[d.root].Atom()), p.cut...)
}

// searchBack finds the nodes from which there was a way to the target, and the removed nodes that
// border on them. Such a wall stands for all its arcs, unless they were removed before it.
func (p *reach) searchBack(d *deduction) {
	p.beyond.clear()
	p.walls.clear()
	p.beyond.add(d.target)
	for i := 0; i < len(p.beyond.members); i++ {
		entering := p.in.of(p.beyond.members[i])
		p.store.Ticks += int64(1 + len(entering)>>1)
		for _, at := range entering {
			a := &p.arcs[at]
			switch from := p.nodes[a.from]; {
			case a.from == d.node || a.lit == d.lit:
			case !d.past.IsFalse(a.lit):
				p.beyond.add(a.from)
			case d.past.IsFalse(from) && d.past.Since(from.Not()) < d.past.Since(a.lit.Not()):
				p.walls.add(a.from)
			}
		}
	}
}

// findCut names only the part of the border that the root could get to. The rest lies around holes.
func (p *reach) findCut(d *deduction) {
	p.cut = p.cut[:0]
	p.before.clear()
	p.before.add(d.root)
	for i := 0; i < len(p.before.members); i++ {
		node := p.before.members[i]
		if p.walls.has[node] {
			p.cut = append(p.cut, p.nodes[node].Not().Atom())
			continue
		}
		leaving := p.out.of(node)
		p.store.Ticks += int64(1 + len(leaving)>>1)
		for _, at := range leaving {
			switch a := &p.arcs[at]; {
			case a.to == d.node || a.lit == d.lit || isGone(d.past, a.lit):
			case p.beyond.has[a.to]:
				p.cut = append(p.cut, a.lit.Not().Atom())
			default:
				p.before.add(a.to)
			}
		}
	}
}
