package linear

import (
	"math/big"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
)

// wideSum enforces guard -> sum(terms) <= bound on bounds where 64 bits may not do.
// Most are wide only until the root bounds an unbounded variable, and then make way for a sum.
type wideSum struct {
	system *System
	terms  []Term
	bound  int64
	guard  kernel.Lit

	slack, a, b, c big.Int
}

// rising returns a term as a non-negative weight on a view.
func (t Term) rising() (int64, kernel.Int) {
	if t.Coef < 0 {
		return -t.Coef, t.X.Neg()
	}
	return t.Coef, t.X
}

func (p *wideSum) Attach(w kernel.Watcher) {
	w.OnTrue(p.guard)
	for _, t := range p.terms {
		w.Guarded(p.guard).OnBounds(t.X)
	}
}

func (p *wideSum) Propagate(s *kernel.Store) bool {
	if s.Level() == 0 {
		if f, ok := p.system.normalize(p.terms, p.bound); ok && p.system.postAtMost(f, p.guard) {
			s.Retire()
			return !s.Refuted()
		}
	}
	s.Ticks += int64(8 * len(p.terms))
	// A term that is unbounded below leaves room for all others, so only it can be narrowed.
	endless := -1
	p.slack.SetInt64(p.bound)
	for i, t := range p.terms {
		weight, x := t.rising()
		if weight != 0 && s.Endless(x.Var) {
			if endless >= 0 {
				return true
			}
			endless = i
		}
		p.slack.Sub(&p.slack, p.c.Mul(p.a.SetInt64(weight), p.b.SetInt64(s.Min(x))))
	}
	if p.slack.Sign() < 0 {
		return s.Set(p.guard.Not().Atom(), guardHint)
	}
	for i, t := range p.terms {
		weight, x := t.rising()
		if weight == 0 || endless >= 0 && i != endless || !s.IsTrue(p.guard) {
			continue
		}
		p.c.QuoRem(&p.slack, p.a.SetInt64(weight), &p.b)
		p.c.Add(&p.c, p.a.SetInt64(s.Min(x)))
		if p.c.IsInt64() && !s.Set(x.AtMost(arith.Clamp(p.c.Int64())), int32(i)) {
			return false
		}
	}
	return true
}

func (p *wideSum) Explain(past kernel.Past, _ kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	if hint != guardHint {
		why = append(why, p.guard.Atom())
	}
	for i, t := range p.terms {
		if weight, x := t.rising(); int32(i) != hint && weight != 0 {
			why = append(why, x.AtLeast(past.Min(x)))
		}
	}
	return why
}

func (p *wideSum) Follows(hint int32, leader kernel.Var) kernel.Following {
	var leading, terms int64
	for i, t := range p.terms {
		if weight, x := t.rising(); x.Var == leader && int32(i) != hint && weight != 0 {
			leading, terms = weight, terms+1
		}
	}
	if hint == guardHint || terms != 1 {
		return kernel.Unrelated
	}
	pushed, _ := p.terms[hint].rising()
	return following(pushed, leading)
}

// sumDiffers enforces guard -> sum(terms) != value, once at most one term is unfixed.
type sumDiffers struct {
	kernel.Eager
	terms []Term
	value int64
	guard kernel.Lit

	rest, a, b, c big.Int
	why           []kernel.Atom
}

func (p *sumDiffers) Attach(w kernel.Watcher) {
	w.OnTrue(p.guard)
	for _, t := range p.terms {
		w.Guarded(p.guard).OnFix(t.X)
	}
}

func (p *sumDiffers) Propagate(s *kernel.Store) bool {
	free := -1
	for i, t := range p.terms {
		if t.Coef != 0 && !s.Fixed(t.X) {
			if free >= 0 || !s.IsTrue(p.guard) {
				return true
			}
			free = i
		}
	}
	p.rest.SetInt64(p.value)
	p.why = p.why[:0]
	for i, t := range p.terms {
		if i != free && t.Coef != 0 {
			p.rest.Sub(&p.rest, p.c.Mul(p.a.SetInt64(t.Coef), p.b.SetInt64(s.Min(t.X))))
			p.why = s.Now().Fixing(p.why, t.X)
		}
	}
	if free < 0 {
		return p.rest.Sign() != 0 || s.Imply(p.guard.Not().Atom(), p.why...)
	}
	p.c.QuoRem(&p.rest, p.a.SetInt64(p.terms[free].Coef), &p.b)
	p.why = append(p.why, p.guard.Atom())
	return p.b.Sign() != 0 || !p.c.IsInt64() || s.Remove(p.terms[free].X, p.c.Int64(), p.why...)
}
