package flatzinc

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// exactRange is the size up to which float64 adds integers exactly.
const exactRange = 1 << 52

// span is a range of numbers, whose ends may be infinite.
type span struct{ least, greatest float64 }

// harmsOfDomain returns the ways in which the result of a definition can leave its domain.
func (m *Model) harmsOfDomain(call Constraint, result Expr) (h harm) {
	if len(m.Variables[result.Value].Domain) > 1 || len(m.floatDomains[result.Value]) > 1 {
		return both
	}
	// A NaN, from zero times infinity, must count as harm.
	allowed, reached := m.rangeOf(result), m.reach(call, result)
	if !math.IsInf(allowed.greatest, 1) && !(reached.greatest <= allowed.greatest) {
		h |= rising
	}
	if !math.IsInf(allowed.least, -1) && !(reached.least >= allowed.least) {
		h |= falling
	}
	return h
}

// reach returns the range of a definition's result, judged by the domains of its inputs.
func (m *Model) reach(call Constraint, result Expr) span {
	inputs, _ := splitFunction(call)
	switch call.Name {
	case "int_lin_eq", "float_lin_eq":
		return m.reachOfSum(call, m.termOf(call, result))
	case "int_times":
		return m.rangeOf(inputs[0]).times(m.rangeOf(inputs[1])).trusted()
	case "int_max":
		return m.reachOfChoice(inputs, math.Max, math.Max)
	case "int_min":
		return m.reachOfChoice(inputs, math.Min, math.Min)
	case "array_int_maximum":
		return m.reachOfChoice(m.Array(inputs[0]), math.Max, math.Max)
	case "array_int_minimum":
		return m.reachOfChoice(m.Array(inputs[0]), math.Min, math.Min)
	case "array_var_int_element":
		if items := m.Array(inputs[1]); len(items) <= longestChoice {
			return m.reachOfChoice(items, math.Min, math.Max)
		}
		return everything
	case "int2float":
		return m.rangeOf(inputs[0]).trusted()
	}
	return span{0, 1}
}

// longestChoice limits the work on an array that many elements share.
const longestChoice = 64

var everything = span{math.Inf(-1), math.Inf(1)}

func (m *Model) reachOfChoice(items []Expr, least, greatest func(a, b float64) float64) span {
	if len(items) == 0 {
		return everything
	}
	reached := m.rangeOf(items[0])
	for _, item := range items[1:] {
		own := m.rangeOf(item)
		reached = span{least(reached.least, own.least), greatest(reached.greatest, own.greatest)}
	}
	return reached.trusted()
}

func (m *Model) reachOfSum(call Constraint, at int) span {
	coefs, items := m.Array(call.Args[0]), m.Array(call.Args[1])
	reached := m.rangeOf(call.Args[2]).trusted()
	for k, item := range items {
		if k != at {
			coef := -coefs[k].number()
			term := m.rangeOf(item).times(span{coef, coef}).trusted()
			reached = span{reached.least + term.least, reached.greatest + term.greatest}.trusted()
		}
	}
	sign := coefs[at].number()
	return reached.times(span{sign, sign})
}

func (s span) times(t span) span {
	corners := []float64{s.least * t.least, s.least * t.greatest, s.greatest * t.least, s.greatest * t.greatest}
	return span{slices.Min(corners), slices.Max(corners)}
}

// trusted opens each end that is too large to be exact.
func (s span) trusted() span {
	if math.Abs(s.least) > exactRange {
		s.least = math.Inf(-1)
	}
	if math.Abs(s.greatest) > exactRange {
		s.greatest = math.Inf(1)
	}
	return s
}

func (m *Model) rangeOf(e Expr) span {
	switch e.Kind {
	case Float:
		return span{e.Float(), e.Float()}
	case Var:
	default:
		return span{float64(e.Value), float64(e.Value)}
	}
	ranges, domain := m.floatDomains[e.Value], m.Variables[e.Value].Domain
	switch {
	case len(ranges) > 0:
		return span{ranges[0].Min, ranges[len(ranges)-1].Max}
	case m.isFloat(e) || len(domain) == 0:
		return everything
	}
	return span{end(domain.Min()), end(domain.Max())}
}

func end(bound int64) float64 {
	if arith.Abs(bound) > model.MaxInt {
		return math.Inf(int(max(-1, min(bound, 1))))
	}
	return float64(bound)
}
