package model_test

import (
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/model"
)

type statement struct {
	condition model.Condition
	at        func(point) bool
}

func comparing(build func(x, y model.Expr) model.Condition, holds func(x, y int64) bool) func(*twin) statement {
	return func(w *twin) statement {
		x, y := w.number(-1, 2), w.number(-1, 2)
		return statement{build(x.expr, y.expr), func(p point) bool { return holds(x.at(p), y.at(p)) }}
	}
}

func counting(build func(...model.Bool) model.Condition, holds func(count, all int64) bool) func(*twin) statement {
	return func(w *twin) statement {
		xs := several(w.between(0, 3), w.boolean)
		var bools []model.Bool
		for _, x := range xs {
			bools = append(bools, x.on)
		}
		return statement{build(bools...), func(p point) bool {
			var count int64
			for _, x := range xs {
				count += bit(x.at(p))
			}
			return holds(count, int64(len(xs)))
		}}
	}
}

var statements = map[string]func(*twin) statement{
	"Eq":         comparing(model.Expr.Eq, func(x, y int64) bool { return x == y }),
	"Ne":         comparing(model.Expr.Ne, func(x, y int64) bool { return x != y }),
	"Le":         comparing(model.Expr.Le, func(x, y int64) bool { return x <= y }),
	"Lt":         comparing(model.Expr.Lt, func(x, y int64) bool { return x < y }),
	"Ge":         comparing(model.Expr.Ge, func(x, y int64) bool { return x >= y }),
	"Gt":         comparing(model.Expr.Gt, func(x, y int64) bool { return x > y }),
	"Any":        counting(model.Any, func(count, _ int64) bool { return count > 0 }),
	"All":        counting(model.All, func(count, all int64) bool { return count == all }),
	"Odd":        counting(model.Odd, func(count, _ int64) bool { return count%2 == 1 }),
	"AtMostOne":  counting(model.AtMostOne, func(count, _ int64) bool { return count <= 1 }),
	"ExactlyOne": counting(model.ExactlyOne, func(count, _ int64) bool { return count == 1 }),
	"zero":       func(*twin) statement { return statement{at: func(point) bool { return true }} },
	"In": func(w *twin) statement {
		x, values := w.number(-2, 3), w.constants(w.between(0, 4), -3, 3)
		return statement{x.expr.In(values...), func(p point) bool { return slices.Contains(values, x.at(p)) }}
	},
}

// use requires, enforces or reifies a statement or its negation.
func (w *twin) use(s statement) {
	if plain := s; w.oneIn(3) {
		s = statement{plain.condition.Not(), func(p point) bool { return !plain.at(p) }}
	}
	switch w.between(0, 2) {
	case 0:
		truth := w.b.Truth(s.condition)
		w.equals(truth.Int(), func(p point) int64 { return bit(s.at(p)) })
		w.bools = append(w.bools, boolean{truth, s.at})[:min(len(w.bools)+1, maxBools)]
	case 1:
		on := w.boolean()
		w.b.RequireIf(on.on, s.condition)
		w.means(func(p point) bool { return !on.at(p) || s.at(p) })
	default:
		w.b.Require(s.condition)
		w.means(s.at)
	}
}

func TestConditions(t *testing.T) {
	kinds := map[string]func(*twin){}
	for name, draw := range statements {
		kinds[name] = func(w *twin) { w.use(draw(w)) }
	}
	checkEach(t, kinds)
}
