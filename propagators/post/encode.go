package post

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

// Within requires lo <= x <= hi.
func (b *Binder) Within(x kernel.Int, lo, hi int64) {
	b.Store.Require(x.AtLeast(lo))
	b.Store.Require(x.AtMost(hi))
}

// And returns a literal that is true exactly when all the given ones are.
func (b *Binder) And(lits ...kernel.Lit) kernel.Lit {
	s := b.Store
	open := slices.DeleteFunc(slices.Clone(lits), s.IsTrue)
	switch {
	case slices.ContainsFunc(open, s.IsFalse):
		return kernel.False
	case len(open) == 0:
		return kernel.True
	case len(open) == 1:
		return open[0]
	}
	all := s.NewBool()
	for i, l := range open {
		s.AddClause(all.Not(), l)
		open[i] = l.Not()
	}
	s.AddClause(append(open, all)...)
	return all
}

// Choice is one of several cases, with the value that a variable has in it.
type Choice struct {
	When  kernel.Lit
	Value int64
}

// Choose posts that x has the value of the true choice, given that one is true.
// It is domain consistent, by two kinds of clause, and reorders the choices.
func (b *Binder) Choose(x kernel.Int, choices []Choice) {
	s := b.Store
	slices.SortFunc(choices, func(a, b Choice) int { return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.When, b.When)) })
	if len(choices) == 0 {
		s.AddClause()
		return
	}
	b.Within(x, choices[0].Value, choices[len(choices)-1].Value)
	var support []kernel.Lit
	for i, c := range choices {
		is := s.Equals(x, c.Value)
		s.AddClause(c.When.Not(), is)
		support = append(support, c.When)
		if i+1 < len(choices) && choices[i+1].Value == c.Value {
			continue
		}
		s.AddClause(append(support, is.Not())...)
		support = support[:0]
		if i+1 < len(choices) {
			b.Exclude(x, c.Value+1, choices[i+1].Value-1, kernel.True)
		}
	}
}

// Function posts y = f(x) over the domain of x, which must be small enough to list.
// x loses the values at which f reports false.
func (b *Binder) Function(x, y kernel.Int, f func(int64) (int64, bool)) {
	s := b.Store
	var choices []Choice
	for _, v := range s.Values(nil, x) {
		if image, defined := f(v); defined && s.Contains(y, image) {
			choices = append(choices, Choice{s.Equals(x, v), image})
		} else {
			b.Exclude(x, v, v, kernel.True)
		}
	}
	b.Choose(y, choices)
}

// Confine posts guard -> x in set.
func (b *Binder) Confine(x kernel.Int, set model.IntSet, guard kernel.Lit) {
	lo := int64(-arith.Huge)
	for _, r := range set {
		b.Exclude(x, lo, r.Min-1, guard)
		lo = arith.Add(r.Max, 1)
	}
	b.Exclude(x, lo, arith.Huge, guard)
}

// Exclude posts guard -> x is not in lo..hi.
func (b *Binder) Exclude(x kernel.Int, lo, hi int64, guard kernel.Lit) {
	s := b.Store
	lo, hi = max(lo, s.Min(x)), min(hi, s.Max(x))
	if lo > hi {
		return
	}
	first, last := s.Next(x, lo-1), -s.Next(x.Neg(), -hi-1)
	switch {
	case first > last:
	case !s.IsTrue(guard) && first == last, first > s.Min(x) && last < s.Max(x) && last-first < shortGap:
		for v := first; v <= last; v++ {
			s.AddClause(guard.Not(), s.Equals(x, v).Not())
		}
	default:
		s.AddClause(guard.Not(), s.Literal(x.AtMost(first-1)), s.Literal(x.AtLeast(last+1)))
	}
}

// shortGap is the widest inner range that is excluded value by value, which shows in the domain at once.
const shortGap = 64
