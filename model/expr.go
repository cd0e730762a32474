package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/seapearl/seapearl-go/internal/arith"
)

var (
	errOtherModel = errors.New("a variable belongs to another model")
	errOverflow   = errors.New("a number is beyond ±2^62")
)

// Expr is a linear expression: a variable, a constant, or a weighted sum. The zero value is 0.
// A mistake in one is reported when a Builder is given it.
type Expr struct {
	owner    *Builder
	terms    *termList
	constant int64
	err      error
}

// termList is shared among expressions, so that a sum can grow by one term in constant time.
type termList struct {
	Term
	rest   *termList
	length int
}

func (l *termList) len() int {
	if l == nil {
		return 0
	}
	return l.length
}

func (l *termList) with(t Term) *termList { return &termList{t, l, l.len() + 1} }

// Const returns the expression that is always k.
func Const(k int64) Expr { return Expr{}.Offset(k) }

// Consts returns an expression for each number.
func Consts(ks ...int64) []Expr {
	exprs := make([]Expr, len(ks))
	for i, k := range ks {
		exprs[i] = Const(k)
	}
	return exprs
}

// Sum adds expressions up.
func Sum(exprs ...Expr) (sum Expr) {
	for _, e := range exprs {
		sum = sum.Plus(e)
	}
	return sum
}

// WeightedSum adds up each expression times its weight.
func WeightedSum(weights []int64, exprs []Expr) (sum Expr) {
	if len(weights) != len(exprs) {
		return Expr{err: fmt.Errorf("WeightedSum has %d weights for %d expressions", len(weights), len(exprs))}
	}
	for i, e := range exprs {
		sum = sum.plusTimes(weights[i], e)
	}
	return sum
}

// CountTrue returns how many of the Booleans are true.
func CountTrue(bools ...Bool) (count Expr) {
	for _, b := range bools {
		count = count.Plus(b.Int())
	}
	return count
}

// Plus returns e + other.
func (e Expr) Plus(other Expr) Expr {
	if other.terms.len() > e.terms.len() {
		return other.plusTimes(1, e)
	}
	return e.plusTimes(1, other)
}

// Minus returns e - other.
func (e Expr) Minus(other Expr) Expr { return e.plusTimes(-1, other) }

// Times returns e * k. See Builder.Product for a product of variables.
func (e Expr) Times(k int64) Expr { return Expr{}.plusTimes(k, e) }

// Offset returns e + k.
func (e Expr) Offset(k int64) Expr {
	e.constant = e.mulAdd(1, k, e.constant)
	return e
}

func (e Expr) plusTimes(k int64, other Expr) Expr {
	e.err = cmp.Or(e.err, other.err)
	if e.owner != nil && other.owner != nil && e.owner != other.owner {
		e.err = errOtherModel
	}
	e.owner = cmp.Or(e.owner, other.owner)
	e.constant = e.mulAdd(k, other.constant, e.constant)
	for t := other.terms; t != nil; t = t.rest {
		e.terms = e.terms.with(Term{e.mulAdd(k, t.Coef, 0), t.Var})
	}
	return e
}

// mulAdd returns a*b + c, and marks e if that is too large.
func (e *Expr) mulAdd(a, b, c int64) int64 {
	var exact arith.Exact
	result := exact.MulAdd(a, b, c)
	if exact.Overflowed || arith.Abs(result) > MaxInt || min(a, b) == math.MinInt64 {
		e.err = cmp.Or(e.err, errOverflow)
	}
	return result
}

// merged returns one term for each variable, in their order.
func (e *Expr) merged() []Term {
	all := make([]Term, 0, e.terms.len())
	for t := e.terms; t != nil; t = t.rest {
		all = append(all, t.Term)
	}
	terms, fits := MergeTerms(all)
	if !fits {
		e.err = cmp.Or(e.err, errOverflow)
	}
	return terms
}

// Bool is a Boolean variable or its negation. The zero value is true.
type Bool struct {
	owner *Builder
	lit   Lit
}

// Not returns the negation.
func (b Bool) Not() Bool { return Bool{b.owner, b.lit.Not()} }

// Int returns b as 0 or 1.
func (b Bool) Int() Expr { return exprOf(b.owner, b.lit.Int()) }

func exprOf(owner *Builder, x Int) Expr {
	e := Expr{owner: owner, constant: x.Offset}
	if !x.IsConstant() {
		e.terms = e.terms.with(Term{x.Scale, x.Var})
	}
	return e
}
