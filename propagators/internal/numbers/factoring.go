package numbers

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/builtin"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// factoring says that the product of the first two sums is the third. A product knows its signs and
// its divisors, which the terms of its expansion do not.
type factoring struct {
	sums [3]model.Objective
	// rest, if set, holds with weight times the product added to its terms.
	rest   *model.Linear
	weight int64
}

// longestFactored bounds the terms of a sum that is looked at.
const longestFactored = 4

// findFactorings reads sums on wide variables as x*x - y*y = (x - y) * (x + y), and equations
// c*x*y + a*x + b*y = k as (c*x + b) * (c*y + a) = c*k + a*b.
func findFactorings(m *model.Model) (found []factoring) {
	products := map[model.Var]*model.Product{}
	for _, c := range m.Constraints {
		if power, is := c.Relation.(*model.Power); is && power.Exponent == model.Constant(2) {
			c.Relation = &model.Product{X: power.Base, Y: power.Base, Result: power.Result}
		}
		if p, is := c.Relation.(*model.Product); is && c.IsPlain() && isWide(m.Domain(p.X.Var)) && isWide(m.Domain(p.Y.Var)) && !p.Result.IsConstant() {
			// Presolve has made views of two results that differ by a constant.
			if q := products[p.Result.Var]; areSquares(p, q) && p.Result.Scale == q.Result.Scale {
				found = append(found, differenceOfSquares(p, q))
			}
			products[p.Result.Var] = p
		}
	}
	for i := 0; i < len(m.Constraints) && len(products) > 0; i++ {
		l := m.Constraints[i].PlainSum()
		if l == nil || len(l.Terms) > longestFactored {
			continue
		}
		for at, t := range l.Terms {
			if p := products[t.Var]; p != nil {
				found = appendHyperbola(found, l, at, p)
				for before, other := range l.Terms[:at] {
					if q := products[other.Var]; areSquares(p, q) && t.Coef == -other.Coef && isPlain(p.Result) && isPlain(q.Result) {
						f := differenceOfSquares(p, q)
						f.rest = &model.Linear{Terms: slices.Concat(l.Terms[:before], l.Terms[before+1:at], l.Terms[at+1:]), Constant: l.Constant, Comparison: l.Comparison}
						f.weight = t.Coef
						found = append(found, f)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(f factoring) bool { return !f.fits(m) })
}

func isPlain(x model.Int) bool { return x == x.Var.Int() }

func areSquares(p, q *model.Product) bool { return q != nil && p.X == p.Y && q.X == q.Y }

func differenceOfSquares(p, q *model.Product) factoring {
	return factoring{sums: [...]model.Objective{sumOf(p.X, q.X.Neg()), sumOf(p.X, q.X), sumOf(p.Result, q.Result.Neg())}}
}

func sumOf(x, y model.Int) model.Objective {
	return model.Objective{Terms: []model.Term{{Coef: x.Scale, Var: x.Var}, {Coef: y.Scale, Var: y.Var}}, Constant: x.Offset + y.Offset}
}

func appendHyperbola(found []factoring, l *model.Linear, at int, p *model.Product) []factoring {
	if l.Comparison != model.Equal || !isPlain(p.X) || !isPlain(p.Y) || !isPlain(p.Result) || p.X == p.Y {
		return found
	}
	var exact arith.Exact
	var a, b int64
	for i, t := range l.Terms {
		switch {
		case i == at:
		case t.Var == p.X.Var:
			a = exact.MulAdd(1, t.Coef, a)
		case t.Var == p.Y.Var:
			b = exact.MulAdd(1, t.Coef, b)
		default:
			return found
		}
	}
	c := l.Terms[at].Coef
	total := exact.MulAdd(c, l.Constant, exact.MulAdd(a, b, 0))
	if exact.Overflowed {
		return found
	}
	return append(found, factoring{sums: [...]model.Objective{
		{Terms: []model.Term{{Coef: c, Var: p.X.Var}}, Constant: b},
		{Terms: []model.Term{{Coef: c, Var: p.Y.Var}}, Constant: a},
		{Constant: total},
	}})
}

// fits reports whether each sum is bounded, and so can have a variable.
func (f factoring) fits(m *model.Model) bool {
	return !slices.ContainsFunc(f.sums[:], func(sum model.Objective) bool {
		d := m.DomainOfSum(sum.Terms, sum.Constant)
		return !isEnd(d.Min()) || !isEnd(d.Max()) || arith.Abs(sum.Constant) > model.MaxInt
	})
}

func (f factoring) post(b *post.Binder) {
	var xs [3]kernel.Int
	for i, sum := range f.sums {
		d := b.Model.DomainOfSum(sum.Terms, sum.Constant)
		xs[i] = b.NewInt(d.Min(), d.Max())
		b.Linear.Equal(b.AppendTerms([]linear.Term{{Coef: -1, X: xs[i]}}, sum.Terms), -sum.Constant, kernel.True)
	}
	builtin.Product(b, xs[0], xs[1], xs[2])
	if f.rest == nil {
		return
	}
	terms := b.AppendTerms([]linear.Term{{Coef: f.weight, X: xs[2]}}, f.rest.Terms)
	b.Linear.AtMost(terms, f.rest.Constant, kernel.True)
	if f.rest.Comparison == model.Equal {
		b.Linear.AtLeast(terms, f.rest.Constant, kernel.True)
	}
}
