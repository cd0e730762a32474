package flips

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

const (
	// maxReach bounds a sum, so that a float holds it exactly.
	maxReach = 1 << 50
	// maxGrowth bounds the terms that are written out, as a multiple of the model's.
	maxGrowth = 8
)

// sum is a linear expression in 0/1 variables, each of which it has once.
type sum struct {
	terms    []model.Term
	constant int64
}

func (s sum) at(values model.Assignment) int64 {
	total := s.constant
	for _, t := range s.terms {
		total += t.Coef * values[t.Var]
	}
	return total
}

func (s sum) most() int64 {
	most := s.constant
	for _, t := range s.terms {
		most += max(t.Coef, 0)
	}
	return most
}

// program is a model as inequalities in its 0/1 variables.
type program struct {
	// No row may be above 0.
	rows []sum
	cost sum
	// totals spells out the other variables.
	totals map[model.Var]sum
}

type reader struct {
	*program
	m *structure.Structure
	// room is how many more terms may be written. It is negative once the model is known not to suit.
	room int64
	// open marks the totals whose spelling has begun. One that is met again lies on a cycle.
	open map[model.Var]bool
}

// Suits reports whether a model may be a 0/1 program: its constraints are sums, and equations define its wider variables.
func Suits(m *structure.Structure) bool {
	var sums model.LinearReader
	for i := range m.Constraints {
		c := &m.Constraints[i]
		l := sums.Read(c.Relation)
		if l == nil || l.Comparison == model.Unequal || l.Comparison == model.Equal && c.Reified {
			return false
		}
	}
	for v := range model.Var(len(m.Variables)) {
		if isTotal(m, v) && definitionOf(m, v) == nil {
			return false
		}
	}
	return true
}

func isTotal(m *structure.Structure, v model.Var) bool {
	return m.SizeOf(v.Int()) > 1 && !m.Domain(v).IsBinary()
}

func definitionOf(m *structure.Structure, v model.Var) *model.Linear {
	at := m.Definitions()[v]
	if at == structure.None {
		return nil
	}
	if l := m.Constraints[at].PlainSum(); l != nil && l.Comparison == model.Equal {
		return l
	}
	return nil
}

// read takes a model that Suits. It returns nil if the program would be too long, or its numbers too large.
func read(m *structure.Structure) *program {
	r := &reader{program: &program{totals: map[model.Var]sum{}}, m: m, open: map[model.Var]bool{}}
	r.room = maxGrowth * (m.Items() + int64(len(m.Variables)))
	var sums model.LinearReader
	for i := 0; i < len(m.Constraints) && r.room >= 0; i++ {
		c := &m.Constraints[i]
		r.addConstraint(c, sums.Read(c.Relation))
	}
	for v := range model.Var(len(m.Variables)) {
		if isTotal(m, v) && r.room >= 0 {
			r.addBounds(v)
		}
	}
	cost := m.Cost()
	r.cost = r.spell([]model.Term{{Coef: cost.Scale, Var: cost.Var}}, cost.Offset)
	if r.room < 0 {
		return nil
	}
	return r.program
}

func (r *reader) addConstraint(c *model.Constraint, l *model.Linear) {
	excess := r.spell(l.Terms, -l.Constant)
	r.addRow(excess, c.Enforcer)
	if l.Comparison == model.Equal {
		r.addRow(negated(excess, 0), c.Enforcer)
	}
	if c.Reified {
		r.addRow(negated(excess, 1), c.Enforcer.Not())
	}
}

func (r *reader) addBounds(v model.Var) {
	total, domain := r.total(v), r.m.Domain(v)
	r.addRow(sum{total.terms, arith.Add(total.constant, -domain.Max())}, model.True)
	r.addRow(negated(total, domain.Min()), model.True)
}

// negated returns plus - s.
func negated(s sum, plus int64) sum {
	terms := slices.Clone(s.terms)
	for i := range terms {
		terms[i].Coef = -terms[i].Coef
	}
	return sum{terms, arith.Add(plus, -s.constant)}
}

// addRow keeps a sum at or below 0 while a literal is true.
func (r *reader) addRow(excess sum, enforcer model.Lit) {
	most := excess.most()
	if most <= 0 {
		return
	}
	lapse := enforcer.Not().Int()
	relief := model.Term{Coef: -most * lapse.Scale, Var: lapse.Var}
	r.rows = append(r.rows, r.spell(append(slices.Clip(excess.terms), relief), excess.constant-most*lapse.Offset))
}

// spell writes a sum of any variables as one of the 0/1 variables.
func (r *reader) spell(terms []model.Term, constant int64) sum {
	s := sum{constant: constant}
	for _, t := range terms {
		part := sum{terms: []model.Term{{Coef: 1, Var: t.Var}}}
		if isTotal(r.m, t.Var) {
			part = r.total(t.Var)
		} else if domain := r.m.Domain(t.Var); domain.Size() == 1 {
			part = sum{constant: domain.Min()}
		}
		r.room -= int64(len(part.terms))
		if r.room < 0 {
			return sum{}
		}
		s.constant = arith.Add(s.constant, arith.Mul(t.Coef, part.constant))
		for _, inner := range part.terms {
			s.terms = append(s.terms, model.Term{Coef: arith.Mul(t.Coef, inner.Coef), Var: inner.Var})
		}
		if arith.Abs(s.constant) > maxReach {
			r.room = -1
		}
	}
	return r.merged(s)
}

func (r *reader) merged(s sum) sum {
	reach := arith.Abs(s.constant)
	for _, t := range s.terms {
		reach = arith.Add(reach, arith.Abs(t.Coef))
	}
	if reach > maxReach {
		r.room = -1
		return sum{}
	}
	s.terms, _ = model.MergeTerms(s.terms) // they fit, as the reach does
	return s
}

// total spells a variable by its definition, which must have it once, with a coefficient of 1 or -1.
func (r *reader) total(v model.Var) sum {
	if s, known := r.totals[v]; known {
		return s
	}
	definition := definitionOf(r.m, v)
	at := slices.IndexFunc(definition.Terms, func(t model.Term) bool { return t.Var == v })
	if at < 0 || arith.Abs(definition.Terms[at].Coef) != 1 || r.open[v] {
		r.room = -1
		return sum{}
	}
	r.open[v] = true
	s := r.spell(slices.Concat(definition.Terms[:at], definition.Terms[at+1:]), -definition.Constant)
	if definition.Terms[at].Coef == 1 {
		s = negated(s, 0)
	}
	r.totals[v] = s
	return s
}
