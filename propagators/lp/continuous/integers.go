package continuous

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// The integer constraints may add so many entries for each of the floats', and spareEntries more.
const entriesPerEntry, spareEntries = 10, 20_000

// addIntegerRows takes the model's sums and its Boolean definitions, as far as they do not swamp the rest.
// A mixed-integer program has no rest.
func (b *builder) addIntegerRows() {
	var reader model.LinearReader
	most := entriesPerEntry*b.entries + spareEntries
	if b.isProgram() {
		most = math.MaxInt
	}
	for i := range b.binder.Model.Constraints {
		c := &b.binder.Model.Constraints[i]
		l := reader.Read(c.Relation)
		switch {
		case l == nil || l.Comparison == model.Unequal || b.entries+len(l.Terms) > most:
			b.Whole = b.Whole && c.Relation == model.Relation(b.system)
		case c.IsPlain():
			b.addSum(l)
		default:
			b.Whole = false
			b.addDefinition(c)
		}
	}
}

// isProgram reports whether the integers have nothing but plain sums and clauses.
func (b *builder) isProgram() bool {
	var reader model.LinearReader
	return !slices.ContainsFunc(b.binder.Model.Constraints, func(c model.Constraint) bool {
		return c.Relation != model.Relation(b.system) && (!c.IsPlain() || reader.Read(c.Relation) == nil)
	})
}

func (b *builder) addSum(l *model.Linear) {
	entries := make([]entry, 0, len(l.Terms))
	for _, t := range l.Terms {
		if t.Coef != 0 {
			entries = append(entries, entry{Index: b.integer(t.Var), Value: float64(t.Coef)})
		}
	}
	within := interval.Point(float64(l.Constant))
	if l.Comparison == model.AtMost {
		within = atMost(within.Max)
	}
	b.addRow(entries, within)
}

// addDefinition writes a conditional conjunction or clause as plain clauses.
func (b *builder) addDefinition(c *model.Constraint) {
	switch r := c.Relation.(type) {
	case *model.Conjunction:
		b.addConjunction(c.Enforcer, r.Lits, true, c.Reified)
	case *model.Clause:
		b.addConjunction(c.Enforcer.Not(), complements(r.Lits), c.Reified, true)
	}
}

// addConjunction makes it necessary for the result, or sufficient, or both, that all literals are true.
func (b *builder) addConjunction(result model.Lit, lits []model.Lit, necessary, sufficient bool) {
	if sufficient {
		b.addClause(append(complements(lits), result)...)
	}
	for i := 0; necessary && i < len(lits); i++ {
		b.addClause(result.Not(), lits[i])
	}
}

func (b *builder) addClause(lits ...model.Lit) {
	var reader model.LinearReader
	b.addSum(reader.Read(&model.Clause{Lits: lits}))
}

func complements(lits []model.Lit) []model.Lit {
	negated := make([]model.Lit, len(lits))
	for i, l := range lits {
		negated[i] = l.Not()
	}
	return negated
}
