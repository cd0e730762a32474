// Package linear posts linear constraints, each in the cheapest form that fits it:
// literals, clauses, difference arcs, an incremental sum, or a sum in unbounded integers.
package linear

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/commons"
)

// narrowRange bounds the magnitude of a sum that is computed in 64 bits.
const narrowRange = 1 << 60

// Term is Coef * X.
type Term struct {
	Coef int64
	X    kernel.Int
}

// Sum returns the terms of x1 + x2 + ...
func Sum(xs ...kernel.Int) []Term {
	terms := make([]Term, len(xs))
	for i, x := range xs {
		terms[i] = Term{1, x}
	}
	return terms
}

// Count returns the terms that count the true literals.
func Count(lits ...kernel.Lit) []Term {
	terms := make([]Term, len(lits))
	for i, l := range lits {
		terms[i] = Term{1, l.Int()}
	}
	return terms
}

// Negated returns the terms of the opposite sum.
func Negated(terms []Term) []Term {
	opposite := make([]Term, len(terms))
	for i, t := range terms {
		opposite[i] = Term{-t.Coef, t.X}
	}
	return opposite
}

// System posts linear constraints on one store, at its root. Each is conditional on a
// guard literal, kernel.True for none. No method keeps or changes the terms it is given.
type System struct {
	// Record, if set, receives what is posted from then on.
	Record *Record
	// Commons, if set, is where the model's posting stands in what stores share.
	Commons *commons.Cursor

	store *kernel.Store
	// Binary constraints are gathered by variable, so that one wake serves them all.
	arcs     []*arcs     // by signed variable
	unequals []*unequals // by Var.Index
	equals   []*equals

	weighted []weighted
	lits     []kernel.Lit
	premises []premise
}

// NewSystem returns the linear system of a store.
func NewSystem(s *kernel.Store) *System { return &System{store: s} }

// weighted is a positive multiple of a signed variable.
type weighted struct {
	weight int64
	v      kernel.Var
}

// form is a sum over distinct unfixed variables whose weights have no common divisor, and
// the constant that it is compared with. The constant was rounded down unless exact is set.
type form struct {
	terms    []weighted
	constant int64
	exact    bool
}

// normalize reports false if that needs more than 64 bits. The form lasts until the next call.
func (y *System) normalize(terms []Term, constant int64) (form, bool) {
	var exact arith.Exact
	list := y.weighted[:0]
	for _, t := range terms {
		if y.store.Fixed(t.X) {
			constant = exact.MulAdd(-t.Coef, y.store.Min(t.X), constant)
			continue
		}
		constant = exact.MulAdd(-t.Coef, t.X.Offset, constant)
		if v := t.X.Var; v == v.Positive() {
			list = append(list, weighted{t.Coef, v})
		} else {
			list = append(list, weighted{-t.Coef, v.Neg()})
		}
	}
	y.weighted = list
	slices.SortFunc(list, func(a, b weighted) int { return cmp.Compare(a.v, b.v) })
	merged := list[:0]
	var divisor int64
	for i := 0; i < len(list); {
		t := list[i]
		for i++; i < len(list) && list[i].v == t.v; i++ {
			t.weight = exact.MulAdd(1, list[i].weight, t.weight)
		}
		if t.weight < 0 {
			t = weighted{-t.weight, t.v.Neg()}
		}
		if t.weight != 0 {
			merged = append(merged, t)
			if divisor != 1 {
				divisor = arith.GCD(divisor, t.weight)
			}
		}
	}
	if divisor <= 1 {
		return form{merged, constant, true}, !exact.Overflowed
	}
	for i := range merged {
		merged[i].weight /= divisor
	}
	return form{merged, arith.FloorDiv(constant, divisor), constant%divisor == 0}, !exact.Overflowed
}

// isDifference reports whether f is x + y with a constant that is safe as an offset.
func (f form) isDifference() bool {
	return len(f.terms) == 2 && f.terms[0].weight == 1 && f.terms[1].weight == 1 && arith.Abs(f.constant) < kernel.MaxOffset
}

// sides returns a difference as left compared with right.
func (f form) sides() (left, right kernel.Int) {
	return f.terms[0].v.Int(), f.terms[1].v.Neg().Int().Plus(f.constant)
}

func (y *System) isNarrow(f form) bool {
	total := arith.Abs(f.constant)
	for _, t := range f.terms {
		total = arith.Add(total, arith.Mul(t.weight, max(arith.Abs(y.store.Low(t.v)), arith.Abs(y.store.Low(t.v.Neg())))))
	}
	return total < narrowRange
}

// grown returns the entry of a table that grows on demand.
func grown[T arcs | unequals | equals](table *[]*T, i int) **T {
	if i >= len(*table) {
		*table = append(*table, make([]*T, i+1)...)
	}
	return &(*table)[i]
}
