package flatzinc

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// number returns a constant that stands where a float does.
func (e Expr) number() float64 {
	if e.Kind == Int {
		return float64(e.Value)
	}
	return e.Float()
}

// Float returns the value of a float variable or constant.
func (a Assignment) Float(e Expr) float64 {
	if e.Kind == Var {
		return math.Float64frombits(uint64(a[e.Value]))
	}
	return e.number()
}

// Float returns float argument i.
func (v Values) Float(i int) float64 { return v.Assignment.Float(v.Args[i]) }

// near reports whether argument i is within the tolerance of a value.
func (v Values) near(value float64, i int) bool { return isNear(value, v.Float(i), v.Tolerance) }

func isNear(exact, value, tolerance float64) bool {
	return math.Abs(exact-value) <= model.Allowance(tolerance, math.Abs(value)) && !math.IsInf(value, 0)
}

func admitsFloat(domain []interval.Interval, value, tolerance float64) bool {
	return slices.ContainsFunc(domain, func(r interval.Interval) bool { return isNear(r.Clamp(value), value, tolerance) })
}

// allows reports whether a comparison can have a truth value, within the tolerance.
// Close to its limit it can have both.
func (form sumForm) allows(v Values, sense model.Sense, truth bool) bool {
	var excess, size float64
	form.terms(v.Model, v.Args, func(coef float64, e Expr) {
		term := coef * v.Assignment.Float(e)
		excess += term
		size = max(size, math.Abs(term))
	})
	allowance := model.Allowance(v.Tolerance, size)
	switch {
	case sense == model.Exactly || sense == model.Apart:
		return truth == (sense == model.Apart) || math.Abs(excess) <= allowance
	case truth:
		return excess <= allowance
	}
	return excess >= -allowance
}

func isFloatElement(v Values) bool {
	items, index := v.Model.Array(v.Args[1]), v.Int(0)
	return 1 <= index && index <= int64(len(items)) && v.near(v.Assignment.Float(items[index-1]), 2)
}

// extreme returns the greatest item, or with a sign of -1 the least.
func (v Values) extreme(sign float64, items []Expr) float64 {
	greatest := math.Inf(-1)
	for _, e := range items {
		greatest = max(greatest, sign*v.Assignment.Float(e))
	}
	return sign * greatest
}
