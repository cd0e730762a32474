package flatzinc

import (
	"slices"
	"sync"

	"github.com/seapearl/seapearl-go/model"
)

// Param is the type of one argument of a predicate. A Var type also accepts constants.
type Param uint8

// The argument types.
const (
	ParInt Param = iota
	ParBool
	ParSet
	VarInt
	VarBool
	ParFloat
	VarFloat
	VarSet
	ParInts
	ParBools
	ParSets
	VarInts
	VarBools
	ParFloats
	VarFloats
	VarSets
)

// Predicate is one row of the table from name to type.
type Predicate struct {
	Name   string
	Params []Param
	// Holds is the plain definition, for the checker. It must not overflow.
	Holds func(Values) bool
	// typed returns the relation that a call stands for, or nil for one on floats or sets.
	typed func(*compiler) model.Relation
}

// Predicates returns every constraint on integers and Booleans that the solver accepts.
func Predicates() []Predicate { return slices.Concat(Builtins(), globals(), truths()) }

var predicates = sync.OnceValue(func() []Predicate {
	return slices.Concat(Predicates(), floatBuiltins(), SetBuiltins(), restartBuiltins())
})

// Values gives a Predicate the arguments of one call under one assignment.
type Values struct {
	Model      *Model
	Args       []Expr
	Assignment Assignment
	// Tolerance applies to floats.
	Tolerance float64

	// orders is nil outside a Checker.
	orders *rowOrders
}

// Int returns scalar argument i, a Boolean as 0 or 1.
func (v Values) Int(i int) int64 { return v.Assignment.Of(v.Args[i]) }

// Bool returns Boolean argument i.
func (v Values) Bool(i int) bool { return v.Int(i) != 0 }

// Set returns set argument i.
func (v Values) Set(i int) IntSet { return v.Model.SetIn(v.Assignment, v.Args[i]) }

// Len returns the length of array argument i.
func (v Values) Len(i int) int { return len(v.Model.Array(v.Args[i])) }

// At returns element k, counted from 0, of array argument i.
func (v Values) At(i, k int) int64 { return v.Assignment.Of(v.Model.Array(v.Args[i])[k]) }

// Ints returns a copy of array argument i.
func (v Values) Ints(i int) []int64 {
	values := make([]int64, v.Len(i))
	for k := range values {
		values[k] = v.At(i, k)
	}
	return values
}
