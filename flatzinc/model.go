// Package flatzinc reads FlatZinc, as text or JSON, into one plain model,
// compiles that to the typed model, checks solutions against it, and prints them.
package flatzinc

import (
	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// Model is a FlatZinc instance with parameters, aliases and named arrays resolved.
// It is read-only once built, so workers may share it.
type Model struct {
	File        string
	Variables   []Variable
	Constraints []Constraint
	Outputs     []Output
	Solve       Solve

	// Compound expressions point into these pools, which keeps Expr free of pointers.
	// level counts the objectives of a hierarchy that are settled.
	level int

	arrays [][]Expr
	sets   []IntSet
	texts  []string
	calls  []Call
	// floatDomains has the ranges of each float variable, by its index.
	floatDomains map[int64][]interval.Interval
}

// Variable is a decision variable.
type Variable struct {
	Name string
	// Domain is 0..1 for a Boolean and Unbounded for a plain `var int`. A float's is kept apart,
	// and a set's is its universe.
	Domain     IntSet
	Bool       bool
	Introduced bool
	Float      bool
	Set        bool
}

// Range is the typed model's own, as are the next three.
type Range = model.Range

// IntSet is a domain, or the value of a set.
type IntSet = model.IntSet

// Strength is how hard a constraint is asked to propagate.
type Strength = model.Strength

// Goal is what the solve item asks for.
type Goal = model.Goal

// The goals of a solve item.
const (
	Satisfy  = model.Satisfy
	Minimize = model.Minimize
	Maximize = model.Maximize
)

// NoVariable stands where a variable's index is optional.
const NoVariable = -1

// Constraint is one predicate call.
type Constraint struct {
	Name string
	Args []Expr
	Line int32
	// Defines is the variable named by defines_var, or NoVariable.
	Defines  int32
	Strength Strength
}

// Output is a variable or an array that every solution prints.
type Output struct {
	Name string
	// Value is a scalar, or an Array whose index sets are Dims.
	Value Expr
	Dims  []Range
}

// Solve is the solve item.
type Solve struct {
	Goal Goal
	// Objective is a number or a Var, unless Goal is Satisfy.
	Objective   Expr
	Annotations []Expr
	Line        int32
}

// Call is an annotation. A bare name, such as first_fail, has no Args.
type Call struct {
	Name string
	Args []Expr
}

// Kind tells how to read an Expr.
type Kind uint8

// The kinds of expression.
const (
	Int        Kind = iota // Value is the number
	Bool                   // Value is 0 or 1
	Var                    // Value indexes Model.Variables
	Float                  // see Expr.Float
	Set                    // see Model.Set
	Array                  // see Model.Array
	String                 // see Model.Text
	Annotation             // see Model.Call
)

// Expr is a constant, a variable, or a handle on a compound value of its Model.
type Expr struct {
	Value int64
	Kind  Kind
}

// Assignment holds a value for each of a model's variables, Booleans as 0 and 1.
// Read a float with Float. The values of sets follow the variables: see Model.SetIn and WithSet.
type Assignment []int64

// Of returns the value of an Int, Bool or Var expression.
func (a Assignment) Of(e Expr) int64 {
	if e.Kind == Var {
		return a[e.Value]
	}
	return e.Value
}
