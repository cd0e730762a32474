package symmetry

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// ceiling says that the cost only keeps some items below it, as the last colour in use does. That orders their
// values. But of two values that are otherwise interchangeable, the lower may as well be used first.
type ceiling struct {
	items       []model.Int
	constraints map[int]bool // by position
	isExact     bool         // the cost is the greatest item
}

// findCeiling returns the zero value if the cost has another use.
func findCeiling(m *model.Model) ceiling {
	cost := m.Cost()
	if cost.Scale <= 0 {
		return ceiling{}
	}
	found := ceiling{constraints: map[int]bool{}}
	isCost := func(x model.Int) bool { return x.Var == cost.Var }
	for _, i := range usesOf(m, cost.Var) {
		c := &m.Constraints[i]
		items := itemsBelow(m, c.Relation, cost.Var)
		// A maximum can fall with its items only if nothing else holds the cost up.
		_, isMaximum := c.Relation.(*model.Maximum)
		if !c.IsPlain() || len(items) == 0 || slices.ContainsFunc(items, isCost) || found.isExact || isMaximum && found.items != nil {
			return ceiling{}
		}
		found.isExact = isMaximum
		found.items = append(found.items, items...)
		found.constraints[i] = true
	}
	return found
}

// itemsBelow returns operands if a relation says only that a variable is at least each, given that it is minimised.
func itemsBelow(m *model.Model, relation model.Relation, top model.Var) (items []model.Int) {
	switch r := relation.(type) {
	case *model.Maximum:
		least := int64(-model.Infinity)
		for _, x := range r.Items {
			least = max(least, m.RangeOf(x).Min)
			x.Offset -= r.Result.Offset
			items = append(items, x)
		}
		// A lower maximum must not fall out of the domain.
		if r.Result.Var == top && r.Result.Scale == 1 && len(m.Domain(top)) == 1 && m.RangeOf(r.Result).Min <= least {
			return items
		}
	case *model.Linear:
		at := slices.Index(r.Terms, model.Term{Coef: -1, Var: top})
		if r.Comparison == model.AtMost && len(r.Terms) == 2 && at >= 0 && r.Terms[1-at].Coef == 1 && arith.Abs(r.Constant) <= model.ViewRange {
			return []model.Int{{Scale: 1, Offset: -r.Constant, Var: r.Terms[1-at].Var}}
		}
	}
	return nil
}
