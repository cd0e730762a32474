package flatzinc

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// Fixing gives an integer or Boolean variable a value.
type Fixing struct {
	Variable, Value int64
}

// Fixed returns a copy of the model in which the variables have those values.
func (m *Model) Fixed(fixings []Fixing) *Model {
	fixed := *m
	fixed.Variables = slices.Clone(m.Variables)
	for _, f := range fixings {
		fixed.Variables[f.Variable].Domain = model.Span(f.Value, f.Value)
	}
	return &fixed
}

// Discounted returns a copy of the model with each cost in its objective multiplied by factor(cost), which
// is at most 1. No cost falls below 2, so the Traits stay. Every solution remains one, with another objective.
// It returns the model itself unless the objective is a sum of bounded integers that nothing else depends on.
func (m *Model) Discounted(factor func(cost int64) float64) *Model {
	const leastCost = 2
	sum := m.objectiveSum()
	if sum < 0 {
		return m
	}
	call := m.Constraints[sum]
	costs := slices.Clone(m.Array(call.Args[0]))
	for i, cost := range costs {
		if size := math.Abs(float64(cost.Value)); size > leastCost {
			size = max(math.Round(size*factor(cost.Value)), leastCost)
			costs[i].Value = int64(math.Copysign(size, float64(cost.Value)))
		}
	}
	cheaper := *m
	cheaper.arrays = slices.Clip(m.arrays)
	call.Args = []Expr{cheaper.NewArray(costs), call.Args[1], call.Args[2]}
	cheaper.Constraints = slices.Clone(m.Constraints)
	cheaper.Constraints[sum] = call
	cheaper.Variables = slices.Clone(m.Variables)
	cheaper.Variables[m.Solve.Objective.Value].Domain = model.Unbounded
	return &cheaper
}

// objectiveSum returns the index of the only call that has the objective, if that equates it to a bounded sum, else -1.
func (m *Model) objectiveSum() int {
	objective := m.Solve.Objective
	if m.Solve.Goal == Satisfy || objective.Kind != Var || m.Variables[objective.Value].Bool {
		return -1
	}
	hasObjective := func(call Constraint) bool {
		return slices.ContainsFunc(call.Args, func(e Expr) bool {
			return e == objective || e.Kind == Array && slices.Contains(m.Array(e), objective)
		})
	}
	sum := slices.IndexFunc(m.Constraints, hasObjective)
	if sum < 0 || m.Constraints[sum].Name != "int_lin_eq" || slices.ContainsFunc(m.Constraints[sum+1:], hasObjective) {
		return -1
	}
	costs, terms := m.Array(m.Constraints[sum].Args[0]), m.Array(m.Constraints[sum].Args[1])
	own := slices.Index(terms, objective)
	if own < 0 || costs[own].Value != 1 && costs[own].Value != -1 {
		return -1
	}
	for i, term := range terms {
		if i != own && (term == objective || m.isUnbounded(term)) {
			return -1
		}
	}
	return sum
}

func (m *Model) isUnbounded(e Expr) bool {
	if e.Kind != Var {
		return false
	}
	domain := m.Variables[e.Value].Domain
	return domain.Contains(-model.Infinity) || domain.Contains(model.Infinity)
}
