package linear

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/commons"
)

const guardHint = -1

type summand struct {
	weight int64
	floor  int64 // the lower bound at posting
	span   int64 // weight times the width at posting
	v      kernel.Var
}

// sum enforces guard -> sum of weight*v <= bound on bounds. The kernel keeps its slack, and
// the terms are in falling order of span, so a run looks only at those that may not fit.
// Posting ensures that no partial sum overflows.
type sum struct {
	terms  []summand
	room   int64 // the slack with every term at its floor
	slack  kernel.Cell
	guard  kernel.Lit
	system *System
}

// leastShared is the fewest terms that are worth an entry in the commons.
const leastShared = 8

func (y *System) newSum(f form, slack int64, guard kernel.Lit) *sum {
	p := &sum{room: slack, slack: y.store.NewCell(slack), guard: guard, system: y}
	if len(f.terms) < leastShared {
		p.terms = y.summands(f)
	} else {
		p.terms = commons.Next(y.Commons, func() []summand { return y.summands(f) })
	}
	return p
}

func (y *System) summands(f form) []summand {
	terms := make([]summand, len(f.terms))
	for i, t := range f.terms {
		terms[i] = summand{t.weight, y.store.Low(t.v), y.span(t), t.v}
	}
	slices.SortFunc(terms, func(a, b summand) int { return cmp.Or(cmp.Compare(b.span, a.span), cmp.Compare(a.v, b.v)) })
	return terms
}

func (p *sum) Attach(w kernel.Watcher) {
	w.OnTrue(p.guard)
	w = w.Guarded(p.guard)
	for i, t := range p.terms {
		// A term's own rise never narrows it, so the widest waits for the second widest.
		widest := p.terms[0].span
		if i == 0 {
			widest = p.terms[1].span
		}
		w.OnSlack(p.slack, t.v, t.weight, widest)
	}
}

func (p *sum) Propagate(s *kernel.Store) bool {
	slack := s.Load(p.slack)
	switch {
	case slack < 0:
		return s.Set(p.guard.Not().Atom(), guardHint)
	case !s.IsTrue(p.guard):
		return true
	}
	i := 0
	for ; i < len(p.terms) && p.terms[i].span > slack; i++ {
		t := &p.terms[i]
		if low := s.Low(t.v); t.weight*(-s.Low(t.v.Neg())-low) > slack {
			s.Set(t.v.Int().AtMost(low+slack/t.weight), int32(i)) // at or above low, so no conflict
		}
	}
	s.Ticks += int64(i >> 2)
	return true
}

// premise is a term that had risen above its floor.
type premise struct {
	rise int64
	term int32
}

// Explain spends what the premises have to spare: first on dropping the lightest terms
// whole, then on weakening the bounds of the rest.
func (p *sum) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	spare := -p.room - 1
	if hint != guardHint {
		t := &p.terms[hint]
		spare += t.weight * (need.Not().Min - t.floor)
		why = append(why, p.guard.Atom())
	}
	risen := p.system.premises[:0]
	for i := range p.terms {
		t := &p.terms[i]
		if rise := past.Low(t.v) - t.floor; rise > 0 && int32(i) != hint {
			spare += t.weight * rise
			risen = append(risen, premise{rise, int32(i)})
		}
	}
	p.system.premises = risen
	p.system.store.Ticks += int64(len(p.terms) >> 2)
	for i := len(risen) - 1; i >= 0 && spare > 0; i-- {
		if cost := p.terms[risen[i].term].weight * risen[i].rise; cost <= spare {
			spare -= cost
			risen[i].rise = 0
		}
	}
	for _, r := range risen {
		if t := &p.terms[r.term]; r.rise > 0 {
			if spare >= t.weight {
				r.rise -= spare / t.weight
				spare %= t.weight
			}
			why = append(why, t.v.AtLeast(t.floor+r.rise))
		}
	}
	return why
}

func (p *sum) Follows(hint int32, leader kernel.Var) kernel.Following {
	i := slices.IndexFunc(p.terms, func(t summand) bool { return t.v == leader })
	if hint == guardHint || i < 0 {
		return kernel.Unrelated
	}
	return following(p.terms[hint].weight, p.terms[i].weight)
}

// following tells how one term of a sum follows another, by their weights.
func following(pushed, leader int64) kernel.Following {
	switch {
	case leader < pushed:
		return kernel.Unrelated
	case leader > pushed:
		return kernel.Upwards
	}
	return kernel.BothWays
}
