package counting

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/internal/backoff"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// leastQuotas is the fewest values of which a set can say more than the sum of each, and their total, do.
const leastQuotas = 3

// quotas is the flow of global_cardinality, one half at a time (Quimper et al., 2004): claimants get what they
// need from suppliers, a unit along each link. The items claim from the values' upper bounds, or the values claim
// their lower bounds from the items. It fails if some claimants need more than their suppliers have. If they need
// all of it, others lose their links to those. A run is linear in the links once the flow is repaired.
type quotas struct {
	claimants, suppliers []party
	links                []link
	// single says that one true link of a claimant makes its others false.
	single bool
	store  *kernel.Store
	budget backoff.Budget

	stamp int64
	// reached lists the claimants of the set at hand, and drained its suppliers.
	reached, drained []int32
	// reasons holds those that may yet be asked for, each after its length; the first reasonsEnd count.
	reasons    []kernel.Atom
	reasonsEnd kernel.Cell
}

// party is a claimant of at least its amount, or a supplier of at most that.
type party struct {
	amount kernel.Int
	links  []int32
	flow   int64
	mark   int64
	// loose says that it can reach a supplier with something to spare.
	loose bool
}

type link struct {
	lit                kernel.Lit
	claimant, supplier int32
	used               bool
}

// postQuotas adds both halves to items that take each of the distinct, ascending values from least to most times.
func postQuotas(b *post.Binder, xs []kernel.Int, values []int64, least, most []kernel.Int) {
	s := b.Store
	if len(values) < leastQuotas || s.Refuted() || !listable(s, xs, maxListedByChoice) {
		return
	}
	all := allValues(s, xs)
	upper := &quotas{single: true, claimants: units(len(xs)), suppliers: make([]party, len(all))}
	lower := &quotas{claimants: make([]party, len(values)), suppliers: units(len(xs))}
	for k, value := range all {
		upper.suppliers[k].amount = kernel.Const(int64(len(xs)))
		if at, covered := slices.BinarySearch(values, value); covered {
			upper.suppliers[k].amount = most[at]
		}
	}
	for k := range values {
		lower.claimants[k].amount = least[k]
	}
	for i, x := range xs {
		own, lits := s.ValueLits(x)
		for k, value := range own {
			at, _ := slices.BinarySearch(all, value)
			upper.link(i, at, lits[k])
			if at, covered := slices.BinarySearch(values, value); covered {
				lower.link(at, i, lits[k])
			}
		}
	}
	upper.post(b)
	if slices.ContainsFunc(least, func(x kernel.Int) bool { return s.Max(x) > 0 }) {
		lower.post(b)
	}
}

func units(count int) []party { return slices.Repeat([]party{{amount: kernel.Const(1)}}, count) }

func (p *quotas) link(claimant, supplier int, l kernel.Lit) {
	at := int32(len(p.links))
	p.links = append(p.links, link{lit: l, claimant: int32(claimant), supplier: int32(supplier)})
	p.claimants[claimant].links = append(p.claimants[claimant].links, at)
	p.suppliers[supplier].links = append(p.suppliers[supplier].links, at)
}

func (p *quotas) post(b *post.Binder) {
	p.store = b.Store
	p.budget = backoff.NewBudget(&b.Budgets, int64(len(p.links)))
	p.reasonsEnd = b.Store.NewCell(0)
	b.Store.Post(p, kernel.Slowest)
}

func (p *quotas) Attach(w kernel.Watcher) {
	for _, l := range p.links {
		w.OnTrue(l.lit.Not())
	}
	for _, c := range p.claimants {
		w.OnMin(c.amount)
	}
	for _, u := range p.suppliers {
		w.OnMax(u.amount)
	}
}

func (p *quotas) Propagate(s *kernel.Store) bool { return p.budget.Run(s, p.narrow) }

func (p *quotas) narrow(s *kernel.Store) bool {
	p.reasons = p.reasons[:s.Load(p.reasonsEnd)]
	s.Ticks += int64(len(p.links))
	for i := range p.links {
		l := &p.links[i]
		c, u := &p.claimants[l.claimant], &p.suppliers[l.supplier]
		if l.used && (s.IsFalse(l.lit) || c.flow > s.Min(c.amount) || u.flow > s.Max(u.amount)) {
			p.turn(l, -1)
		}
	}
	for i := range int32(len(p.claimants)) {
		for c := &p.claimants[i]; c.flow < s.Min(c.amount); {
			if p.begin(); !p.augment(i) {
				return s.Set(kernel.False.Atom(), p.keep())
			}
		}
	}
	p.findLoose()
	for u := range int32(len(p.suppliers)) {
		if !p.suppliers[u].loose && !p.reserve(u) {
			return false
		}
	}
	return true
}

// turn adds a unit of flow to a link, or takes it away.
func (p *quotas) turn(l *link, by int64) {
	l.used = by > 0
	p.claimants[l.claimant].flow += by
	p.suppliers[l.supplier].flow += by
}

func (p *quotas) begin() {
	p.stamp++
	p.reached, p.drained = p.reached[:0], p.drained[:0]
}

func (p *quotas) hasSpare(u *party) bool { return u.flow < p.store.Max(u.amount) }

// augment gets a claimant one more unit, moving others if need be. If it cannot, the set at hand has all that it could reach.
func (p *quotas) augment(claimant int32) bool {
	s, c := p.store, &p.claimants[claimant]
	c.mark = p.stamp
	p.reached = append(p.reached, claimant)
	s.Ticks += int64(len(c.links))
	for _, at := range c.links {
		if l := &p.links[at]; !l.used && !s.IsFalse(l.lit) && p.hasSpare(&p.suppliers[l.supplier]) {
			p.turn(l, 1)
			return true
		}
	}
	for _, at := range c.links {
		if l := &p.links[at]; !s.IsFalse(l.lit) && p.free(l.supplier) {
			p.turn(l, 1)
			return true
		}
	}
	return false
}

// free gives a full supplier a unit to spare, if one of its claimants can turn elsewhere.
func (p *quotas) free(supplier int32) bool {
	u := &p.suppliers[supplier]
	if u.mark == p.stamp {
		return false
	}
	u.mark = p.stamp
	p.drained = append(p.drained, supplier)
	p.store.Ticks += int64(len(u.links) >> 1)
	for _, at := range u.links {
		if l := &p.links[at]; l.used && p.claimants[l.claimant].mark != p.stamp && p.augment(l.claimant) {
			p.turn(l, -1)
			return true
		}
	}
	return false
}

// findLoose searches back from the suppliers with something to spare.
func (p *quotas) findLoose() {
	for i := range p.claimants {
		p.claimants[i].loose = false
	}
	p.begin()
	for i := range p.suppliers {
		u := &p.suppliers[i]
		if u.loose = p.hasSpare(u); u.loose {
			p.drained = append(p.drained, int32(i))
		}
	}
	for k := 0; k < len(p.drained); k++ {
		for _, at := range p.suppliers[p.drained[k]].links {
			if l := &p.links[at]; !p.claimants[l.claimant].loose && !p.store.IsFalse(l.lit) {
				p.loosen(&p.claimants[l.claimant])
			}
		}
	}
}

func (p *quotas) loosen(c *party) {
	c.loose = true
	for _, at := range c.links {
		if l := &p.links[at]; l.used && !p.suppliers[l.supplier].loose {
			p.suppliers[l.supplier].loose = true
			p.drained = append(p.drained, l.supplier)
		}
	}
}

// reserve cuts the links of loose claimants to a supplier that others need all of.
func (p *quotas) reserve(supplier int32) bool {
	s, reason := p.store, int32(unmatched)
	for _, at := range p.suppliers[supplier].links {
		l := &p.links[at]
		if s.IsFalse(l.lit) || !p.claimants[l.claimant].loose {
			continue
		}
		if reason == unmatched {
			p.begin()
			p.free(supplier) // in vain, which finds the set
			reason = p.keep()
		}
		if !s.Set(l.lit.Not().Atom(), reason) {
			return false
		}
	}
	return true
}

// keep records that the claimants of the set at hand have only its suppliers, and returns the hint.
func (p *quotas) keep() int32 {
	s, hint := p.store, len(p.reasons)
	p.reasons = append(p.reasons, kernel.Atom{})
	for _, i := range p.drained {
		amount := p.suppliers[i].amount
		p.reasons = append(p.reasons, amount.AtMost(s.Max(amount)))
	}
	for _, i := range p.reached {
		p.confine(&p.claimants[i])
	}
	p.reasons[hint].Min = int64(len(p.reasons) - hint - 1)
	s.Save(p.reasonsEnd, int64(len(p.reasons)))
	return int32(hint)
}

func (p *quotas) confine(c *party) {
	s := p.store
	p.reasons = append(p.reasons, c.amount.AtLeast(s.Min(c.amount)))
	start := len(p.reasons)
	for _, at := range c.links {
		switch l := &p.links[at]; {
		case p.single && s.IsTrue(l.lit):
			p.reasons = append(p.reasons[:start], l.lit.Atom())
			return
		case p.suppliers[l.supplier].mark != p.stamp:
			p.reasons = append(p.reasons, l.lit.Not().Atom())
		}
	}
}

func (p *quotas) Explain(_ kernel.Past, _ kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	p.budget.Explains(p.store)
	return append(why, p.reasons[hint+1:][:p.reasons[hint].Min]...)
}
