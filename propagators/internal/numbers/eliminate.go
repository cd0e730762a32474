package numbers

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/internal/backoff"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// elimination is Gauss-Jordan elimination during search, after Han and Jiang, "When Boolean
// satisfiability meets Gaussian elimination in a simplex way" (2012). It keeps the basic column of each
// equation unfixed while it can, so for a prime it finds all that the equations imply of single
// variables. Any basis is as good as another, so backtracking undoes nothing.
type elimination struct {
	matrix
	xs []kernel.Int
	// open has the unfixed columns, and odd the fixed ones with an odd value.
	open, odd bitset
	// reasons has, by column, the support of the equation that fixed it. Only Booleans are explained so late.
	reasons []bitset
	why     []kernel.Atom
	pacer   backoff.Pacer
}

func postElimination(b *post.Binder, y *system) {
	if y.contradictory {
		b.Store.AddClause()
		return
	}
	n := len(y.vars)
	p := &elimination{matrix: y.clone(), open: newBitset(n), odd: newBitset(n), reasons: make([]bitset, n)}
	for column, v := range y.vars {
		p.xs = append(p.xs, b.Var(v))
		if b.Store.IsBool(p.xs[column].Var) {
			p.reasons[column] = newBitset(n)
		}
	}
	b.Store.Post(p, kernel.Slow)
}

func (p *elimination) Attach(w kernel.Watcher) {
	for _, x := range p.xs {
		w.OnBounds(x)
	}
}

func (p *elimination) Propagate(s *kernel.Store) bool { return p.pacer.Run(s, p.run) }

func (p *elimination) run(s *kernel.Store) bool {
	for column, x := range p.xs {
		p.open.put(column, !s.Fixed(x))
		p.odd.put(column, s.Fixed(x) && s.Min(x)&1 != 0)
	}
	for i := range p.equations {
		if e := &p.equations[i]; e.basic == noColumn || !p.open.has(e.basic) {
			p.rebase(e, p.open)
		}
	}
	s.Ticks += p.ticks + int64(len(p.xs)>>1+len(p.equations)*(1+len(p.open)>>3))
	p.ticks = 0
	for i := range p.equations {
		if e := &p.equations[i]; e.support.countAnd(p.open, 2) < 2 && !p.settle(s, e) {
			return false
		}
	}
	return true
}

// settle enforces an equation that has at most one open column.
func (p *elimination) settle(s *kernel.Store, e *equation) bool {
	column, coef := noColumn, int64(0)
	for column = range e.support.and(p.open) {
		coef = e.coef(column)
	}
	rest, divisor := p.rest(s, e), arith.GCD(coef, p.modulus)
	if rest%divisor != 0 {
		return s.Fail(p.fixings(s.Now(), e.support, column, p.why[:0])...)
	}
	if column == noColumn {
		return true
	}
	stride := p.modulus / divisor
	residue := rest / divisor * arith.Inverse(coef/divisor, stride) % stride
	return p.roundUp(s, e, column, p.xs[column], residue, stride) && p.roundUp(s, e, column, p.xs[column].Neg(), -residue, stride)
}

// rest returns the constant less the fixed terms.
func (p *elimination) rest(s *kernel.Store, e *equation) int64 {
	if e.coefs == nil {
		return (e.constant + int64(e.support.countAnd(p.odd, math.MaxInt))) & 1
	}
	rest := e.constant
	for column := range e.support.and(e.support) {
		s.Ticks++
		if !p.open.has(column) {
			rest = (rest - s.Min(p.xs[column])%p.modulus*e.coef(column)) % p.modulus
		}
	}
	return arith.Mod(rest, p.modulus)
}

// roundUp lifts the lower bound of a column, or of its negation, to a residue.
func (p *elimination) roundUp(s *kernel.Store, e *equation, column int, x kernel.Int, residue, stride int64) bool {
	low := s.Min(x)
	next := low + arith.Mod(residue-low%stride, stride)
	switch {
	case next == low || s.Endless(x.Var):
		return true
	case p.reasons[column] != nil && !s.Fixed(x) && next == s.Max(x):
		copy(p.reasons[column], e.support)
		return s.Set(x.AtLeast(next), int32(column))
	}
	p.why = p.fixings(s.Now(), e.support, column, append(p.why[:0], x.AtLeast(max(next-stride+1, s.RootMin(x)))))
	s.Ticks += int64(len(p.why))
	return s.Imply(x.AtLeast(next), p.why...)
}

func (p *elimination) fixings(past kernel.Past, support bitset, except int, why []kernel.Atom) []kernel.Atom {
	for column := range support.and(support) {
		if column != except {
			why = past.Fixing(why, p.xs[column])
		}
	}
	return why
}

func (p *elimination) Explain(past kernel.Past, _ kernel.Atom, column int32, why []kernel.Atom) []kernel.Atom {
	return p.fixings(past, p.reasons[column], int(column), why)
}
