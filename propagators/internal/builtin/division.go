package builtin

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var quotientRule = post.Rule[*model.Quotient]{
	Post:   postDiv,
	NoRows: post.PostedAsRows,
	Compute: func(m *post.Meter, r *model.Quotient) (int64, int64) {
		if m.Of(r.Y) == 0 {
			return 0, 1
		}
		return m.Of(r.X) / m.Of(r.Y), 0
	},
}

var remainderRule = post.Rule[*model.Remainder]{
	Post:   postMod,
	NoRows: post.PostedAsRows,
	Compute: func(m *post.Meter, r *model.Remainder) (int64, int64) {
		if m.Of(r.Y) == 0 {
			return 0, 1
		}
		return m.Of(r.X) % m.Of(r.Y), 0
	},
}

// divide posts the non-negative quotient and remainder of |x| by |y|, and rules out y = 0.
func divide(b *post.Binder, x, y, quotient, remainder kernel.Int) {
	s := b.Store
	b.Exclude(y, 0, 0, kernel.True)
	x, y = magnitude(b, x), magnitude(b, y)
	s.Require(y.AtLeast(1))
	b.Linear.Precedes(remainder, 1, y, kernel.True)
	whole := linear.Term{Coef: s.Min(y), X: quotient}
	if !s.Fixed(y) {
		whole = linear.Term{Coef: 1, X: b.NewInt(0, reach(s, x))}
		Product(b, y, quotient, whole.X)
	}
	b.Linear.Equal([]linear.Term{whole, {Coef: 1, X: remainder}, {Coef: -1, X: x}}, 0, kernel.True)
}

func postDiv(c *post.Call, r *model.Quotient) {
	x, y, z := c.Int(r.X), c.Int(r.Y), c.Int(r.Result)
	signOfProduct(c.Binder, x, y, z)
	divide(c.Binder, x, y, magnitude(c.Binder, z), c.NewInt(0, reach(c.Store, y)))
}

func postMod(c *post.Call, r *model.Remainder) {
	s, x, y, z := c.Store, c.Int(r.X), c.Int(r.Y), c.Int(r.Result)
	if s.Fixed(y) && s.Min(y) != 0 && s.Size(x) <= tabulated {
		c.Function(x, z, func(v int64) (int64, bool) { return v % s.Min(y), true })
		return
	}
	signOfProduct(c.Binder, x, kernel.Const(1), z)
	divide(c.Binder, x, y, c.NewInt(0, reach(s, x)), magnitude(c.Binder, z))
}

// tabulated is the largest domain over which a function of one variable is listed.
const tabulated = 256
