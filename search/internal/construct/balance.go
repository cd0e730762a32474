package construct

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// maxBalanced is the most terms in an equation that is satisfied on its own.
const maxBalanced = 8

// balancer holds bounds that the short equations imply.
type balancer struct {
	*draft
	bounds []model.Range
}

// balance satisfies the short equations in their order, each by what the earlier ones have left
// open. One sweep each way first narrows the bounds, so that a chain, such as a stock balance, never
// comes to a dead end.
func (d *draft) balance() {
	var equations []*model.Constraint
	for i := range d.Constraints {
		if l := d.Constraints[i].PlainSum(); l != nil && l.Comparison == model.Equal && len(l.Terms) <= maxBalanced {
			equations = append(equations, &d.Constraints[i])
		}
	}
	if len(equations) == 0 {
		return
	}
	b := balancer{d, make([]model.Range, len(d.values))}
	for v := range b.bounds {
		b.bounds[v] = d.reach(model.Var(v).Int())
	}
	for _, c := range equations {
		b.narrowAll(c.PlainSum())
	}
	for _, c := range slices.Backward(equations) {
		b.narrowAll(c.PlainSum())
	}
	for _, c := range equations {
		b.satisfy(c.PlainSum(), c.Defines)
	}
	d.ticks += int64(100 * len(equations))
}

func (b balancer) narrowAll(l *model.Linear) {
	for k := range l.Terms {
		b.narrow(l, k)
	}
}

// narrow bounds one term by the others, unless nothing would be left of it.
func (b balancer) narrow(l *model.Linear, k int) {
	lo, hi := l.Constant, l.Constant
	for i, t := range l.Terms {
		if i != k {
			p, q := arith.Mul(t.Coef, b.bounds[t.Var].Min), arith.Mul(t.Coef, b.bounds[t.Var].Max)
			lo, hi = arith.Add(lo, -max(p, q)), arith.Add(hi, -min(p, q))
		}
	}
	own := l.Terms[k]
	if own.Coef < 0 {
		lo, hi = hi, lo
	}
	bounds := &b.bounds[own.Var]
	narrower := model.Range{Min: max(bounds.Min, arith.CeilDiv(lo, own.Coef)), Max: min(bounds.Max, arith.FloorDiv(hi, own.Coef))}
	if narrower.Min <= narrower.Max {
		*bounds = narrower
	}
}

// satisfy leaves each variable as near to its value as the rest allows, and the defined one for last.
func (b balancer) satisfy(l *model.Linear, defined model.Var) {
	for _, last := range [...]bool{false, true} {
		for k, t := range l.Terms {
			if b.placed[t.Var] || (t.Var == defined) != last {
				continue
			}
			b.narrow(l, k)
			bounds := &b.bounds[t.Var]
			value := b.Domain(t.Var).Ceiling(min(max(b.values[t.Var], bounds.Min), bounds.Max))
			b.place(t.Var.Int(), value)
			*bounds = model.Range{Min: value, Max: value}
		}
	}
}
