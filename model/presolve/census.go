package presolve

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// move is a root going up (even) or down (odd). For a root with two values it is also the
// literal that this makes true.
type move int32

func (m move) root() model.Var { return model.Var(m >> 1) }

// rise returns the move that raises a term.
func rise(t model.Term) move {
	if t.Coef < 0 {
		return move(2*t.Var + 1)
	}
	return move(2 * t.Var)
}

// literal returns the move that makes l true, and false if it is fixed.
func (p *pass) literal(l model.Lit) (move, bool) {
	x := l.Int().Through(p.resolve(l.Var()))
	return rise(model.Term{Coef: x.Scale, Var: x.Var}), p.isTwoValued(x.Var)
}

// join makes two open literals equivalent, and reports whether it could.
func (p *pass) join(a, b move) bool {
	if a.root() == b.root() {
		return a == b
	}
	sum := shortSum{size: 2}
	for k, m := range [...]move{a, b} {
		// The literal is sign * root, less the least value of that.
		d := p.domains[m.root()][0]
		sign, side := int64(1-2*(m&1)), int64(1-2*k)
		sum.terms[k] = model.Term{Coef: side * sign, Var: m.root()}
		sum.constant += side * min(sign*d.Min, sign*d.Max)
	}
	return p.absorbEqual(sum)
}

// conflict is a constraint that says only that two literals are not both true.
type conflict struct {
	constraint int32
	moves      [2]move
}

// census is what one pass over the constraints gathers on pairs of variables.
type census struct {
	*pass
	// distinct numbers, by root and from 1, an AllDifferent that it is in.
	distinct []int32
	// differences are the enforced comparisons of two variables, and unequals the plain x != y.
	differences, unequals []difference
	conflicts             []conflict
}

func (p *pass) takeCensus() *census {
	c := &census{pass: p}
	for i, constraint := range p.live() {
		switch r := constraint.Relation.(type) {
		case *model.AllDifferent:
			if len(r.Except) == 0 {
				c.markDistinct(i, r.Items)
			}
		case *model.Clause:
			if len(r.Lits) == 2 && constraint.IsPlain() {
				c.countPair(i, p.reader.Read(r))
			}
		case *model.Linear:
			if len(r.Terms) == 2 {
				c.countPair(i, r)
			}
		}
	}
	return c
}

func (c *census) countPair(i int32, l *model.Linear) {
	constraint, sum := &c.constraints[i], c.shortSum(l)
	switch {
	case !sum.hasUnits(2):
	case !constraint.IsPlain():
		c.differences = push(c.differences, newDifference(i, constraint, l.Comparison, sum))
	case l.Comparison == model.Unequal:
		c.unequals = push(c.unequals, newDifference(i, constraint, l.Comparison, sum))
	case l.Comparison == model.AtMost && c.isTwoValued(sum.terms[0].Var) && c.isTwoValued(sum.terms[1].Var):
		found, top := conflict{constraint: i}, int64(0)
		for k, t := range sum.terms[:2] {
			d := c.domains[t.Var]
			found.moves[k] = rise(t)
			top += max(t.Coef*d.Min(), t.Coef*d.Max())
		}
		if top == sum.constant+1 {
			c.conflicts = push(c.conflicts, found)
		}
	}
}

// push doubles a full list, where append would copy a long one many times.
func push[T difference | conflict](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list)+16)
	}
	return append(list, item)
}
