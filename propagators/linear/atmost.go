package linear

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// AtMost posts guard -> sum(terms) <= bound.
func (y *System) AtMost(terms []Term, bound int64, guard kernel.Lit) {
	if y.store.IsFalse(guard) {
		return
	}
	if f, ok := y.normalize(terms, bound); !ok || !y.postAtMost(f, guard) {
		y.store.Post(&wideSum{system: y, terms: slices.Clone(terms), bound: bound, guard: guard}, kernel.Linear)
	}
}

// AtLeast posts guard -> sum(terms) >= bound.
func (y *System) AtLeast(terms []Term, bound int64, guard kernel.Lit) {
	y.AtMost(Negated(terms), -bound, guard)
}

// Precedes posts guard -> x + gap <= z.
func (y *System) Precedes(x kernel.Int, gap int64, z kernel.Int, guard kernel.Lit) {
	y.AtMost([]Term{{1, x}, {-1, z}}, -gap, guard)
}

// AtMostLit returns the literal for sum(terms) <= bound, if that is a bound on one variable.
func (y *System) AtMostLit(terms []Term, bound int64) (kernel.Lit, bool) {
	f, ok := y.normalize(terms, bound)
	if !ok || len(f.terms) > 1 {
		return 0, false
	}
	return y.unaryAtMost(f), true
}

func (y *System) unaryAtMost(f form) kernel.Lit {
	switch {
	case len(f.terms) == 1:
		bound := f.terms[0].v.Int().AtMost(f.constant)
		y.store.AuditComparison(bound)
		return y.store.Literal(bound)
	case f.constant >= 0:
		return kernel.True
	}
	return kernel.False
}

// postAtMost reports false, and posts nothing, if f needs more than 64 bits.
func (y *System) postAtMost(f form, guard kernel.Lit) bool {
	s := y.store
	y.Record.addRow(f, guard)
	switch {
	case len(f.terms) == 1 && s.IsTrue(guard):
		s.Require(f.terms[0].v.Int().AtMost(f.constant))
	case len(f.terms) <= 1:
		s.AddClause(guard.Not(), y.unaryAtMost(f))
	case f.isDifference() && !s.IsBool(f.terms[0].v) && !s.IsBool(f.terms[1].v):
		left, right := f.sides()
		y.addDifference(left, right, guard)
	case y.isNarrow(f):
		y.postNarrow(f, guard)
	default:
		return false
	}
	return true
}

// span is how far a term can rise.
func (y *System) span(t weighted) int64 {
	return t.weight * (-y.store.Low(t.v.Neg()) - y.store.Low(t.v))
}

func (y *System) postNarrow(f form, guard kernel.Lit) {
	s := y.store
	slack, total := f.constant, int64(0)
	allBool, least, second := true, int64(narrowRange), int64(narrowRange)
	for _, t := range f.terms {
		slack -= t.weight * s.Low(t.v)
		total += y.span(t)
		allBool = allBool && s.IsBool(t.v)
		least, second = min(least, t.weight), min(second, max(least, t.weight))
	}
	excess := total - slack // by how much the sum can pass its bound
	switch {
	case excess <= 0:
	case slack < 0:
		s.AddClause(guard.Not())
	case allBool && least >= excess: // any one false literal is enough
		y.lits = append(y.lits[:0], guard.Not())
		for _, t := range f.terms {
			y.lits = append(y.lits, kernel.Lit(t.v).Not())
		}
		s.AddClause(y.lits...)
	case allBool && least+second > slack && s.IsTrue(guard): // no two literals fit
		y.lits = y.lits[:0]
		for _, t := range f.terms {
			if y.lits = append(y.lits, kernel.Lit(t.v)); t.weight > slack {
				s.AddClause(kernel.Lit(t.v).Not())
			}
		}
		y.AtMostOne(y.lits)
	case !y.splitOnBool(f, excess, guard):
		s.Post(y.newSum(f, slack, guard), kernel.Linear)
	}
}

// splitOnBool takes a Boolean out of a short sum by cases: any Boolean beside a single other
// term, which leaves clauses, or one that switches the whole constraint off (a big M).
func (y *System) splitOnBool(f form, excess int64, guard kernel.Lit) bool {
	s := y.store
	for i, t := range f.terms {
		if !s.IsBool(t.v) || len(f.terms) > 2 && (t.weight < excess || !s.IsTrue(guard)) {
			continue
		}
		rest := make([]Term, 0, len(f.terms)-1)
		for _, other := range slices.Delete(f.terms, i, i+1) {
			rest = append(rest, Term{other.weight, other.v.Int()})
		}
		whenFalse := f.constant - t.weight*s.Low(t.v)
		if len(rest) > 1 {
			y.AtMost(rest, whenFalse-t.weight, kernel.Lit(t.v))
			return true
		}
		whenTrue, _ := y.AtMostLit(rest, whenFalse-t.weight)
		s.AddClause(guard.Not(), kernel.Lit(t.v).Not(), whenTrue)
		y.Record.addSwitch(kernel.Lit(t.v), whenTrue, s.Size(rest[0].X))
		y.AtMost(rest, whenFalse, guard)
		return true
	}
	return false
}
