package numbers

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

// weighted is a multiple of a signed variable, plus an offset.
type weighted struct {
	v              kernel.Var
	weight, offset int64
}

// push says that, under some premises, the head is at least the sum of the tails, or the least of them.
// All weights are positive.
type push struct {
	head     weighted
	tails    []weighted
	isLeast  bool
	premises []kernel.Atom
}

// reach returns the bound of the head for given bounds of the tails. Without offsets, and rounded down, that is
// how fast the head moves for given speeds.
func (p *push) reach(values map[kernel.Var]int64, isSpeed bool, exact *arith.Exact) int64 {
	offsets := arith.Bit(!isSpeed)
	var total int64
	for i, t := range p.tails {
		own := exact.MulAdd(t.weight, values[t.v], offsets*t.offset)
		if p.isLeast && i > 0 {
			total = min(total, own)
		} else {
			total = exact.MulAdd(1, own, total)
		}
	}
	if isSpeed {
		return total / p.head.weight
	}
	return arith.CeilDiv(exact.MulAdd(-1, p.head.offset, total), p.head.weight)
}

// pushReader lists the pushes of a store's present state that move given bounds.
type pushReader struct {
	s      *kernel.Store
	vars   []kernel.Int // by variable of the model
	heads  map[kernel.Var]int64
	pushes []push
	exact  arith.Exact
}

// term returns coef * x. A constant is one on a fixed variable.
func (r *pushReader) term(coef int64, x model.Int) weighted {
	own, scale := r.vars[x.Var], r.exact.MulAdd(coef, x.Scale, 0)
	offset := r.exact.MulAdd(scale, own.Offset, r.exact.MulAdd(coef, x.Offset, 0))
	if scale < 0 {
		return weighted{own.Var.Neg(), -scale, offset}
	}
	return weighted{own.Var, scale, offset}
}

func (r *pushReader) isHead(t weighted) bool { return t.weight > 0 && r.heads[t.v] > 0 }

func (r *pushReader) atom(l model.Lit) kernel.Atom {
	if l.IsNegated() {
		return r.vars[l.Var()].AtMost(0)
	}
	return r.vars[l.Var()].AtLeast(1)
}

func (r *pushReader) read(c *model.Constraint) {
	relation, premise := c.Relation, r.atom(c.Enforcer)
	if c.Reified && r.s.Excluded(premise) {
		relation, premise = relation.(model.Conditional).Negation(), premise.Not()
	}
	if !r.s.Holds(premise) {
		return
	}
	switch relation := relation.(type) {
	case *model.Linear:
		r.linear(relation, premise)
	case *model.Absolute:
		r.maximum(relation.Result, []model.Int{relation.X, relation.X.Neg()}, premise)
	case *model.Maximum:
		r.maximum(relation.Result, relation.Items, premise)
	case *model.Element:
		r.element(relation, premise)
	case *model.Quotient:
		r.quotient(relation, premise)
	}
}

// atMost adds the pushes of a sum that is at most 0.
func (r *pushReader) atMost(terms sum, premises ...kernel.Atom) {
	for i, t := range terms {
		head := r.term(-t.coef, t.x)
		if !r.isHead(head) {
			continue
		}
		p := push{head: head, premises: premises}
		for j, other := range terms {
			if j != i {
				p.tails = append(p.tails, r.term(other.coef, other.x))
			}
		}
		r.s.Ticks += int64(len(terms))
		r.pushes = append(r.pushes, p)
	}
}

func (r *pushReader) linear(l *model.Linear, premise kernel.Atom) {
	for _, sign := range [...]int64{1, -1} {
		if l.Comparison == model.Equal || l.Comparison == model.AtMost && sign > 0 {
			terms := sum{{-sign, model.Constant(l.Constant)}}
			for _, t := range l.Terms {
				terms = append(terms, sum{{sign * t.Coef, t.Var.Int()}}...)
			}
			r.atMost(terms, premise)
		}
	}
}

// oneOf adds that an operand, times a sign, is at least one of some others.
func (r *pushReader) oneOf(sign int64, x model.Int, others []model.Int, premises ...kernel.Atom) {
	p := push{head: r.term(sign, x), isLeast: true, premises: premises}
	if !r.isHead(p.head) || len(others) == 0 {
		return
	}
	for _, other := range others {
		p.tails = append(p.tails, r.term(sign, other))
	}
	r.pushes = append(r.pushes, p)
}

func (r *pushReader) maximum(result model.Int, items []model.Int, premise kernel.Atom) {
	r.oneOf(-1, result, items, premise)
	for _, x := range items {
		r.atMost(sum{{1, x}, {-1, result}}, premise)
	}
}

func (r *pushReader) element(e *model.Element, premise kernel.Atom) {
	premises, index := []kernel.Atom{premise}, r.vars[e.Index.Var]
	var live []model.Int
	for i, x := range e.Items {
		at := e.First + int64(i)
		if e.Index.IsConstant() {
			if at == e.Index.Offset {
				live = append(live, x)
			}
			continue
		}
		switch _, own := e.Index.Solve(at); {
		case e.Index.At(own) != at:
		case r.s.Contains(index, own):
			live = append(live, x)
		default:
			premises = r.s.Now().Lacking(premises, index, own)
		}
	}
	r.s.Ticks += int64(len(e.Items))
	for _, sign := range [...]int64{1, -1} {
		r.oneOf(sign, e.Result, live, premises...)
		if len(live) == 1 {
			r.atMost(sum{{sign, e.Result}, {-sign, live[0]}}, premises...)
		}
	}
}

// quotient is for a constant divisor, and a dividend that is not negative.
func (r *pushReader) quotient(q *model.Quotient, premise kernel.Atom) {
	x, divisor := r.term(1, q.X), q.Y.Offset
	if !q.Y.IsConstant() || divisor < 1 || x.weight == 0 {
		return
	}
	if positive := x.v.AtLeast(arith.CeilDiv(-x.offset, x.weight)); r.s.Holds(positive) {
		r.atMost(sum{{divisor, q.Result}, {-1, q.X}}, premise, positive)
		r.atMost(sum{{-divisor, q.Result}, {1, q.X}, {1 - divisor, one}}, premise, positive)
	}
}

// usable drops the pushes that rest on the integer limit.
func (r *pushReader) usable() []push {
	return slices.DeleteFunc(r.pushes, func(p push) bool {
		return slices.ContainsFunc(p.tails, func(t weighted) bool { return r.s.Endless(t.v) })
	})
}
