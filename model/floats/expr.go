package floats

import (
	"errors"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

var errOtherModel = errors.New("a float belongs to another model")

// Expr is a linear expression over floats. The zero value is 0. A mistake in one is reported when a Builder is given it.
type Expr struct {
	owner    *Builder
	terms    []model.RealTerm
	constant float64
	err      error
}

// Const returns an expression that is always k.
func Const(k float64) Expr { return Expr{constant: k} }

// Sum adds up expressions. For many, it is faster than Plus.
func Sum(exprs ...Expr) (sum Expr) {
	for _, e := range exprs {
		switch {
		case e.err != nil:
			sum.err = e.err
		case sum.owner == nil:
			sum.owner = e.owner
		case e.owner != nil && e.owner != sum.owner:
			sum.err = errOtherModel
		}
		sum.terms = append(sum.terms, e.terms...)
		sum.constant += e.constant
	}
	return sum
}

// Plus returns e + other.
func (e Expr) Plus(other Expr) Expr { return Sum(e, other) }

// Minus returns e - other.
func (e Expr) Minus(other Expr) Expr { return Sum(e, other.Times(-1)) }

// Times returns k * e.
func (e Expr) Times(k float64) Expr {
	e.terms = slices.Clone(e.terms)
	for i := range e.terms {
		e.terms[i].Coef *= k
	}
	e.constant *= k
	return e
}

func (e Expr) isFinite() bool {
	endless := func(x float64) bool { return !(math.Abs(x) <= math.MaxFloat64) }
	return !endless(e.constant) && !slices.ContainsFunc(e.terms, func(t model.RealTerm) bool { return endless(t.Coef) })
}

// Condition compares two expressions.
type Condition struct {
	difference Expr
	sense      model.Sense
}

// Eq is e = other.
func (e Expr) Eq(other Expr) Condition { return Condition{e.Minus(other), model.Exactly} }

// Ne is e != other.
func (e Expr) Ne(other Expr) Condition { return Condition{e.Minus(other), model.Apart} }

// Le is e <= other.
func (e Expr) Le(other Expr) Condition { return Condition{e.Minus(other), model.NoMore} }

// Lt is e < other.
func (e Expr) Lt(other Expr) Condition { return Condition{e.Minus(other), model.Below} }

// Ge is e >= other.
func (e Expr) Ge(other Expr) Condition { return other.Le(e) }

// Gt is e > other.
func (e Expr) Gt(other Expr) Condition { return other.Lt(e) }

// Value returns the expression's value in a solution of its model. For any other, it panics.
func (e Expr) Value(a model.Answer) float64 {
	if e.err != nil {
		panic("floats: " + e.err.Error())
	}
	value := e.constant
	for _, t := range e.terms {
		value += t.Coef * a.Carried(e.owner.variables[t.Column].carrier)
	}
	return value
}
