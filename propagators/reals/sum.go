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

// A run of an optional sum costs the credit of runPrice wakings. Being of use earns reward runs, up to mostRuns.
const runPrice, reward, mostRuns = 16, 8, 64

// sum enforces sign * terms <= limit on bounds, in linear time. The limit is relaxed by all
// that rounding can have lost, here or in reading the coefficients.
type sum struct {
	numbers     []Number
	terms       []model.RealTerm
	sign, limit float64
	enforcer    kernel.Lit
	// unit is that of a strict row, and else 0.
	unit float64
	// paired says that it is half of an equation. A step that was too small to take may
	// be worth it once the other half has narrowed the range.
	paired bool
	// optional says that the LP holds the row, and nothing else needs its bounds. It then runs
	// below the root only on credit, which it gets slowly with time, and by being of use.
	optional bool
	credit   int32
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

func (p *sum) pays() bool {
	if p.credit < 0 {
		p.credit++
		return false
	}
	p.credit -= runPrice
	return true
}

func (p *sum) earn() { p.credit = min(p.credit+reward*runPrice, mostRuns*runPrice) }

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
	if p.optional && s.Level() > 0 && !p.pays() {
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
	lost := float64(len(p.terms)+roundings) * interval.Epsilon * size
	slack += lost
	switch {
	case open == refuted && slack < p.tie(s, size):
		p.earn()
		return s.Set(p.enforcer.Not().Atom(), refuted)
	case !s.IsTrue(p.enforcer):
		return true
	case open != refuted:
		return p.push(s, open, slack)
	}
	// A narrower range would be lost in the sum, and nogoods could then move it along for ever.
	slack = max(slack, lost)
	// Should two columns share a variable, a push can only raise the other's least value, which weakens its bound.
	for i, t := range p.terms {
		if !p.push(s, i, slack+p.least(s, t)) {
			return false
		}
	}
	return true
}

// tie returns the least slack that the row needs.
func (p *sum) tie(s *kernel.Store, size float64) float64 {
	if p.unit == 0 {
		return 0
	}
	for _, t := range p.terms {
		size += math.Abs(t.Coef) * p.numbers[t.Column].Magnitude(s)
	}
	return model.Tie(size, p.unit)
}

// push requires that term i is at most limit.
func (p *sum) push(s *kernel.Store, i int, limit float64) bool {
	t := p.terms[i]
	atom, gains := p.numbers[t.Column].AtMost(s, p.sign*t.Coef, limit/math.Abs(t.Coef))
	if gains && p.numbers[t.Column].Integer {
		p.earn()
	}
	return !gains || s.Set(atom, int32(i))
}

func (p *sum) Explain(past kernel.Past, _ kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	p.earn()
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
