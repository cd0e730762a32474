package costs

import "github.com/seapearl/seapearl-go/kernel"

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
