package counting

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var occursRule = post.Rule[*model.Occurs]{
	Post:   postMember,
	NoRows: post.PostedAsRows,
	Violation: func(m *post.Meter, r *model.Occurs) int64 {
		return arith.Bit(!slices.Contains(m.Values(r.Items), m.Of(r.Value)))
	},
}

// maxSupports limits the literals of member's clauses by value, which a nogood may all hold.
const maxSupports = 256

// postMember asks for a taker of each value where those are few, and else for an equal item.
func postMember(c *post.Call, r *model.Occurs) {
	s, xs, y := c.Store, c.Ints(r.Items), c.Int(r.Value)
	if s.Fixed(y) || s.Size(y) <= maxSupports/int64(len(xs)+1) {
		values, is := s.ValueLits(y)
		for k, lits := range takers(s, xs, values) {
			s.AddClause(append(lits, is[k].Not())...)
		}
		return
	}
	chosen := make([]kernel.Lit, len(xs))
	for i, x := range xs {
		chosen[i] = equality(c.Binder, x, y)
	}
	s.AddClause(chosen...)
}

// equality returns a literal for x = y.
func equality(b *post.Binder, x, y kernel.Int) kernel.Lit {
	s := b.Store
	if s.Max(x) < s.Min(y) || s.Max(y) < s.Min(x) {
		return kernel.False
	}
	difference := []linear.Term{{Coef: 1, X: x}, {Coef: -1, X: y}}
	equal, exists := b.Linear.EqualLit(difference, 0)
	if !exists {
		equal = s.NewBool()
		b.Linear.Equal(difference, 0, equal)
		b.Linear.NotEqual(difference, 0, equal.Not())
	}
	return equal
}
