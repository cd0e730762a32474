// Package floats adds float variables to a model built in Go: start with Extend.
//
// It also holds the System, which puts the floats of any problem into its typed model: as integers
// if scaling allows that, and else as one model.Reals. That may change in any release.
package floats

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// System gathers the floats of a model under construction, and the constraints on them.
type System struct {
	// Objective is the column to optimise, or model.NoColumn.
	Objective int32
	Splits    []model.Split
	Hints     []model.Hint
	Resets    []model.Reset

	model     *model.Model
	columns   []model.Column
	slots     []slot
	constants map[float64]int32
	sums      []sum
	choices   []choice
	functions []model.RealFunction
}

// slot is the variable that carries a column's value in a solution.
type slot struct {
	variable model.Var
	column   int32
}

// sum is a row that may be Apart, and whose enforcer may be true whenever it holds.
type sum struct {
	model.Row
	reified bool
}

// choice says that the result is one of the items: that at an index from 1, or else the greatest.
type choice struct {
	items   []model.RealTerm // each with a coefficient of 1 or -1
	result  model.RealTerm
	index   model.Int
	indexed bool
}

// New returns a system without floats.
func New(m *model.Model) *System {
	return &System{Objective: model.NoColumn, model: m, constants: map[float64]int32{}}
}

func (s *System) addColumn(within interval.Interval) int32 {
	s.columns = append(s.columns, model.Column{Range: within})
	return int32(len(s.columns) - 1)
}

// Variable returns a new column, whose value a solution will have in a variable that is otherwise unused.
func (s *System) Variable(v model.Var, within interval.Interval) int32 {
	column := s.addColumn(within)
	s.slots = append(s.slots, slot{v, column})
	return column
}

// Constant returns a column that has one value.
func (s *System) Constant(value float64) int32 {
	if _, known := s.constants[value]; !known {
		s.constants[value] = s.addColumn(interval.Point(value))
	}
	return s.constants[value]
}

// Show makes a column one of those in which solutions differ.
func (s *System) Show(column int32) { s.columns[column].Shown = true }

// Convert makes a column equal to an integer.
func (s *System) Convert(x model.Int, column int32) {
	c := &s.columns[column]
	if c.Integer {
		same := &model.Linear{Comparison: model.Equal}
		same.Add(1, x)
		same.Add(-1, c.X)
		s.require(same)
		return
	}
	c.X = x
	c.Integer = true
	if within := integersIn(c.Range, 1); x.IsConstant() || !within.Covers(s.model.Domain(x.Var)) {
		s.require(&model.Member{X: x, Set: within})
	}
}

// Compare makes a literal imply a row, and if reified follow from it too. Columns may repeat.
func (s *System) Compare(row model.Row, reified bool) {
	row.Terms = merged(row.Terms)
	if !s.narrow(row) {
		s.sums = append(s.sums, sum{row, reified && row.Enforcer != model.True})
	}
}

// narrow takes a row that is only a bound into the column's range, and reports whether it has.
func (s *System) narrow(row model.Row) bool {
	if row.Enforcer != model.True || row.Sense != model.NoMore || len(row.Terms) != 1 || math.Abs(row.Terms[0].Coef) != 1 {
		return false
	}
	c, within := &s.columns[row.Terms[0].Column], interval.Interval{Min: math.Inf(-1), Max: row.Constant}
	if row.Terms[0].Coef < 0 {
		within = within.Neg()
	}
	if c.Integer || c.Range.Meet(within).IsEmpty() {
		return false
	}
	c.Range = c.Range.Meet(within)
	return true
}

// Maximum makes the result the greatest of the items, or with a sign of -1 the least.
func (s *System) Maximum(sign float64, result int32, items ...int32) {
	s.choices = append(s.choices, choice{items: signed(sign, items), result: model.RealTerm{Coef: sign, Column: result}})
}

// Absolute makes the result the magnitude of x.
func (s *System) Absolute(x, result int32) {
	items := []model.RealTerm{{Coef: 1, Column: x}, {Coef: -1, Column: x}}
	s.choices = append(s.choices, choice{items: items, result: model.RealTerm{Coef: 1, Column: result}})
}

// Element makes the result the item at an index, counted from 1.
func (s *System) Element(index model.Int, items []int32, result int32) {
	s.choices = append(s.choices, choice{signed(1, items), model.RealTerm{Coef: 1, Column: result}, index, true})
}

// Apply makes the result a function of x and y. For a function of one argument, y is x.
func (s *System) Apply(f *interval.Function, x, y, result int32) {
	first, second := s.columns[x].Range, s.columns[y].Range
	switch {
	case f == interval.Product && first.IsPoint():
		s.proportion(first.Min, y, result)
	case f == interval.Product && second.IsPoint():
		s.proportion(second.Min, x, result)
	case f == interval.Quotient && second.IsPoint() && second.Min != 0:
		s.proportion(second.Min, result, x)
	case f == interval.Quotient && x == y:
		s.proportion(1, s.Constant(1), result)
		s.Compare(model.Row{Terms: signed(1, []int32{x}), Sense: model.Apart}, false)
	case f == interval.Product && x == y:
		s.Apply(interval.Power, x, s.Constant(2), result)
	default:
		s.functions = append(s.functions, model.RealFunction{Function: f, X: x, Y: y, Result: result})
	}
}

func (s *System) proportion(factor float64, x, product int32) {
	s.Compare(model.Row{Terms: []model.RealTerm{{Coef: factor, Column: x}, {Coef: -1, Column: product}}, Sense: model.Exactly}, false)
}

// Finish adds all to the model, with the objective if that is a column.
func (s *System) Finish(tolerance float64) *model.Floats {
	var floats *model.Floats
	// A restart may set a float to a value that no scale has.
	if len(s.Resets) == 0 {
		floats = s.scaleWithin(tolerance)
	}
	if floats == nil {
		floats = s.encode()
	}
	floats.Tolerance = tolerance
	return floats
}

// hintIntegers turns the hints for columns that are fractions into a step of the search, and returns the others.
func (s *System) hintIntegers(fractionOf func(column int32) fraction) (others []model.Hint) {
	step := model.Step{IsHint: true}
	for _, hint := range s.Hints {
		f := fractionOf(hint.Column)
		switch numerator := math.Round(hint.Value * float64(f.denominator)); {
		case f.denominator == 0:
			others = append(others, hint)
		case math.Abs(numerator) <= largestInteger:
			step.Vars = append(step.Vars, f.x)
			step.Hints = append(step.Hints, int64(numerator))
		}
	}
	if len(step.Vars) > 0 {
		s.model.Search.Steps = append([]model.Step{step}, s.model.Search.Steps...)
	}
	return others
}

func (s *System) require(r model.Relation) {
	s.model.Constraints = append(s.model.Constraints, model.Constraint{Relation: r})
}

func (s *System) fill(values model.Assignment, value func(column int32) float64) (objective float64) {
	if s.Objective != model.NoColumn {
		objective = value(s.Objective) + 0
	}
	for _, slot := range s.slots {
		// Adding zero takes the sign off a zero.
		values[slot.variable] = int64(math.Float64bits(value(slot.column) + 0))
	}
	return objective
}

func signed(sign float64, columns []int32) []model.RealTerm {
	terms := make([]model.RealTerm, len(columns))
	for i, column := range columns {
		terms[i] = model.RealTerm{Coef: sign, Column: column}
	}
	return terms
}

// Confine keeps a column in one of several ranges, which its own range must cover.
func (s *System) Confine(column int32, ranges []interval.Interval) {
	if !slices.ContainsFunc(ranges, func(r interval.Interval) bool { return !r.IsPoint() }) {
		items := make([]int32, len(ranges))
		for i, r := range ranges {
			items[i] = s.Constant(r.Min)
		}
		s.Element(s.newVariable(model.Span(1, int64(len(items)))), items, column)
		return
	}
	for i, inside := range s.oneOf(len(ranges), model.True) {
		for _, side := range [...]struct{ sign, limit float64 }{{1, ranges[i].Max}, {-1, -ranges[i].Min}} {
			if !math.IsInf(side.limit, 0) {
				s.Compare(model.Row{Terms: signed(side.sign, []int32{column}), Constant: side.limit, Enforcer: inside}, false)
			}
		}
	}
}
