package subgraph

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
)

// weightBound keeps the weight of a connected subgraph within an allowance. The duals give a bound, which a node or
// an arc raises by the reduced cost of the way to it from the root. Each premise has its worth in the bound, so an
// explanation can leave out as many as its slack pays for. A run takes a few times as long as Dijkstra's algorithm.
type weightBound struct {
	duals
	allowance kernel.Int
	tree      bool  // each chosen edge serves to reach a node
	span      int64 // the sum of all weights' magnitudes
	pacer     pacer

	// The run at hand.
	draft    []premise
	bound    int64
	horizon  int64 // the least reduced cost that is too much, or 0 if the run does not filter
	recorded int32 // its place in proofs, or none

	premises journal[premise]
	proofs   journal[proof]
	verdicts journal[verdict]
}

// premise is a true literal with its worth, or a removed arc that would have been a shortcut, with the distance at its end.
type premise struct {
	lit   kernel.Lit
	value int64
}

// proof is a bound, with premises from first on and shortcuts from middle to end.
type proof struct {
	bound              int64
	root               kernel.Lit
	first, middle, end int32
	sorted             bool
}

// verdict says that a literal would add to the bound of a proof, by a way of some length. For the allowance both are 0.
type verdict struct {
	proof         int32
	extra, length int64
}

func newWeightBound(g *digraph, b budget, allowance kernel.Int, tree bool) *weightBound {
	s, n := g.store, len(g.nodes)
	p := &weightBound{allowance: allowance, tree: tree}
	p.duals = duals{
		digraph: g, budget: b, search: newFrontier(n), live: make([]bool, len(g.arcs)),
		reduced: make([]int64, len(g.arcs)), tolls: make([]int64, n), states: make([]terminalState, n),
	}
	for _, weight := range slices.Concat(b.nodeWeights, b.edgeWeights) {
		p.span += arith.Abs(weight)
	}
	p.premises.size = s.NewCell(0)
	p.proofs.size = s.NewCell(0)
	p.verdicts.size = s.NewCell(0)
	return p
}

func (p *weightBound) Attach(w kernel.Watcher) {
	w.OnMax(p.allowance)
	for _, l := range slices.Concat(p.nodes, p.edges) {
		w.OnFix(l.Int())
	}
	for _, a := range p.arcs {
		if a.edge == none || a.lit != p.edges[a.edge] {
			w.OnTrue(a.lit.Not())
		}
	}
}

// Propagate hides the rise of the allowance from the pacer. That is of use only if it has a part in a conflict.
func (p *weightBound) Propagate(s *kernel.Store) bool {
	p.root = none
	if !p.pacer.run(s, p.narrow) {
		return false
	}
	return p.root == none || p.set(s, p.allowance.AtLeast(p.bound), 0, 0)
}

func (p *weightBound) narrow(s *kernel.Store) bool {
	now := s.Now()
	if p.root = p.someRoot(now); p.root == none {
		return true
	}
	p.ascend(s)
	p.addUp(now)
	p.recorded = none
	p.horizon = 0
	switch slack := s.Max(p.allowance) - p.bound; {
	case slack < 0:
		return p.set(s, p.allowance.AtLeast(p.bound), 0, 0)
	case slack < p.span:
		p.horizon = slack + 1
		p.searchFromRoot(s)
		return p.filterNodes(s) && p.filterArcs(s, now)
	}
	return true
}

// addUp finds the bound and its premises.
func (p *weightBound) addUp(now kernel.Past) {
	p.draft = p.draft[:0]
	p.bound = p.fee(p.root)
	rely := func(l kernel.Lit, worth int64) {
		if worth > 0 && now.Since(l) > 0 {
			p.draft = append(p.draft, premise{l, worth})
		}
	}
	for i, chosen := range p.nodes {
		if prize := p.prize(int32(i)); now.IsFalse(chosen) {
			rely(chosen.Not(), prize)
		} else {
			p.bound += p.tolls[i] - prize
			rely(chosen, p.tolls[i]-prize)
		}
	}
	for e, chosen := range p.edges {
		switch weight := p.edgeWeights[e]; {
		case now.IsFalse(chosen):
			rely(chosen.Not(), -weight)
		case weight < 0 || now.IsTrue(chosen):
			p.bound += weight
			rely(chosen, weight)
		}
	}
	for at, a := range p.arcs {
		rely(a.lit.Not(), -p.reduced[at])
	}
}

func (p *weightBound) searchFromRoot(s *kernel.Store) {
	f := &p.search
	f.start(p.root)
	for node, distance := f.nearest(); node != none && distance < p.horizon; node, distance = f.nearest() {
		f.settled.add(node)
		leaving := p.out.of(node)
		s.Ticks += int64(4 + len(leaving))
		for _, at := range leaving {
			if p.live[at] {
				f.offer(p.arcs[at].to, distance+p.reduced[at])
			}
		}
	}
}

func (p *weightBound) distance(node int32) int64 { return p.search.distance(node, p.horizon) }

// filterNodes removes those that are too far, and chooses those with too much of a prize left.
func (p *weightBound) filterNodes(s *kernel.Store) bool {
	for i, chosen := range p.nodes {
		node := int32(i)
		left := p.prize(node) - p.tolls[node]
		switch {
		case !p.search.settled.has[node]:
			if !p.set(s, chosen.Not().Atom(), p.horizon, p.horizon) {
				return false
			}
		case left >= p.horizon && s.IsOpen(chosen):
			p.set(s, chosen.Atom(), left, 0)
		}
	}
	return true
}

func (p *weightBound) filterArcs(s *kernel.Store, start kernel.Past) bool {
	for at, a := range p.arcs {
		if !p.live[at] || p.source == none && at&1 != 0 {
			continue
		}
		length := p.distance(a.from)
		extra := length + p.reduced[at]
		if p.source == none {
			length = max(length, p.distance(a.to))
			extra = min(extra, p.distance(a.to)+p.reduced[at+1])
		}
		if !p.tree && a.edge != none {
			if start.IsTrue(a.lit) {
				continue
			}
			extra = min(extra, p.edgeWeights[a.edge])
		}
		if extra >= p.horizon && !p.set(s, a.lit.Not().Atom(), extra, length) {
			return false
		}
	}
	return true
}

func (p *weightBound) set(s *kernel.Store, a kernel.Atom, extra, length int64) bool {
	if s.Holds(a) {
		return true
	}
	if p.recorded == none {
		p.record(s)
	}
	return s.Set(a, p.verdicts.add(s, verdict{p.recorded, extra, length}))
}

func (p *weightBound) record(s *kernel.Store) {
	kept := proof{bound: p.bound, root: p.nodes[p.root], first: int32(s.Load(p.premises.size))}
	kept.middle = kept.first + int32(len(p.draft))
	for at, a := range p.arcs {
		if p.live[at] || isGone(s.Now(), a.lit) {
			continue
		}
		if distance := p.distance(a.from) + max(p.reduced[at], 0); p.horizon > 0 && distance < p.distance(a.to) {
			p.draft = append(p.draft, premise{a.lit.Not(), distance})
		}
	}
	kept.end = p.premises.add(s, p.draft...) + int32(len(p.draft))
	p.recorded = p.proofs.add(s, kept)
	s.Ticks += int64(len(p.arcs)>>2 + len(p.draft))
}

func (p *weightBound) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	p.pacer.explained = true
	v := p.verdicts.items[hint]
	kept := &p.proofs.items[v.proof]
	premises := p.premises.items[kept.first:kept.middle]
	if !kept.sorted {
		slices.SortFunc(premises, func(a, b premise) int { return cmp.Compare(a.value, b.value) })
		kept.sorted = true
	}
	p.store.Ticks += int64(kept.end - kept.first)
	beyond := past.Max(p.allowance) + 1
	if v.extra == 0 {
		beyond = p.allowance.Needed(need)
	}
	slack := kept.bound + v.extra - beyond
	for _, premise := range premises {
		if premise.value <= slack {
			slack -= premise.value
		} else {
			why = append(why, premise.lit.Atom())
		}
	}
	for _, shortcut := range p.premises.items[kept.middle:kept.end] {
		if shortcut.value < v.length {
			why = append(why, shortcut.lit.Atom())
		}
	}
	if v.extra > 0 {
		why = append(why, p.allowance.AtMost(beyond-1+slack))
	}
	return append(why, kept.root.Atom())
}
