package ordering

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/builtin"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// extremeRow defines name(xs, first, index): counting from first, index is the earliest position
// at which sign * x is greatest.
func extremeRow(name string, array flatzinc.Param, sign int64) post.Constraint {
	return post.Constraint{
		Predicate: flatzinc.Predicate{
			Name: name, Params: []flatzinc.Param{array, flatzinc.ParInt, flatzinc.VarInt},
			Holds: func(v flatzinc.Values) bool {
				best := 0
				for i := range v.Len(0) {
					if sign*v.At(0, i) > sign*v.At(0, best) {
						best = i
					}
				}
				return v.Len(0) > 0 && v.Int(2) == v.Int(1)+int64(best)
			},
		},
		Post: func(c *post.Call) {
			xs := c.Ints(0)
			for i := 0; sign < 0 && i < len(xs); i++ {
				xs[i] = xs[i].Neg()
			}
			postArgMax(c.Binder, xs, c.Const(1), c.Int(2))
		},
	}
}

// postArgMax names the maximum, which the chosen x equals, no x exceeds, and no earlier x reaches.
// That takes linear space, and nogoods can speak of the maximum.
func postArgMax(b *post.Binder, xs []kernel.Int, first int64, index kernel.Int) {
	s := b.Store
	if b.Within(index, first, first+int64(len(xs))-1); s.Refuted() {
		return
	}
	lo, hi := int64(-flatzinc.Infinity), int64(-flatzinc.Infinity)
	for _, x := range xs {
		if !s.Endless(x.Var) {
			lo = max(lo, s.Min(x))
		}
		if hi = max(hi, s.Max(x)); s.Endless(x.Var.Neg()) {
			hi = flatzinc.Infinity
		}
	}
	maximum := b.NewInt(lo, hi)
	cases := make([]builtin.Case, len(xs))
	for i, x := range xs {
		position := first + int64(i)
		cases[i] = builtin.Case{When: s.Equals(index, position), X: x}
		b.Linear.Precedes(x, 0, maximum, kernel.True)
		b.Linear.Precedes(x, 1, maximum, s.Literal(index.AtLeast(position+1)))
	}
	if !s.Refuted() {
		builtin.Select(b, maximum, cases)
	}
}
