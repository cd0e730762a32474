package model

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
)

// DefaultTolerance is how far a float constraint may be from holding, and a float objective from its optimum.
const DefaultTolerance = 1e-6

// Allowance returns what a tolerance permits among numbers of some size. It is absolute up
// to a size of 1000, and grows in proportion from there.
func Allowance(tolerance, size float64) float64 {
	const absoluteUpTo = 1000
	return tolerance * max(1, size/absoluteUpTo)
}

// Reals is the one relation that holds all of a model's constraints on continuous variables.
type Reals struct {
	Columns   []Column
	Rows      []Row
	Functions []RealFunction
	// Objective is the column whose variable is the model's objective, or NoColumn.
	Objective int32
	// Splits are the model's own search on floats.
	Splits []Split
	// Hints are for columns that are no integers.
	Hints []Hint
	// Resets are the floats of the model's OnRestart.
	Resets []Reset
}

// NoColumn stands where a column is optional.
const NoColumn = -1

// Column is a real number: the value of X if Integer, and else one that has X as its interval.Code.
type Column struct {
	X       Int
	Range   interval.Interval
	Integer bool
	// Shown says that two solutions differ if they do in this column.
	Shown bool
}

// RealTerm is Coef times a column.
type RealTerm struct {
	Coef   float64
	Column int32
}

// Sense is how a sum of reals compares with its constant.
type Sense uint8

// The senses. A Row is never Apart.
const (
	NoMore Sense = iota
	Below
	Exactly
	Apart
)

// Row compares a sum over distinct columns with a constant, if its enforcer is true.
type Row struct {
	Terms    []RealTerm
	Constant float64
	Sense    Sense
	Enforcer Lit
}

// LeastMargin is the most, in its Unit, that a proof takes a strict row to be under its constant.
const LeastMargin = 1e-9

// tieShare is how much of the numbers compared is left to rounding.
const tieShare = 1e-13

// Tie returns up to what slack a proof takes strict rows for broken. That is what rounding can have made
// of none among numbers of some size. Without it, no rounded proof could tell x < y from x <= y.
func Tie(size, unit float64) float64 {
	const denormal = 1e-300
	return min(tieShare*size+denormal, LeastMargin*unit)
}

// Unit returns the size in which the margin of a strict row is measured.
func (r *Row) Unit() float64 {
	const shareOfConstant = 1e-3
	least := 1.0
	for _, t := range r.Terms {
		least = min(least, math.Abs(t.Coef))
	}
	return least + shareOfConstant*math.Abs(r.Constant)
}

// Holds reports whether the comparison is true of a point, which has a value for each column.
func (r *Row) Holds(point []float64, tolerance float64) bool {
	excess, size := -r.Constant, math.Abs(r.Constant)
	for _, t := range r.Terms {
		term := t.Coef * point[t.Column]
		excess += term
		size = max(size, math.Abs(term))
	}
	switch r.Sense {
	case Below:
		return excess < 0
	case Exactly:
		excess = math.Abs(excess)
	default:
	}
	return excess <= Allowance(tolerance, size) && size <= math.MaxFloat64
}

// RealFunction says that the column Result is a function of X and Y. With one argument, Y is X.
type RealFunction struct {
	*interval.Function
	X, Y, Result int32
}

// Error returns how far the result is from the function's value, as a multiple of what a tolerance allows.
func (f RealFunction) Error(point []float64, tolerance float64) float64 {
	result := point[f.Result]
	distance := math.Abs(f.At(point[f.X], point[f.Y]) - result)
	if math.IsNaN(distance) {
		return math.Inf(1)
	}
	return distance / Allowance(tolerance, math.Abs(result))
}

// Split halves the range of a column until it is no wider than Precision.
type Split struct {
	Column     int32
	Precision  float64
	UpperFirst bool
}

// Hint is a value to try first for a column.
type Hint struct {
	Column int32
	Value  float64
}

// Reset says where a column takes its value from at each restart.
type Reset struct {
	Column int32
	Kind   ResetKind
	// Of is the column that ToLast and ToSolved copy, and Range what ToUniform draws from.
	Of    int32
	Range interval.Interval
}

// ResetKind is one of the functions of MiniZinc's on_restart.
type ResetKind uint8

// The kinds: the value that a column last had, its value in the last solution, and a random one.
const (
	ToLast ResetKind = iota
	ToSolved
	ToUniform
)

// Map implements Relation.
func (r *Reals) Map(m Mapper) Relation {
	mapped := *r
	mapped.Columns = slices.Clone(r.Columns)
	for j, c := range r.Columns {
		mapped.Columns[j].X = m.Int(c.X)
	}
	enforcers := make([]Lit, len(r.Rows))
	for i, row := range r.Rows {
		enforcers[i] = row.Enforcer
	}
	mapped.Rows = slices.Clone(r.Rows)
	for i, enforcer := range m.Lits(enforcers) {
		mapped.Rows[i].Enforcer = enforcer
	}
	return &mapped
}

// Tolerant is a problem that may have floats. Its Compile takes DefaultTolerance.
type Tolerant interface {
	Problem
	CompileWithin(tolerance float64) (*Compiled, error)
}

// Floats is the way back from a typed model to the floats of its problem.
type Floats struct {
	// Continuous says that the model has a Reals. If not, every float is a multiple of an integer.
	Continuous bool
	Tolerance  float64
	// Objective turns a bound on the model's objective into one on the problem's.
	// It is nil unless that is a float.
	Objective func(int64) float64
	// Fill gives each variable that stands for a float the bits of its value, and returns the objective.
	// The point is that of the Reals, if there is one.
	Fill func(values Assignment, point []float64) float64
	// Check, if set, holds a filled solution against the floats of a problem that has no Check of its own.
	Check func(Assignment) error
}
