package costs

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// halvingShare says when a value counts as half a choice: if it costs one part in so many of the gap.
const halvingShare = 20

// Next returns the decision that a node has its cheapest value, or false if all are fixed. The node is
// that of a decision that has just failed, or else has the most costs hanging on the fewest choices.
func (p *Bound) Next() (kernel.Atom, bool) {
	s := p.store
	p.progress.arrive(s.Level(), s.Conflicts)
	if !p.failed || p.culprit == nil || s.Fixed(p.culprit.x) {
		p.culprit = p.heaviest()
		p.failed = false
	}
	u := p.culprit
	if u == nil {
		return kernel.Atom{}, false
	}
	best := -1
	for at, l := range u.lits {
		if !s.IsFalse(l) && (best < 0 || u.beliefs[at] < u.beliefs[best]) {
			best = at
		}
	}
	p.progress.branch(int(s.Size(u.x)))
	return u.lits[best].Atom(), true
}

func (p *Bound) heaviest() (heaviest *site) {
	s, most := p.store, -1.0
	p.load()
	gap := float64(max(p.ceiling-s.Load(p.gathered), 1))
	for i := range p.sites {
		u := &p.sites[i]
		if s.Fixed(u.x) {
			continue
		}
		weight, choices := 1.0, 0.0
		for k := range u.arcs {
			if a := &u.arcs[k]; a.isOpen() {
				weight += a.spread
			}
		}
		for _, at := range u.live {
			choices += gap / (gap + halvingShare*float64(u.beliefs[at]))
		}
		s.Ticks += int64(1 + len(u.arcs)>>1 + len(u.live)>>1)
		if weight/choices > most {
			heaviest, most = u, weight/choices
		}
	}
	return heaviest
}

// Decode returns a value for each open node, the cheapest beside those before it. It is for the root's fixpoint.
func (p *Bound) Decode() (values []kernel.Atom) {
	p.rewind()
	p.load()
	p.work = 0
	for i := range p.sites {
		if u := &p.sites[i]; len(u.live) > 1 {
			best := p.cheapest(u)
			u.live = u.live[best : best+1]
			values = append(values, u.lits[u.live[0]].Atom())
		}
	}
	p.store.Ticks += p.work / workPerTick
	return values
}

// cheapest returns the place in live of the value that costs least, with its best tuple in each factor.
func (p *Bound) cheapest(u *site) int {
	totals := make([]int64, len(u.live))
	for k, at := range u.live {
		totals[k] = u.costs[at]
	}
	for i := range u.arcs {
		a := &u.arcs[i]
		p.scan(u, a)
		for k, at := range u.live {
			totals[k] += min(p.least[at]+a.shift[at], p.ceiling+1)
		}
	}
	return slices.Index(totals, slices.Min(totals))
}
