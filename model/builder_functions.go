package model

import (
	"errors"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
)

// define returns a new variable over a range, which a function gives its value.
func (b *Builder) define(reach Range, function func(result Int) Function) Expr {
	result := b.introduce(reach.opened())
	b.addConstraint(Constraint{Relation: function(result.Int()), Defines: result})
	return exprOf(b, result.Int())
}

// someOperands is operands for a function that needs at least one.
func (b *Builder) someOperands(exprs []Expr) []Int {
	if len(exprs) == 0 {
		b.fail(errors.New("it needs at least one item"))
		return []Int{Constant(0)}
	}
	return b.operands(exprs)
}

// hull returns the least range that holds all values of some operands.
func (b *Builder) hull(xs ...Int) Range {
	hull := b.model.RangeOf(xs[0])
	for _, x := range xs {
		r := b.model.RangeOf(x)
		hull = Range{min(hull.Min, r.Min), max(hull.Max, r.Max)}
	}
	return hull
}

func (b *Builder) magnitude(x Int) int64 { return b.hull(x, x.Neg()).Max }

func around(magnitude int64) Range { return Range{-magnitude, magnitude} }

// Max returns the greatest of the items.
func (b *Builder) Max(items ...Expr) Expr {
	xs := b.someOperands(items)
	return b.define(b.hull(xs...), func(result Int) Function { return &Maximum{result, xs} })
}

// Min returns the least of the items.
func (b *Builder) Min(items ...Expr) Expr {
	xs := b.someOperands(items)
	return b.define(b.hull(xs...), func(result Int) Function { return &Maximum{result.Neg(), Negated(xs)} })
}

// Abs returns the magnitude of e.
func (b *Builder) Abs(e Expr) Expr {
	x := b.operand(e)
	return b.define(Range{0, b.magnitude(x)}, func(result Int) Function { return &Absolute{x, result} })
}

// Product returns e * other.
func (b *Builder) Product(e, other Expr) Expr {
	x, y := b.operand(e), b.operand(other)
	p, q := b.hull(x), b.hull(y)
	corners := []int64{arith.Mul(p.Min, q.Min), arith.Mul(p.Min, q.Max), arith.Mul(p.Max, q.Min), arith.Mul(p.Max, q.Max)}
	return b.define(Range{slices.Min(corners), slices.Max(corners)}, func(result Int) Function { return &Product{x, y, result} })
}

// Quotient returns e / divisor, rounded towards 0. It rules out a divisor of 0.
func (b *Builder) Quotient(e, divisor Expr) Expr {
	x, y := b.operand(e), b.operand(divisor)
	return b.define(around(b.magnitude(x)), func(result Int) Function { return &Quotient{x, y, result} })
}

// Remainder returns e % divisor, with the sign of e. It rules out a divisor of 0.
func (b *Builder) Remainder(e, divisor Expr) Expr {
	x, y := b.operand(e), b.operand(divisor)
	return b.define(around(b.magnitude(y)), func(result Int) Function { return &Remainder{x, y, result} })
}

// Power returns base ^ exponent. 0^0 is 1, and x^-y is 1 / x^y.
func (b *Builder) Power(base, exponent Expr) Expr {
	x, y := b.operand(base), b.operand(exponent)
	most := max(arith.Pow(b.magnitude(x), max(b.hull(y).Max, 0)), 1)
	return b.define(around(most), func(result Int) Function { return &Power{x, y, result} })
}

// Element returns items[index]. It rules out any other index.
func (b *Builder) Element(index Expr, items []Expr) Expr {
	at, xs := b.operand(index), b.someOperands(items)
	return b.define(b.hull(xs...), func(result Int) Function { return &Element{Index: at, Items: xs, Result: result} })
}

// Lookup returns values[index]. It rules out any other index.
func (b *Builder) Lookup(index Expr, values []int64) Expr {
	at, own := b.operand(index), b.numbers(values...)
	return b.define(b.span(own), func(result Int) Function { return &Lookup{Index: at, Values: own, Result: result} })
}

// Lookup2D returns values[row][column]. It rules out any other row or column.
func (b *Builder) Lookup2D(row, column Expr, values [][]int64) Expr {
	r := &Matrix{Row: b.operand(row), Column: b.operand(column)}
	if len(values) > 0 {
		r.Width = int64(len(values[0]))
	}
	r.Cells = b.cells(values, int(r.Width))
	return b.define(b.span(r.Cells), func(result Int) Function {
		r.Result = result
		return r
	})
}

func (b *Builder) span(values []int64) Range {
	if len(values) == 0 {
		b.fail(errors.New("it needs at least one value"))
		return Range{}
	}
	return Range{slices.Min(values), slices.Max(values)}
}

// ArgMax returns the first position of the greatest item.
func (b *Builder) ArgMax(items ...Expr) Expr { return b.argMax(b.someOperands(items)) }

// ArgMin returns the first position of the least item.
func (b *Builder) ArgMin(items ...Expr) Expr { return b.argMax(Negated(b.someOperands(items))) }

func (b *Builder) argMax(xs []Int) Expr {
	return b.define(Range{0, int64(len(xs) - 1)}, func(result Int) Function { return &ArgMax{Items: xs, Result: result} })
}

// CountValues returns how many different values the items have.
func (b *Builder) CountValues(items ...Expr) Expr {
	xs := b.operands(items)
	return b.define(Range{0, int64(len(xs))}, func(result Int) Function { return &ValueCount{result, xs} })
}

// Count returns how many of the items have a value.
func (b *Builder) Count(items []Expr, value int64) Expr {
	total := b.introduce(Span(0, int64(len(items))))
	b.addConstraint(Constraint{Relation: &Count{Items: b.operands(items), Value: b.numbers(value)[0], Total: total.Int()}, Defines: total})
	return exprOf(b, total.Int())
}
