package derive

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// defineFollowers finds the free variables that can move one way until an inequality of their own stops them,
// such as a penalty that is at least a shortfall. Each becomes the tightest of those bounds.
func (r *restatement) defineFollowers() {
	l := r.findLocks()
	var candidates []direction
	for v := range model.Var(len(r.Variables)) {
		if d, can := r.freeDirection(v, l); can {
			candidates = append(candidates, d)
		}
	}
	// An inequality can stop only one. A wide variable is more likely to be its slack than a Boolean.
	type claim struct {
		row    int
		isWide bool
	}
	claims := map[claim]int{}
	isWide := func(d direction) bool { return r.Domain(d.Var()).Size() > 2 }
	for _, d := range candidates {
		for _, i := range l.rows[d] {
			claims[claim{i, isWide(d)}]++
		}
	}
	for _, d := range candidates {
		isContested := func(i int) bool { return claims[claim{i, isWide(d)}] > 1 || !isWide(d) && claims[claim{i, true}] > 0 }
		if !slices.ContainsFunc(l.rows[d], isContested) {
			r.defineAsBound(d, l.rows[d])
		}
	}
}

// spellImplications turns each condition that only fixes a Boolean into a clause, so that the Boolean can follow it.
func (r *restatement) spellImplications() {
	for i := range r.Constraints {
		c := r.Constraints[i]
		l, is := c.Relation.(*model.Linear)
		if !is || c.IsPlain() || c.Reified || len(l.Terms) != 1 || !r.Domain(l.Terms[0].Var).IsBinary() {
			continue
		}
		holdsAt := func(value int64) bool {
			return l.Comparison.Distance(arith.Add(value*l.Terms[0].Coef, -l.Constant)) == 0
		}
		if holdsAt(0) == holdsAt(1) {
			continue
		}
		fixed := l.Terms[0].Var.Lit()
		if holdsAt(0) {
			fixed = fixed.Not()
		}
		r.Constraints[i].Relation = nil
		r.isDefined[c.Defines] = false
		r.add(&model.Clause{Lits: []model.Lit{c.Enforcer.Not(), fixed}}, model.One)
	}
}

// freeDirection returns one in which only inequalities of modest numbers stop a free variable.
func (r *restatement) freeDirection(v model.Var, l *locks) (d direction, can bool) {
	if v == model.One || r.isDefined[v] || len(r.Domain(v)) > 1 || !r.isSmall(v.Int()) {
		return d, false
	}
	for _, d := range []direction{v.Lit().Not(), v.Lit()} {
		if !l.elsewhere[d] && len(l.rows[d]) > 0 {
			return d, true
		}
	}
	return d, false
}

func (r *restatement) defineAsBound(d direction, rows []int) {
	// x is the variable or its negation, whichever falls.
	x := d.Var().Int()
	if !d.IsNegated() {
		x = x.Neg()
	}
	var sums []model.Linear
	var reader model.LinearReader
	for _, i := range rows {
		sum := *reader.Read(r.Constraints[i].Relation)
		sum.Terms = slices.Clone(sum.Terms)
		if !r.isModest(&sum) {
			return
		}
		sums = append(sums, sum)
	}
	bounds := []model.Int{model.Constant(r.RangeOf(x).Min)}
	for k, sum := range sums {
		r.Constraints[rows[k]].Relation = nil
		bounds = append(bounds, r.boundBy(sum, x))
	}
	r.add(&model.Maximum{Result: x, Items: bounds}, x.Var)
}

// isModest reports whether a sum has small numbers, and each variable once.
func (r *restatement) isModest(sum *model.Linear) bool {
	var reach int64
	vars := make([]model.Var, len(sum.Terms))
	for i, t := range sum.Terms {
		reach = arith.Add(reach, max(-r.Bounds(t).Min, r.Bounds(t).Max, arith.Abs(t.Coef)))
		vars[i] = t.Var
	}
	slices.Sort(vars)
	return max(reach, arith.Abs(sum.Constant)) <= maxMagnitude && len(slices.Compact(vars)) == len(sum.Terms)
}

// boundBy returns the least that an inequality lets x be, or anything up to its minimum if that is less.
func (r *restatement) boundBy(sum model.Linear, x model.Int) model.Int {
	at := slices.IndexFunc(sum.Terms, func(t model.Term) bool { return t.Var == x.Var })
	divisor, least := arith.Abs(sum.Terms[at].Coef), r.RangeOf(x).Min
	// Counting from the minimum, and adding divisor - 1, makes a quotient round up where it matters.
	dividend := r.operandFor(slices.Delete(sum.Terms, at, at+1), divisor-1-divisor*least-sum.Constant)
	if divisor > 1 {
		reach := r.RangeOf(dividend)
		quotient := r.newVariable(model.Range{Min: reach.Min / divisor, Max: reach.Max / divisor})
		r.add(&model.Quotient{X: dividend, Y: model.Constant(divisor), Result: quotient.Int()}, quotient)
		dividend = quotient.Int()
	}
	dividend.Offset += least
	return dividend
}

func (r *restatement) operandFor(terms []model.Term, constant int64) model.Int {
	switch len(terms) {
	case 0:
		return model.Constant(constant)
	case 1:
		return model.Int{Scale: terms[0].Coef, Offset: constant, Var: terms[0].Var}
	}
	v := r.newVariable(r.reachOf(terms, constant))
	r.add(&model.Linear{Terms: append(terms, model.Term{Coef: -1, Var: v}), Constant: -constant, Comparison: model.Equal}, v)
	return v.Int()
}
