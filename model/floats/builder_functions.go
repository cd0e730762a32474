package floats

import (
	"errors"
	"fmt"
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// Function is a function of one float. A solution keeps its argument where it is defined.
type Function uint8

// The functions.
const (
	Sqrt Function = iota
	Exp
	Ln
	Log2
	Log10
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Sinh
	Cosh
	Tanh
	Asinh
	Acosh
	Atanh
)

var functions = [...]*interval.Function{
	Sqrt: interval.Sqrt, Exp: interval.Exp, Ln: interval.Ln, Log2: interval.Log2, Log10: interval.Log10,
	Sin: interval.Sin, Cos: interval.Cos, Tan: interval.Tan, Asin: interval.Asin, Acos: interval.Acos, Atan: interval.Atan,
	Sinh: interval.Sinh, Cosh: interval.Cosh, Tanh: interval.Tanh, Asinh: interval.Asinh, Acosh: interval.Acosh, Atanh: interval.Atanh,
}

// Apply returns f(e).
func (b *Builder) Apply(f Function, e Expr) Expr {
	if int(f) >= len(functions) {
		b.fail(fmt.Errorf("the function %d is unknown", f))
		return Expr{}
	}
	x := b.column(e)
	return b.apply(functions[f], x, x)
}

// Product returns e * other.
func (b *Builder) Product(e, other Expr) Expr {
	return b.apply(interval.Product, b.column(e), b.column(other))
}

// Quotient returns e / divisor, which is never zero.
func (b *Builder) Quotient(e, divisor Expr) Expr {
	return b.apply(interval.Quotient, b.column(e), b.column(divisor))
}

// Power returns base to the exponent.
func (b *Builder) Power(base, exponent Expr) Expr {
	return b.apply(interval.Power, b.column(base), b.column(exponent))
}

func (b *Builder) apply(f *interval.Function, x, y int32) Expr {
	return b.define(func(s *System, result int32) { s.Apply(f, x, y, result) },
		func(s solution) float64 { return f.At(s.point[x], s.point[y]) })
}

// define returns a new float that a constraint gives its value.
func (b *Builder) define(add func(s *System, result int32), value func(solution) float64) Expr {
	result := b.declare(interval.Whole)
	b.parts = append(b.parts, part{func(s *System) { add(s, result) }, func(s solution) bool { return s.near(value(s), result) }})
	return b.exprOf(result)
}

// Abs returns the magnitude of e.
func (b *Builder) Abs(e Expr) Expr {
	x := b.column(e)
	return b.define(func(s *System, result int32) { s.Absolute(x, result) }, func(s solution) float64 { return math.Abs(s.point[x]) })
}

// Max returns the greatest of the items.
func (b *Builder) Max(items ...Expr) Expr { return b.extreme(1, items) }

// Min returns the least of the items.
func (b *Builder) Min(items ...Expr) Expr { return b.extreme(-1, items) }

func (b *Builder) extreme(sign float64, items []Expr) Expr {
	columns := b.columns(items)
	return b.define(func(s *System, result int32) { s.Maximum(sign, result, columns...) }, func(s solution) float64 {
		greatest := math.Inf(-1)
		for _, column := range columns {
			greatest = max(greatest, sign*s.point[column])
		}
		return sign * greatest
	})
}

// Element returns the item at an index, which counts from 0 and stays within the items.
func (b *Builder) Element(index model.Expr, items []Expr) Expr {
	columns, position := b.columns(items), b.integers.Operand(index.Offset(1))
	return b.define(func(s *System, result int32) { s.Element(position, columns, result) }, func(s solution) float64 {
		if at := s.integers.Of(position); 1 <= at && at <= int64(len(columns)) {
			return s.point[columns[at-1]]
		}
		return math.NaN()
	})
}

func (b *Builder) columns(items []Expr) (columns []int32) {
	if len(items) == 0 {
		b.fail(errors.New("a choice among floats has no items"))
	}
	for _, e := range items {
		columns = append(columns, b.column(e))
	}
	return columns
}
