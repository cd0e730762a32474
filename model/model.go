// Package model builds constraint models in Go: start with NewBuilder, and solve with package search.
//
// It also holds the typed form that a built model and a FlatZinc model both take. That is Model and
// the types in it, which every part of the solver reads, and which may change in any release.
package model

import "github.com/seapearl/seapearl-go/internal/arith"

// Problem is what a solver takes: a Builder, or a FlatZinc model.
type Problem interface {
	// Compile returns the typed form, or the first mistake in the problem.
	Compile() (*Compiled, error)
}

// Compiled is a problem's typed form, with what only the problem itself can tell.
type Compiled struct {
	*Model
	// Name is what messages call the problem.
	Name string
	// Check, if set, holds a solution against the problem as it came.
	Check func(Assignment) error
	// Traits lists what the instances of one model tend to share.
	Traits func() []string
	// Warnings tell of what has been ignored.
	Warnings []string
	// Floats is nil unless the problem has any.
	Floats *Floats

	// Inputs is how many variables, after One, the problem itself has.
	Inputs int
	// Decode, if set, returns a solution in the problem's own terms. Use InputValues.
	Decode func(Assignment) []int64
	// Whole is set if the typed form leaves out solutions that are like others. It returns one that has all.
	Whole func() (*Compiled, error)

	// Next is set if another objective follows this one. Given a solution in the problem's own terms,
	// it returns the problem of the next, in which this one may be no worse.
	Next func(values []int64) (Level, error)

	builder *Builder
	names   map[string]Var
}

// InputValues returns a solution in the problem's own terms.
func (c *Compiled) InputValues(values Assignment) []int64 {
	if c.Decode != nil {
		return c.Decode(values)
	}
	return values[1:][:c.Inputs]
}

// Model is a typed model. Nothing in it is changed once it is made, so its parts may be shared.
type Model struct {
	// Variables starts with One.
	Variables   []Variable
	Constraints []Constraint
	Goal        Goal
	Objective   Objective
	Search      Search
	// Outputs are what two solutions must differ in to count as two.
	Outputs []Output
}

// New returns a model with room for so many variables, and none yet but One.
func New(variables int) *Model {
	one := Variable{Domain: Span(1, 1), Introduced: true}
	return &Model{Variables: append(make([]Variable, 0, variables+1), one)}
}

// Variable is an integer, or a Boolean as 0 and 1.
type Variable struct {
	Domain IntSet
	// Introduced says that a compiler made it, not the modeller.
	Introduced bool
}

// AddVariable adds one to a model under construction.
func (m *Model) AddVariable(v Variable) Var {
	m.Variables = append(m.Variables, v)
	return Var(len(m.Variables) - 1)
}

// Domain returns the values of a variable.
func (m *Model) Domain(v Var) IntSet { return m.Variables[v].Domain }

// Bounds returns the least and the greatest value of coef * v, saturated.
func (m *Model) Bounds(t Term) Range {
	d := m.Domain(t.Var)
	a, b := arith.Mul(t.Coef, d.Min()), arith.Mul(t.Coef, d.Max())
	return Range{min(a, b), max(a, b)}
}

// RangeOf returns the least and the greatest value of an operand, saturated.
func (m *Model) RangeOf(x Int) Range {
	r := m.Bounds(Term{x.Scale, x.Var})
	return Range{arith.Add(r.Min, x.Offset), arith.Add(r.Max, x.Offset)}
}

// DomainOfSum returns the range of a sum. An end that is past MaxInt is left open.
func (m *Model) DomainOfSum(terms []Term, constant int64) IntSet {
	var low, high arith.Exact
	lo, hi := constant, constant
	for _, t := range terms {
		r := m.Bounds(t)
		lo = low.MulAdd(1, r.Min, lo)
		hi = high.MulAdd(1, r.Max, hi)
	}
	if low.Overflowed {
		lo = -Infinity
	}
	if high.Overflowed {
		hi = Infinity
	}
	return Range{lo, hi}.opened()
}

// Goal says what counts as solving a model.
type Goal uint8

// The goals.
const (
	Satisfy Goal = iota
	Minimize
	Maximize
)

// Objective is the sum of Terms and Constant.
type Objective struct {
	Terms    []Term
	Constant int64
}

// ObjectiveOf returns the objective that is one operand.
func ObjectiveOf(x Int) Objective {
	if x.IsConstant() {
		return Objective{Constant: x.Offset}
	}
	return Objective{[]Term{{x.Scale, x.Var}}, x.Offset}
}

// Cost returns what is to be minimised. The objective must have at most one term, as it has after presolve.
func (m *Model) Cost() Int {
	cost := Constant(m.Objective.Constant)
	for _, t := range m.Objective.Terms {
		cost = Int{t.Coef, cost.Offset, t.Var}
	}
	if m.Goal == Maximize {
		return cost.Neg()
	}
	return cost
}

// Output is an array of operands, or one alone.
type Output struct {
	Items   []Int
	IsArray bool
}
