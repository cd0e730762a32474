package model_test

import (
	"math"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/model"
)

func countOf(values []int64, value int64) (count int64) {
	for _, v := range values {
		count += bit(v == value)
	}
	return count
}

func distinct(values []int64) int { return len(slices.Compact(slices.Sorted(slices.Values(values)))) }

func indexes[T any](i int64, items []T) bool { return 0 <= i && i < int64(len(items)) }

func ofItems(fewest int64, build func(*model.Builder, ...model.Expr) model.Expr, define func([]int64) int64) func(*twin) {
	return func(w *twin) {
		xs := w.numbers(w.between(fewest, 4), -1, 2)
		w.equals(build(w.b, xs.exprs()...), func(p point) int64 { return define(xs.at(p)) })
	}
}

func ofTwo(build func(*model.Builder, model.Expr, model.Expr) model.Expr, defined func(x, y int64) bool, define func(x, y int64) int64) func(*twin) {
	return func(w *twin) {
		x, y := w.number(-4, 4), w.number(-2, 3)
		w.equals(build(w.b, x.expr, y.expr), func(p point) int64 { return define(x.at(p), y.at(p)) })
		w.means(func(p point) bool { return defined(x.at(p), y.at(p)) })
	}
}

func TestFunctions(t *testing.T) {
	always := func(_, _ int64) bool { return true }
	divides := func(_, y int64) bool { return y != 0 }
	checkEach(t, map[string]func(*twin){
		"Max":         ofItems(1, (*model.Builder).Max, slices.Max),
		"Min":         ofItems(1, (*model.Builder).Min, slices.Min),
		"ArgMax":      ofItems(1, (*model.Builder).ArgMax, func(xs []int64) int64 { return int64(slices.Index(xs, slices.Max(xs))) }),
		"ArgMin":      ofItems(1, (*model.Builder).ArgMin, func(xs []int64) int64 { return int64(slices.Index(xs, slices.Min(xs))) }),
		"CountValues": ofItems(0, (*model.Builder).CountValues, func(xs []int64) int64 { return int64(distinct(xs)) }),
		"Product":     ofTwo((*model.Builder).Product, always, func(x, y int64) int64 { return x * y }),
		"Quotient":    ofTwo((*model.Builder).Quotient, divides, func(x, y int64) int64 { return x / y }),
		"Remainder":   ofTwo((*model.Builder).Remainder, divides, func(x, y int64) int64 { return x % y }),
		"Power": ofTwo((*model.Builder).Power,
			func(x, y int64) bool { return x != 0 || y >= 0 },
			func(x, y int64) int64 { return int64(math.Pow(float64(x), float64(y))) }),
		"Abs": func(w *twin) {
			x := w.number(-3, 2)
			w.equals(w.b.Abs(x.expr), func(p point) int64 { return max(x.at(p), -x.at(p)) })
		},
		"Sum": func(w *twin) {
			xs := w.numbers(w.between(0, 4), -1, 2)
			w.equals(model.Sum(xs.exprs()...), func(p point) (sum int64) {
				for _, value := range xs.at(p) {
					sum += value
				}
				return sum
			})
		},
		"Count": func(w *twin) {
			xs, value := w.numbers(w.between(0, 4), 0, 2), w.between(-1, 2)
			w.equals(w.b.Count(xs.exprs(), value), func(p point) int64 { return countOf(xs.at(p), value) })
		},
		"Element": func(w *twin) {
			index, xs := w.number(-1, 3), w.numbers(w.between(1, 3), -1, 1)
			w.equals(w.b.Element(index.expr, xs.exprs()), func(p point) int64 { return xs[index.at(p)].at(p) })
			w.means(func(p point) bool { return indexes(index.at(p), xs) })
		},
		"Lookup": func(w *twin) {
			index, values := w.number(-1, 4), w.constants(w.between(1, 4), -9, 9)
			w.equals(w.b.Lookup(index.expr, values), func(p point) int64 { return values[index.at(p)] })
			w.means(func(p point) bool { return indexes(index.at(p), values) })
		},
		"Lookup2D": func(w *twin) {
			row, column := w.number(-1, 3), w.number(-1, 3)
			values := w.rows(w.between(1, 3), w.between(1, 3), -9, 9)
			w.equals(w.b.Lookup2D(row.expr, column.expr, values), func(p point) int64 { return values[row.at(p)][column.at(p)] })
			w.means(func(p point) bool { return indexes(row.at(p), values) && indexes(column.at(p), values[0]) })
		},
		"nested": func(w *twin) {
			xs := w.numbers(3, -2, 2)
			inner := w.b.Max(w.b.Product(xs[0].expr, xs[1].expr), xs[2].expr)
			w.equals(w.b.Abs(inner.Offset(-2)), func(p point) int64 {
				value := max(xs[0].at(p)*xs[1].at(p), xs[2].at(p)) - 2
				return max(value, -value)
			})
		},
	})
}
