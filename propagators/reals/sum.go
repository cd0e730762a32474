package reals

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

// refuted is the hint for a false enforcer. Any other is the position of a term.
const refuted = -1

// A plain sum of more than longSum terms is left to the LP, except at the root.
const longSum = 64

// sum enforces sign * terms <= limit on bounds, in linear time. The limit is relaxed by all
// that rounding can have lost, here or in reading the coefficients.
type sum struct {
	numbers     []Number
	terms       []model.RealTerm
	sign, limit float64
	enforcer    kernel.Lit
	// paired says that it is half of an equation. A step that was too small to take may
	// be worth it once the other half has narrowed the range.
	paired bool
}

func (p *sum) Attach(w kernel.Watcher) {
	w.OnTrue(p.enforcer)
	w = w.Guarded(p.enforcer)
	for _, t := range p.terms {
		if n := &p.numbers[t.Column]; p.paired && !n.Integer {
			w.OnBounds(n.View)
		} else {
			w.OnMin(n.Side(p.sign * t.Coef))
		}
	}
}

func (p *sum) least(s *kernel.Store, t model.RealTerm) float64 {
	n, coef := &p.numbers[t.Column], p.sign*t.Coef
	if coef > 0 {
		return coef * n.Lower(s.Min(n.View))
	}
	return coef * n.Upper(s.Max(n.View))
}

func (p *sum) Propagate(s *kernel.Store) bool {
	if len(p.terms) > longSum && s.Level() > 0 && s.HoldsAtRoot(p.enforcer.Atom()) || s.IsFalse(p.enforcer) {
		return true
	}
	s.Ticks += 2 * int64(len(p.terms))
	slack, size, open := p.limit, math.Abs(p.limit), refuted
	for i, t := range p.terms {
		switch least := p.least(s, t); {
		case !math.IsInf(least, 0):
			slack -= least
			size += math.Abs(least)
		case open != refuted:
			return true
		default:
			open = i
		}
	}
	const roundings = 8 // beside one for each term
	slack += float64(len(p.terms)+roundings) * interval.Epsilon * size
	switch {
	case open == refuted && slack < 0:
		return s.Set(p.enforcer.Not().Atom(), refuted)
	case !s.IsTrue(p.enforcer):
		return true
	case open != refuted:
		return p.push(s, open, slack)
	}
	// Should two columns share a variable, a push can only raise the other's least value, which weakens its bound.
	for i, t := range p.terms {
		if !p.push(s, i, slack+p.least(s, t)) {
			return false
		}
	}
	return true
}

// push requires that term i is at most limit.
func (p *sum) push(s *kernel.Store, i int, limit float64) bool {
	t := p.terms[i]
	atom, gains := p.numbers[t.Column].AtMost(s, p.sign*t.Coef, limit/math.Abs(t.Coef))
	return !gains || s.Set(atom, int32(i))
}

func (p *sum) Explain(past kernel.Past, _ kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	for i, t := range p.terms {
		if i != int(hint) {
			why = p.numbers[t.Column].appendSide(past, why, p.sign*t.Coef)
		}
	}
	if hint != refuted {
		why = append(why, p.enforcer.Atom())
	}
	return why
}
