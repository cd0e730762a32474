package presolve

import "github.com/seapearl/seapearl-go/model"

// pair is a sum of two roots, the earlier one with the sign +.
type pair struct {
	first, second model.Var
	opposed       bool
}

// pairOf returns the pair of two unit terms, and the sign that makes it their sum.
func pairOf(a, b model.Term) (pair, int64) {
	if a.Var > b.Var {
		a, b = b, a
	}
	return pair{a.Var, b.Var, a.Coef != b.Coef}, a.Coef
}

// reuseSums writes z for x + y in sums of three, where an equation says that z = x + y. The bounds
// of z may be far tighter than those of x and y give: a task's end is known before its length is.
func (p *pass) reuseSums() {
	named := map[pair]model.Int{}
	var others []int32
	for i, c := range p.live() {
		l, isLinear := c.Relation.(*model.Linear)
		switch {
		case !isLinear || len(l.Terms) != 3:
		case !c.IsPlain() || l.Comparison != model.Equal:
			others = append(others, i)
		case !p.shorten(c, named):
			nameSums(p.shortSum(l), named)
		case p.absorb(c.Relation):
			p.drop(i)
		}
	}
	if len(named) == 0 {
		return
	}
	for _, i := range others {
		p.shorten(&p.constraints[i], named)
	}
}

// nameSums notes what each two terms of an equation add up to.
func nameSums(equation shortSum, named map[pair]model.Int) {
	if !equation.hasUnits(3) {
		return
	}
	for k, rest := range equation.terms {
		key, sign := pairOf(equation.terms[(k+1)%3], equation.terms[(k+2)%3])
		named[key] = model.Int{Scale: -sign * rest.Coef, Offset: sign * equation.constant, Var: rest.Var}
	}
}

// shorten reports whether it has replaced two terms of a constraint by their name.
func (p *pass) shorten(c *model.Constraint, named map[pair]model.Int) bool {
	l := c.Relation.(*model.Linear)
	sum := p.shortSum(l)
	if !sum.hasUnits(3) {
		return false
	}
	for k, rest := range sum.terms {
		key, sign := pairOf(sum.terms[(k+1)%3], sum.terms[(k+2)%3])
		if name, known := named[key]; known {
			short := &model.Linear{Terms: []model.Term{rest}, Constant: sum.constant, Comparison: l.Comparison}
			short.Add(sign, name) // both constants are within a quarter of MaxInt
			c.Relation = short
			return true
		}
	}
	return false
}
