package graph

import "github.com/seapearl/seapearl-go/kernel"

// chains joins the chosen arcs into paths, and keeps a path from closing while a node off it
// must be visited (Caseau and Laburthe, 1997). For a circuit, an arc costs one binary search.
type chains struct {
	*network
	nodes []chainNode
	// outsiders has, by arc, the node for whose sake it was removed. A circuit needs none.
	outsiders []int32
	stamp     int64
}

type chainNode struct {
	// The far end of a path and its number of nodes are kept at both ends.
	otherEnd, length kernel.Cell
	entry            kernel.Cell // one more than the arc that was joined into this node
	exit             int32       // the arc that was last joined out of it
	mark             int64
}

func newChains(g *network) *chains {
	s := g.store
	p := &chains{network: g, nodes: make([]chainNode, len(g.next))}
	for i := range p.nodes {
		p.nodes[i] = chainNode{otherEnd: s.NewCell(int64(i)), length: s.NewCell(1), entry: s.NewCell(0)}
	}
	if g.optional {
		p.outsiders = make([]int32, len(g.arcs))
	}
	return p
}

func (p *chains) Attach(w kernel.Watcher) {
	for i, x := range p.next {
		w.Tagged(int32(i)).OnFix(x)
	}
}

func (p *chains) Propagate(s *kernel.Store) bool {
	for _, from := range s.Changes() {
		x := p.next[from]
		if to := int32(s.Min(x) - p.first); s.Fixed(x) && to != from && !p.join(s, from, to) {
			return false
		}
	}
	return true
}

func (p *chains) join(s *kernel.Store, from, to int32) bool {
	s.Ticks += 8
	joined, _ := p.find(from, to)
	tail, head := &p.nodes[from], &p.nodes[to]
	if rival := int32(s.Load(head.entry)) - 1; rival >= 0 {
		return rival == joined || s.Fail(p.arcs[rival].lit.Atom(), p.arcs[joined].lit.Atom())
	}
	s.Save(head.entry, int64(joined)+1)
	tail.exit = joined
	start, end := int32(s.Load(tail.otherEnd)), int32(s.Load(head.otherEnd))
	if start == to {
		return p.leaveOthersOut(s, start, from)
	}
	length := s.Load(tail.length) + s.Load(head.length)
	s.Save(p.nodes[start].otherEnd, int64(end))
	s.Save(p.nodes[end].otherEnd, int64(start))
	s.Save(p.nodes[start].length, length)
	s.Save(p.nodes[end].length, length)
	closing, exists := p.find(end, start)
	if !exists || int(length) == len(p.nodes) || s.IsFalse(p.arcs[closing].lit) {
		return true
	}
	if p.optional {
		p.markPath(start, end)
		if p.outsiders[closing] = p.required(p.isOffPath); p.outsiders[closing] == noNode {
			return true
		}
	}
	return s.Set(p.arcs[closing].lit.Not().Atom(), closing)
}

func (p *chains) markPath(start, end int32) {
	p.stamp++
	for at := start; at != end; at = p.arcs[p.nodes[at].exit].to {
		p.nodes[at].mark = p.stamp
	}
	p.nodes[end].mark = p.stamp
}

func (p *chains) isOffPath(node int32) bool { return p.nodes[node].mark != p.stamp }

// leaveOthersOut makes a loop of every node off a closed path.
func (p *chains) leaveOthersOut(s *kernel.Store, start, end int32) bool {
	p.markPath(start, end)
	s.Ticks += int64(len(p.loops) >> 1)
	for node, loop := range p.loops {
		if p.isOffPath(int32(node)) && !s.Set(loop.Atom(), ^p.nodes[end].exit) {
			return false
		}
	}
	return true
}

// Explain walks the path that an arc closes. The hint is the arc that was removed, or the
// complement of one that was chosen.
func (p *chains) Explain(_ kernel.Past, _ kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	closing := max(hint, ^hint)
	if hint < 0 {
		why = append(why, p.arcs[closing].lit.Atom())
	} else if p.optional {
		why = append(why, p.loops[p.outsiders[closing]].Not().Atom())
	}
	for at := p.arcs[closing].to; closing < p.starts[at] || closing >= p.starts[at+1]; {
		step := p.arcs[p.nodes[at].exit]
		why, at = append(why, step.lit.Atom()), step.to
	}
	return why
}
