package ordering

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/builtin"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var argMaxRule = post.Rule[*model.ArgMax]{
	Post:   func(c *post.Call, r *model.ArgMax) { postArgMax(c.Binder, c.Ints(r.Items), r.First, c.Int(r.Result)) },
	NoRows: post.PostedAsRows,
	Compute: func(m *post.Meter, r *model.ArgMax) (int64, int64) {
		values := m.Values(r.Items)
		if len(values) == 0 {
			return 0, 1
		}
		return r.First + int64(slices.Index(values, slices.Max(values))), 0
	},
}

// postArgMax names the maximum, which the chosen x equals, no x exceeds, and no earlier x reaches.
// That takes linear space, and nogoods can speak of the maximum.
func postArgMax(b *post.Binder, xs []kernel.Int, first int64, index kernel.Int) {
	s := b.Store
	b.Within(index, first, first+int64(len(xs))-1)
	if s.Refuted() {
		return
	}
	lo, hi := int64(-model.Infinity), int64(-model.Infinity)
	for _, x := range xs {
		if !s.Endless(x.Var) {
			lo = max(lo, s.Min(x))
		}
		hi = max(hi, s.Max(x))
		if s.Endless(x.Var.Neg()) {
			hi = model.Infinity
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
