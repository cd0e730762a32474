package symmetry

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/internal/automorphism"
)

// dominance returns what follows from the symmetries that only the objective breaks, as among workers
// who differ only in their wages: no optimal solution costs more than its image. That holds of all
// optimal solutions, so it agrees with any choice among them. See Chu and Stuckey, "Dominance
// breaking constraints" (2015).
func dominance(m *model.Model, limit int64) (f finding) {
	position, prices := findPrices(m)
	if !slices.ContainsFunc(prices, func(t model.Term) bool { return t.Coef != prices[0].Coef }) {
		return f
	}
	free := *m
	free.Constraints = slices.Delete(slices.Clone(m.Constraints), position, position+1)
	e := encode(&free, prices, int(limit/ticksPerElement))
	if e == nil {
		return f
	}
	// With the priced variables first and in order, each is exchanged with the next cheaper one.
	group := e.find(len(prices), limit)
	priceOf := make([]int64, len(m.Variables))
	for _, t := range prices {
		priceOf[t.Var] = t.Coef
	}
	var used []automorphism.Permutation
	for _, p := range group.Generators {
		if l := e.noDearer(p, priceOf); len(l.Terms) > 0 {
			f.added = append(f.added, l)
			used = append(used, p)
		}
	}
	f.Worth = Worth{Bits: group.Bits * float64(len(used)) / float64(max(len(group.Generators), 1)), Reach: e.reach(used)}
	f.ticks = group.Ticks
	return f
}

// noDearer returns that the cost of a solution, less that of its image, is at most 0.
func (e *encoder) noDearer(p automorphism.Permutation, priceOf []int64) *model.Linear {
	sum := &model.Linear{}
	for _, m := range p {
		if int(m.From) < len(e.operands) && e.operands[m.From].Scale > 0 {
			own := e.operands[m.From]
			sum.Add(priceOf[own.Var], own)
			sum.Add(-priceOf[own.Var], e.operands[m.To])
		}
	}
	sum.Terms, _ = model.MergeTerms(sum.Terms) // findPrices has bounded their total
	return sum
}

// findPrices returns the equation that is the cost's only use, and the terms that the cost rises with, the
// dearest first. It returns none unless the cost can fall as far as they do.
func findPrices(m *model.Model) (position int, prices []model.Term) {
	cost := m.Cost()
	uses := usesOf(m, cost.Var)
	if cost.IsConstant() || len(uses) != 1 {
		return 0, nil
	}
	l := m.Constraints[uses[0]].PlainSum()
	if l == nil || l.Comparison != model.Equal {
		return 0, nil
	}
	var total int64
	for _, t := range l.Terms {
		total = arith.Add(total, arith.Abs(t.Coef))
	}
	prices, _ = model.MergeTerms(slices.Clone(l.Terms)) // they fit if the total does
	at := slices.IndexFunc(prices, func(t model.Term) bool { return t.Var == cost.Var })
	if total > model.MaxInt/2 || at < 0 || arith.Abs(prices[at].Coef) != 1 || prices[0].Var == model.One {
		return 0, nil
	}
	// The cost's variable, with the sign that is minimised, is the prices less the constant times this.
	direction := min(max(cost.Scale, -1), 1)
	sign := -prices[at].Coef * direction
	prices = slices.Delete(prices, at, at+1)
	for i := range prices {
		prices[i].Coef *= sign
	}
	own := m.Bounds(model.Term{Coef: direction, Var: cost.Var})
	if len(m.Domain(cost.Var)) > 1 || own.Min > m.DomainOfSum(prices, -sign*l.Constant).Min() {
		return 0, nil
	}
	slices.SortStableFunc(prices, func(a, b model.Term) int { return cmp.Compare(b.Coef, a.Coef) })
	return uses[0], prices
}

// usesOf returns the positions of the constraints on a variable.
func usesOf(m *model.Model, v model.Var) (positions []int) {
	var vars []model.Var
	for i := range m.Constraints {
		vars = m.Constraints[i].AppendVars(vars[:0])
		if slices.Contains(vars, v) {
			positions = append(positions, i)
		}
	}
	return positions
}
