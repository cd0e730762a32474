package presolve

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// shortSum is up to three terms on distinct unfixed roots, compared with a constant.
// size is negative for a sum that is longer, or whose numbers are too large.
type shortSum struct {
	terms    [3]model.Term
	size     int
	constant int64
}

func (p *pass) shortSum(l *model.Linear) shortSum {
	sum := shortSum{constant: l.Constant}
	var exact arith.Exact
	for _, t := range l.Terms {
		x := p.onRoot(t.Var.Int())
		sum.constant = exact.MulAdd(-t.Coef, x.Offset, sum.constant)
		if x.IsConstant() {
			continue
		}
		if sum.size == len(sum.terms) || sum.terms[0].Var == x.Var || sum.terms[1].Var == x.Var {
			return shortSum{size: -1}
		}
		sum.terms[sum.size] = model.Term{Coef: exact.MulAdd(t.Coef, x.Scale, 0), Var: x.Var}
		sum.size++
	}
	if exact.Overflowed || arith.Abs(sum.constant) > model.MaxInt/4 {
		sum.size = -1
	}
	return sum
}

// hasUnits reports whether the sum has so many terms, each with a coefficient of 1 or -1.
func (s *shortSum) hasUnits(size int) bool {
	return s.size == size && !slices.ContainsFunc(s.terms[:size], func(t model.Term) bool { return arith.Abs(t.Coef) != 1 })
}

// absorbShortSums moves into domains and views what those can say.
func (p *pass) absorbShortSums() {
	for i, c := range p.live() {
		if c.IsPlain() && p.absorb(c.Relation) || c.Reified && p.absorbSwitch(c) {
			p.drop(i)
		}
	}
}

// absorbSwitch makes a view of the Boolean that tells which of its two values a variable has.
func (p *pass) absorbSwitch(c *model.Constraint) bool {
	l, isLinear := c.Relation.(*model.Linear)
	if !isLinear || len(l.Terms) > 2 {
		return false
	}
	sum := p.shortSum(l)
	t := sum.terms[0]
	if sum.size != 1 || !p.isTwoValued(t.Var) {
		return false
	}
	truthAt := func(value int64) int64 {
		return arith.Bit(l.Comparison.Distance(arith.Add(arith.Mul(t.Coef, value), -sum.constant)) == 0)
	}
	low := p.domains[t.Var].Min()
	slope := truthAt(low+1) - truthAt(low)
	if slope == 0 {
		return false
	}
	equation := model.Linear{Terms: []model.Term{{Coef: -slope, Var: t.Var}}, Constant: truthAt(low) - slope*low, Comparison: model.Equal}
	equation.Add(1, c.Enforcer.Int())
	return p.absorbEqual(p.shortSum(&equation))
}

func (p *pass) absorb(relation model.Relation) bool {
	switch r := relation.(type) {
	case *model.Linear:
		switch r.Comparison {
		case model.Equal:
			return p.absorbEqual(p.shortSum(r))
		case model.AtMost:
			return p.absorbAtMost(p.shortSum(r))
		case model.Unequal:
			return p.absorbUnequal(p.shortSum(r))
		}
	case *model.Member:
		return !r.Outside && p.restrict(r.X, r.Set)
	case *model.Lookup:
		p.restrict(r.Result, p.reachable(r))
	}
	return false
}

// reachable reads only the entries in the index's domain: many lookups may share a long array.
func (p *pass) reachable(r *model.Lookup) model.IntSet {
	index := p.onRoot(r.Index)
	inside := model.Span(r.First, r.First+int64(len(r.Values))-1)
	var values []int64
	switch {
	case !index.IsConstant():
		values = p.domains[index.Var].Intersect(preimage(index, inside)).AppendValues(nil)
	case inside.Contains(index.Offset):
		values = []int64{0}
	}
	for i, value := range values {
		values[i] = r.Values[index.At(value)-r.First]
	}
	return model.SetOf(values...)
}

func (p *pass) absorbAtMost(sum shortSum) bool {
	if sum.size == 1 {
		p.narrow(model.Int{Scale: sum.terms[0].Coef, Var: sum.terms[0].Var}, model.Span(-model.Infinity, sum.constant))
	}
	return sum.size == 1 || sum.size == 0 && sum.constant >= 0
}

// absorbUnequal leaves a domain with many holes alone, as each new one would copy it.
func (p *pass) absorbUnequal(sum shortSum) bool {
	const manyHoles = 64
	t := sum.terms[0]
	if sum.size != 1 || len(p.domains[t.Var]) > manyHoles {
		return false
	}
	p.narrow(model.Int{Scale: t.Coef, Var: t.Var}, model.Span(-model.Infinity, sum.constant-1).Extend(sum.constant+1, model.Infinity))
	return true
}

func (p *pass) absorbEqual(sum shortSum) bool {
	switch first, second := sum.terms[0], sum.terms[1]; sum.size {
	case 0:
		return sum.constant == 0
	case 1:
		p.narrow(model.Int{Scale: first.Coef, Var: first.Var}, model.Span(sum.constant, sum.constant))
		return true
	case 2:
		// The earlier variable stays where there is a choice, as it tends to be the model's own.
		if first.Var > second.Var {
			first, second = second, first
		}
		return p.substitute(second, first, sum.constant) || p.substitute(first, second, sum.constant)
	}
	return false
}

// substitute turns one term of the equation gone + kept = constant into a view of the other.
func (p *pass) substitute(gone, kept model.Term, constant int64) bool {
	if kept.Coef%gone.Coef != 0 || constant%gone.Coef != 0 {
		return false
	}
	view := model.Int{Scale: -kept.Coef / gone.Coef, Offset: constant / gone.Coef, Var: kept.Var}
	domain := intersect(p.domains[kept.Var], preimage(view, p.domains[gone.Var]))
	if view != kept.Var.Int() && (len(domain) == 0 || domain.IsSingle() || !model.FitsView(view, domain)) {
		return false
	}
	p.views[gone.Var] = view
	p.domains[kept.Var] = domain
	return true
}
