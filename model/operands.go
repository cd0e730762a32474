package model

import "github.com/seapearl/seapearl-go/internal/arith"

// Var is a variable, by its position in Model.Variables.
type Var int32

// One is the first variable of every model, which is always 1. Where a variable is optional, it stands for none.
const One Var = 0

// Int returns v as an operand.
func (v Var) Int() Int { return Int{Scale: 1, Var: v} }

// Lit returns the literal that a variable within 0..1 is 1.
func (v Var) Lit() Lit { return Lit(2 * v) }

// Lit is a variable within 0..1, or its complement.
type Lit int32

// The constant literals.
const (
	True  = Lit(2 * One)
	False = True ^ 1
)

// Var returns the variable of the literal.
func (l Lit) Var() Var { return Var(l >> 1) }

// Not returns the complement.
func (l Lit) Not() Lit { return l ^ 1 }

// IsNegated reports whether l is true when its variable is 0.
func (l Lit) IsNegated() bool { return l&1 != 0 }

// Int returns l as 0 or 1.
func (l Lit) Int() Int {
	switch {
	case l.Var() == One:
		return Constant(int64(l ^ 1))
	case l.IsNegated():
		return Int{Scale: -1, Offset: 1, Var: l.Var()}
	}
	return l.Var().Int()
}

// ViewRange bounds the values of an Int that is more than a variable or its negation, and of its
// variable. That keeps every scale under 2^31 and every offset under 2^60, however views are chained.
const ViewRange = 1 << 29

// FitsView reports whether an operand and its variable, over a domain, keep within ViewRange.
func FitsView(x Int, domain IntSet) bool {
	for _, end := range [...]int64{domain.Min(), domain.Max()} {
		if arith.Abs(end) > ViewRange || arith.Abs(arith.Add(arith.Mul(x.Scale, end), x.Offset)) > ViewRange {
			return false
		}
	}
	return true
}

// Int is the operand Scale * Var + Offset. A constant has a Scale of 0.
type Int struct {
	Scale, Offset int64
	Var           Var
}

// Constant returns an operand that is always k.
func Constant(k int64) Int { return Int{Offset: k} }

// IsConstant reports whether x has no variable.
func (x Int) IsConstant() bool { return x.Scale == 0 }

// Neg returns -x.
func (x Int) Neg() Int { return Int{-x.Scale, -x.Offset, x.Var} }

// Negated returns the negation of each operand.
func Negated(xs []Int) []Int {
	negated := make([]Int, len(xs))
	for i, x := range xs {
		negated[i] = x.Neg()
	}
	return negated
}

// At returns x when its variable has a value.
func (x Int) At(value int64) int64 { return x.Scale*value + x.Offset }

// Solve returns the variable of an operand that is no constant, and the value at which it comes nearest to a given one.
func (x Int) Solve(value int64) (Var, int64) { return x.Var, (value - x.Offset) / x.Scale }

// Through returns x with another operand in place of its variable.
func (x Int) Through(inner Int) Int {
	if x.IsConstant() {
		return x
	}
	return Int{x.Scale * inner.Scale, x.At(inner.Offset), inner.Var}
}

// Lit returns an operand within 0..1, on a variable within 0..1, as a literal.
func (x Int) Lit() Lit {
	if x.IsConstant() {
		return Lit(1 - x.Offset)
	}
	return x.Var.Lit() ^ Lit(x.Offset)
}

// Term is Coef * Var.
type Term struct {
	Coef int64
	Var  Var
}

// Assignment holds a value for each of a model's variables.
type Assignment []int64

// Of returns the value of an operand.
func (a Assignment) Of(x Int) int64 { return x.At(a[x.Var]) }

// IsTrue returns the value of a literal.
func (a Assignment) IsTrue(l Lit) bool { return a[l.Var()] != int64(l&1) }

// AppendAll appends the values of some operands.
func (a Assignment) AppendAll(values []int64, xs []Int) []int64 {
	for _, x := range xs {
		values = append(values, a.Of(x))
	}
	return values
}
