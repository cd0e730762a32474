package floats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// Builder adds floats to the model of a model.Builder. Give the solver this one.
// It keeps its first mistake for the solver to return.
type Builder struct {
	integers  *model.Builder
	variables []variable // by column
	parts     []part
	goal      model.Goal
	objective int32
	err       error
}

// variable is a float, with the integer variable whose place in a solution carries its bits.
type variable struct {
	carrier model.Expr
	slot    model.Var
	within  interval.Interval
	own     bool
}

// part is a constraint: how it enters a system, and whether a solution keeps it.
type part struct {
	add   func(*System)
	holds func(solution) bool
}

type solution struct {
	integers  model.Assignment
	point     []float64
	tolerance float64
}

func (s solution) near(value float64, column int32) bool {
	return math.Abs(value-s.point[column]) <= model.Allowance(s.tolerance, math.Abs(s.point[column]))
}

// Extend returns a builder of floats for a model. Both builders stay in use.
func Extend(integers *model.Builder) *Builder { return &Builder{integers: integers} }

func (b *Builder) fail(err error) { b.err = cmp.Or(b.err, err) }

// Var returns a new float variable from lo to hi. An infinite end is open.
func (b *Builder) Var(lo, hi float64) Expr {
	if !(lo <= hi && lo <= math.MaxFloat64 && hi >= -math.MaxFloat64) {
		b.fail(fmt.Errorf("a float has the empty range %g..%g", lo, hi))
	}
	column := b.declare(interval.Interval{Min: lo, Max: hi})
	b.variables[column].own = true
	return b.exprOf(column)
}

func (b *Builder) declare(within interval.Interval) int32 {
	carrier, slot := b.integers.Carrier()
	b.variables = append(b.variables, variable{carrier: carrier, slot: slot, within: within})
	return int32(len(b.variables) - 1)
}

func (b *Builder) exprOf(column int32) Expr {
	return Expr{owner: b, terms: []model.RealTerm{{Coef: 1, Column: column}}}
}

// Of returns an integer expression as a float.
func (b *Builder) Of(e model.Expr) Expr {
	x, column := b.integers.Operand(e), b.declare(interval.Whole)
	b.parts = append(b.parts, part{
		func(s *System) { s.Convert(x, column) },
		func(s solution) bool { return s.near(float64(s.integers.Of(x)), column) },
	})
	return b.exprOf(column)
}

func (b *Builder) checked(e Expr) Expr {
	switch {
	case e.err != nil:
		b.fail(e.err)
	case e.owner != nil && e.owner != b:
		b.fail(errOtherModel)
	case !e.isFinite():
		b.fail(errors.New("a float expression has a number that is not finite"))
	default:
		return e
	}
	return Expr{}
}

// column gives an expression a variable of its own, unless it is one.
func (b *Builder) column(e Expr) int32 {
	switch e = b.checked(e); {
	case len(e.terms) == 0:
		return b.declare(interval.Point(e.constant))
	case len(e.terms) == 1 && e.terms[0].Coef == 1 && e.constant == 0:
		return e.terms[0].Column
	}
	column := b.declare(interval.Whole)
	b.Require(e.Eq(b.exprOf(column)))
	return column
}

// Require adds conditions that every solution meets.
func (b *Builder) Require(conditions ...Condition) { b.RequireIf(model.Bool{}, conditions...) }

// RequireIf adds conditions that a solution meets if on is true in it.
func (b *Builder) RequireIf(on model.Bool, conditions ...Condition) {
	for _, c := range conditions {
		b.compare(c, b.integers.Literal(on), false)
	}
}

// Truth returns a new Boolean that is true exactly when the condition holds.
func (b *Builder) Truth(c Condition) model.Bool {
	truth := b.integers.Bool("")
	b.compare(c, b.integers.Literal(truth), true)
	return truth
}

func (b *Builder) compare(c Condition, enforcer model.Lit, reified bool) {
	e := b.checked(c.difference)
	row := model.Row{Terms: e.terms, Constant: -e.constant, Sense: c.sense, Enforcer: enforcer}
	add := func(s *System) {
		own := row
		own.Terms = slices.Clone(row.Terms)
		s.Compare(own, reified)
	}
	b.parts = append(b.parts, part{add, func(s solution) bool { return s.keeps(row) && (!reified || s.keeps(negation(row))) }})
}

// keeps reports whether a row holds within the tolerance, which blurs the strict senses.
func (s solution) keeps(row model.Row) bool {
	if row.Sense == model.Below {
		row.Sense = model.NoMore
	}
	return !s.integers.IsTrue(row.Enforcer) || row.Sense == model.Apart || row.Holds(s.point, s.tolerance)
}

// Minimize sets the objective, in place of any other of either builder.
func (b *Builder) Minimize(e Expr) { b.goal, b.objective = model.Minimize, b.column(e) }

// Maximize sets the objective, in place of any other of either builder.
func (b *Builder) Maximize(e Expr) { b.goal, b.objective = model.Maximize, b.column(e) }

// Compile implements model.Problem.
func (b *Builder) Compile() (*model.Compiled, error) { return b.CompileWithin(model.DefaultTolerance) }

// CompileWithin implements model.Tolerant.
func (b *Builder) CompileWithin(tolerance float64) (*model.Compiled, error) {
	compiled, err := b.integers.Compile()
	if err = cmp.Or(b.err, err); err != nil {
		return nil, err
	}
	if compiled.Next != nil && b.goal != model.Satisfy {
		return nil, errors.New("a float objective cannot be combined with ThenMinimize or ThenMaximize")
	}
	frozen := *b
	frozen.extend(compiled, tolerance)
	return compiled, nil
}

// extend adds the floats to a compiled model of the integers, and to its later levels.
func (b *Builder) extend(compiled *model.Compiled, tolerance float64) {
	m := compiled.Model
	m.Variables = slices.Clip(m.Variables)
	m.Constraints = slices.Clip(m.Constraints)
	m.Search.Steps = slices.Clip(m.Search.Steps)
	s := New(m)
	for _, v := range b.variables {
		column := s.Variable(v.slot, v.within)
		if v.own {
			s.Show(column)
		}
	}
	for _, p := range b.parts {
		p.add(s)
	}
	if b.goal != model.Satisfy {
		m.Goal = b.goal
		s.Objective = b.objective
	}
	compiled.Floats = s.Finish(tolerance)
	compiled.Floats.Check = func(values model.Assignment) error { return b.check(values, tolerance) }
	if next := compiled.Next; next != nil {
		compiled.Next = func(values []int64) (model.Level, error) {
			level, err := next(values)
			if err == nil {
				b.extend(level.Compiled, tolerance)
			}
			return level, err
		}
	}
}

func (b *Builder) check(values model.Assignment, tolerance float64) error {
	s := solution{values, make([]float64, len(b.variables)), tolerance}
	for j, v := range b.variables {
		s.point[j] = math.Float64frombits(uint64(values[v.slot]))
		if !s.near(v.within.Clamp(s.point[j]), int32(j)) {
			return fmt.Errorf("the value %g is outside the range of float %d", s.point[j], j+1)
		}
	}
	if at := slices.IndexFunc(b.parts, func(p part) bool { return !p.holds(s) }); at >= 0 {
		return fmt.Errorf("float constraint %d is violated", at+1)
	}
	return nil
}
