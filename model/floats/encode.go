package floats

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// A choice among up to shortChoice constants has a row for each, beside the one for all.
const shortChoice = 4

// encoder writes every disjunction as Booleans that enforce rows.
type encoder struct {
	*System
	rows []model.Row
}

// encode gives each float a variable for its code, and adds the model.Reals.
func (s *System) encode() *model.Floats {
	e := encoder{System: s}
	for j := range s.columns {
		if c := &s.columns[j]; !c.Integer {
			c.X = s.newVariable(codesOf(c.Range))
		}
	}
	for _, sum := range s.sums {
		e.enforce(sum.Row)
		if sum.reified {
			e.enforce(negation(sum.Row))
		}
	}
	for _, c := range s.choices {
		e.choose(c)
	}
	hints := s.hintIntegers(func(j int32) fraction {
		return fraction{x: s.columns[j].X, denominator: arith.Bit(s.columns[j].Integer)}
	})
	s.require(&model.Reals{Columns: s.columns, Rows: e.rows, Functions: s.functions, Objective: s.Objective, Splits: s.Splits, Hints: hints, Resets: s.Resets})
	floats := &model.Floats{Continuous: true, Fill: func(values model.Assignment, point []float64) float64 {
		return s.fill(values, func(column int32) float64 { return point[column] })
	}}
	if s.Objective != model.NoColumn {
		s.model.Objective = model.ObjectiveOf(s.columns[s.Objective].X)
		floats.Objective = s.readBound
	}
	return floats
}

func (s *System) readBound(bound int64) float64 {
	switch {
	case s.columns[s.Objective].Integer:
		return float64(bound)
	case s.model.Goal == model.Maximize:
		return interval.Floor(bound + 1)
	}
	return interval.Floor(bound)
}

func codesOf(within interval.Interval) model.IntSet {
	if within.IsEmpty() {
		return nil
	}
	return model.Span(within.Codes())
}

func (s *System) newVariable(domain model.IntSet) model.Int {
	return s.model.AddVariable(model.Variable{Domain: domain, Introduced: true}).Int()
}

func (e *encoder) enforce(row model.Row) {
	switch {
	case row.Enforcer == model.False:
	case row.Sense == model.Apart:
		sides := e.oneOf(2, row.Enforcer)
		e.enforce(model.Row{Terms: row.Terms, Constant: row.Constant, Sense: model.Below, Enforcer: sides[0]})
		e.enforce(model.Row{Terms: negated(row.Terms), Constant: -row.Constant, Sense: model.Below, Enforcer: sides[1]})
	default:
		e.rows = append(e.rows, row)
	}
}

// oneOf returns literals of which one is true if the condition is, and none otherwise.
func (s *System) oneOf(count int, condition model.Lit) []model.Lit {
	lits := make([]model.Lit, count)
	total := &model.Linear{Comparison: model.Equal}
	for i := range lits {
		lits[i] = s.newVariable(model.Binary).Lit()
		total.Add(1, lits[i].Int())
	}
	total.Add(-1, condition.Int())
	s.require(total)
	return lits
}

func (e *encoder) choose(c choice) {
	chosen := e.oneOf(len(c.items), model.True)
	constant := c.indexed && !slices.ContainsFunc(c.items, func(item model.RealTerm) bool { return !e.columns[item.Column].Range.IsPoint() })
	for i, item := range c.items {
		excess := merged([]model.RealTerm{item, {Coef: -c.result.Coef, Column: c.result.Column}})
		if c.indexed {
			if !constant || len(c.items) <= shortChoice {
				e.enforce(model.Row{Terms: excess, Sense: model.Exactly, Enforcer: chosen[i]})
			}
			here := &model.Member{X: c.index, Set: model.SetOf(int64(i + 1))}
			e.model.Constraints = append(e.model.Constraints, model.Constraint{Relation: here, Enforcer: chosen[i], Reified: true})
		} else {
			e.enforce(model.Row{Terms: excess})
			e.enforce(model.Row{Terms: negated(excess), Enforcer: chosen[i]})
		}
	}
	if constant {
		e.weigh(c, chosen)
	}
}

// weigh states a choice among constants as one equation, which is its convex hull.
func (e *encoder) weigh(c choice, chosen []model.Lit) {
	terms := []model.RealTerm{{Coef: -1, Column: c.result.Column}}
	for i, item := range c.items {
		weight := e.addColumn(interval.Interval{Min: 0, Max: 1})
		e.Convert(chosen[i].Int(), weight)
		terms = append(terms, model.RealTerm{Coef: e.columns[item.Column].Range.Min, Column: weight})
	}
	e.enforce(model.Row{Terms: merged(terms), Sense: model.Exactly})
}

// negation returns the row that the complement of the enforcer implies.
func negation(row model.Row) model.Row {
	opposites := [...]model.Sense{model.NoMore: model.Below, model.Below: model.NoMore, model.Exactly: model.Apart, model.Apart: model.Exactly}
	return model.Row{Terms: negated(row.Terms), Constant: -row.Constant, Sense: opposites[row.Sense], Enforcer: row.Enforcer.Not()}
}

func negated(terms []model.RealTerm) []model.RealTerm {
	opposite := make([]model.RealTerm, len(terms))
	for i, t := range terms {
		opposite[i] = model.RealTerm{Coef: -t.Coef, Column: t.Column}
	}
	return opposite
}

// merged leaves, in place, one term for each column that counts.
func merged(terms []model.RealTerm) []model.RealTerm {
	slices.SortStableFunc(terms, func(a, b model.RealTerm) int { return cmp.Compare(a.Column, b.Column) })
	kept := terms[:0]
	for _, t := range terms {
		if last := len(kept) - 1; last >= 0 && kept[last].Column == t.Column {
			kept[last].Coef = addDecimals(kept[last].Coef, t.Coef)
		} else {
			kept = append(kept, t)
		}
	}
	return slices.DeleteFunc(kept, func(t model.RealTerm) bool { return t.Coef == 0 })
}
