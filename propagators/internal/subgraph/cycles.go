package subgraph

import "github.com/seapearl/seapearl-go/kernel"

// closer is what the propagators against cycles share. They remove an arc that would close one, and
// explain that by a shortest way back over chosen arcs. The hint is the arc.
type closer struct {
	*digraph
	seen    nodeSet
	entries []int32 // by node: the arc by which the search came to it
}

func newCloser(g *digraph) closer {
	return closer{g, newNodeSet(len(g.nodes)), make([]int32, len(g.nodes))}
}

func (p *closer) Attach(w kernel.Watcher) {
	for i, a := range p.arcs {
		if i == 0 || a.edge != p.arcs[i-1].edge {
			w.Tagged(int32(i)).OnTrue(a.lit)
		}
	}
}

func (p *closer) remove(s *kernel.Store, at int32) bool {
	return s.Set(p.arcs[at].lit.Not().Atom(), at)
}

func (p *closer) Explain(past kernel.Past, _ kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	closing := p.arcs[hint]
	p.seen.clear()
	p.seen.add(closing.to)
	for i := 0; !p.seen.has[closing.from]; i++ {
		leaving := p.out.of(p.seen.members[i])
		p.store.Ticks += int64(1 + len(leaving)>>2)
		for _, at := range leaving {
			if a := &p.arcs[at]; a.edge != closing.edge && past.IsTrue(a.lit) && p.seen.add(a.to) {
				p.entries[a.to] = at
			}
		}
	}
	for node := closing.from; node != closing.to; node = p.arcs[p.entries[node]].from {
		why = append(why, p.arcs[p.entries[node]].lit.Atom())
	}
	return why
}

// forest keeps the components of the chosen edges, and removes the other edges within one. An edge
// costs as much as the smaller of the components that it joins.
type forest struct {
	closer
	trees  []treeNode
	joined []kernel.Cell // by edge
}

// treeNode has the leader of its component and the next member, in a ring. A leader also has the size.
type treeNode struct{ leader, next, size kernel.Cell }

func newForest(g *digraph) *forest {
	s := g.store
	p := &forest{closer: newCloser(g)}
	for node := range int64(len(g.nodes)) {
		p.trees = append(p.trees, treeNode{s.NewCell(node), s.NewCell(node), s.NewCell(1)})
	}
	for range g.edges {
		p.joined = append(p.joined, s.NewCell(0))
	}
	return p
}

func (p *forest) Propagate(s *kernel.Store) bool {
	for _, at := range s.Changes() {
		if a := p.arcs[at]; s.IsTrue(a.lit) && s.Load(p.joined[a.edge]) == 0 && !p.join(s, a) {
			return false
		}
	}
	return true
}

// join never meets an edge within a component, since that would have been removed.
func (p *forest) join(s *kernel.Store, a arc) bool {
	small, large := s.Load(p.trees[a.from].leader), s.Load(p.trees[a.to].leader)
	if s.Load(p.trees[small].size) > s.Load(p.trees[large].size) {
		small, large = large, small
	}
	from, into := p.trees[small], p.trees[large]
	size := s.Load(from.size)
	for node, left := small, size; left > 0; node, left = s.Load(p.trees[node].next), left-1 {
		leaving := p.out.of(int32(node))
		s.Ticks += int64(3 + len(leaving)>>1)
		for _, at := range leaving {
			other := &p.arcs[at]
			if other.edge != a.edge && s.Load(p.trees[other.to].leader) == large && !p.remove(s, at) {
				return false
			}
		}
	}
	for node, left := small, size; left > 0; node, left = s.Load(p.trees[node].next), left-1 {
		s.Save(p.trees[node].leader, large)
	}
	next := s.Load(from.next)
	s.Save(from.next, s.Load(into.next))
	s.Save(into.next, next)
	s.Save(into.size, s.Load(into.size)+size)
	s.Save(p.joined[a.edge], 1)
	return true
}

// acyclic removes the arcs from what follows a chosen arc to what precedes it. An arc costs a search of both.
type acyclic struct {
	closer
	before, after nodeSet
}

func newAcyclic(g *digraph) *acyclic {
	return &acyclic{newCloser(g), newNodeSet(len(g.nodes)), newNodeSet(len(g.nodes))}
}

func (p *acyclic) Propagate(s *kernel.Store) bool {
	for _, at := range s.Changes() {
		if s.IsTrue(p.arcs[at].lit) && !p.join(s, at) {
			return false
		}
	}
	return true
}

func (p *acyclic) join(s *kernel.Store, joined int32) bool {
	p.before.clear()
	p.before.add(p.arcs[joined].from)
	for i := 0; i < len(p.before.members); i++ {
		entering := p.in.of(p.before.members[i])
		s.Ticks += int64(2 + len(entering))
		for _, at := range entering {
			if a := &p.arcs[at]; s.IsTrue(a.lit) {
				p.before.add(a.from)
			}
		}
	}
	if p.before.has[p.arcs[joined].to] {
		return p.remove(s, joined)
	}
	p.after.clear()
	p.after.add(p.arcs[joined].to)
	for i := 0; i < len(p.after.members); i++ {
		leaving := p.out.of(p.after.members[i])
		s.Ticks += int64(2 + len(leaving))
		for _, at := range leaving {
			a := &p.arcs[at]
			if p.before.has[a.to] && !p.remove(s, at) {
				return false
			}
			if s.IsTrue(a.lit) {
				p.after.add(a.to)
			}
		}
	}
	return true
}
