package model

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
)

// Comparison is how a sum compares with its constant.
type Comparison uint8

// The comparisons.
const (
	AtMost Comparison = iota
	Equal
	Unequal
)

// Distance returns how far a sum that is so much above its constant is from the comparison.
func (c Comparison) Distance(excess int64) int64 {
	switch c {
	case AtMost:
		return max(excess, 0)
	case Equal:
		return arith.Abs(excess)
	}
	return arith.Bit(excess == 0)
}

// Linear compares the sum of its terms with a constant. A variable may be in several terms.
type Linear struct {
	Terms      []Term
	Constant   int64
	Comparison Comparison
}

// Add moves coef * x into a sum under construction. It reports false, and changes nothing,
// if a coefficient or the constant would pass MaxInt.
func (l *Linear) Add(coef int64, x Int) bool {
	scaled, constant := coef, l.Constant
	if x.Scale != 1 || x.Offset != 0 {
		var exact arith.Exact
		scaled = exact.MulAdd(coef, x.Scale, 0)
		constant = exact.MulAdd(-coef, x.Offset, constant)
		if exact.Overflowed || max(arith.Abs(scaled), arith.Abs(constant)) > MaxInt {
			return false
		}
	}
	l.Constant = constant
	if scaled != 0 {
		l.Terms = append(l.Terms, Term{scaled, x.Var})
	}
	return true
}

// MergeTerms returns one term for each variable that does not cancel, in their order, and overwrites all.
// It reports false if a coefficient passes MaxInt on the way.
func MergeTerms(all []Term) (terms []Term, fits bool) {
	slices.SortFunc(all, func(a, b Term) int { return cmp.Compare(a.Var, b.Var) })
	terms, fits = all[:0], true
	for _, t := range all {
		if last := len(terms) - 1; last >= 0 && terms[last].Var == t.Var {
			terms[last].Coef = arith.Add(terms[last].Coef, t.Coef)
			fits = fits && arith.Abs(terms[last].Coef) <= MaxInt
		} else {
			terms = append(terms, t)
		}
	}
	return slices.DeleteFunc(terms, func(t Term) bool { return t.Coef == 0 }), fits
}

// Map implements Relation.
func (l *Linear) Map(m Mapper) Relation { return m.Linear(l) }

// Negation implements Conditional.
func (l *Linear) Negation() Conditional {
	switch l.Comparison {
	case Equal:
		return &Linear{l.Terms, l.Constant, Unequal}
	case Unequal:
		return &Linear{l.Terms, l.Constant, Equal}
	}
	above := &Linear{make([]Term, len(l.Terms)), -l.Constant - 1, AtMost}
	for i, t := range l.Terms {
		above.Terms[i] = Term{-t.Coef, t.Var}
	}
	return above
}

// Clause holds if one of its literals is true.
type Clause struct{ Lits []Lit }

// Map implements Relation.
func (c *Clause) Map(m Mapper) Relation { return &Clause{m.Lits(c.Lits)} }

// Negation implements Conditional.
func (c *Clause) Negation() Conditional { return &Conjunction{complements(c.Lits)} }

// Conjunction holds if all of its literals are true.
type Conjunction struct{ Lits []Lit }

// Map implements Relation.
func (c *Conjunction) Map(m Mapper) Relation { return &Conjunction{m.Lits(c.Lits)} }

// Negation implements Conditional.
func (c *Conjunction) Negation() Conditional { return &Clause{complements(c.Lits)} }

func complements(lits []Lit) []Lit {
	opposite := make([]Lit, len(lits))
	for i, l := range lits {
		opposite[i] = l.Not()
	}
	return opposite
}

// Parity holds if an odd number of its literals are true, or with Even an even number.
type Parity struct {
	Lits []Lit
	Even bool
}

// Map implements Relation.
func (p *Parity) Map(m Mapper) Relation { return &Parity{m.Lits(p.Lits), p.Even} }

// Negation implements Conditional.
func (p *Parity) Negation() Conditional { return &Parity{p.Lits, !p.Even} }

// Member holds if X is in Set, or with Outside if it is not.
type Member struct {
	X       Int
	Set     IntSet
	Outside bool
}

// Map implements Relation.
func (r *Member) Map(m Mapper) Relation { return &Member{m.Int(r.X), r.Set, r.Outside} }

// Negation implements Conditional.
func (r *Member) Negation() Conditional { return &Member{r.X, r.Set, !r.Outside} }

// LinearReader reads relations as sums. Its zero value is ready.
type LinearReader struct{ sum Linear }

// Read returns nil for a relation that is no sum. The result lasts until the next call, and must not be changed.
func (reader *LinearReader) Read(relation Relation) *Linear {
	switch r := relation.(type) {
	case *Linear:
		return r
	case *Clause:
		return reader.atLeast(1, r.Lits)
	case *Conjunction:
		return reader.atLeast(len(r.Lits), r.Lits)
	}
	return nil
}

func (reader *LinearReader) atLeast(count int, lits []Lit) *Linear {
	reader.sum = Linear{reader.sum.Terms[:0], -int64(count), AtMost}
	for _, l := range lits {
		reader.sum.Add(-1, l.Int())
	}
	return &reader.sum
}
