package numbers

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// mayBeSlow reports whether bounds can be far from the solutions of some constraints: one of
// them has a wide term, and they form a cycle or leave gaps between their solutions.
func mayBeSlow(m *model.Model, constraints []model.Constraint) bool {
	if !slices.ContainsFunc(constraints, func(c model.Constraint) bool { return isCoarse(m, &c) }) {
		return false
	}
	var uses []model.Var
	for i := range constraints {
		uses = constraints[i].AppendVars(uses)
	}
	slices.Sort(uses)
	isPrivate := func(v model.Var) bool {
		at, _ := slices.BinarySearch(uses, v)
		return at+1 == len(uses) || uses[at+1] != v
	}
	if slices.ContainsFunc(constraints, func(c model.Constraint) bool { return leavesGaps(m, c.Relation, isPrivate) }) {
		return true
	}
	// The constraints are connected, so they form a tree unless they have as many edges as nodes.
	edges := len(uses)
	return edges >= len(constraints)+len(slices.Compact(uses))
}

// isCoarse reports whether a constraint has a wide variable, or is an equation with a wide term.
func isCoarse(m *model.Model, c *model.Constraint) bool {
	if l, is := c.Relation.(*model.Linear); is && l.Comparison == model.Equal {
		return slices.ContainsFunc(l.Terms, func(t model.Term) bool { return isWide(model.IntSet{m.Bounds(t)}) })
	}
	return slices.ContainsFunc(c.AppendVars(nil), func(v model.Var) bool { return isWide(m.Domain(v)) })
}

func leavesGaps(m *model.Model, relation model.Relation, isPrivate func(model.Var) bool) bool {
	switch r := relation.(type) {
	case *model.Linear:
		var heaviest int64
		for _, t := range r.Terms {
			heaviest = max(heaviest, arith.Abs(t.Coef))
		}
		fills := func(t model.Term) bool {
			return arith.Abs(t.Coef) == 1 && isPrivate(t.Var) && m.Domain(t.Var).Size() >= heaviest
		}
		return r.Comparison != model.AtMost && heaviest > 1 && !slices.ContainsFunc(r.Terms, fills)
	case *model.Product:
		return !m.Domain(r.X.Var).IsBinary() && !m.Domain(r.Y.Var).IsBinary()
	case *model.Remainder, *model.Quotient, *model.Power:
		return true
	}
	return false
}
