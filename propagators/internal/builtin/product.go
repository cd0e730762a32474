package builtin

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var productRule = post.Rule[*model.Product]{
	Post: func(c *post.Call, r *model.Product) { Product(c.Binder, c.Int(r.X), c.Int(r.Y), c.Int(r.Result)) },
	Relax: func(c *post.Call, rows post.Rows, r *model.Product) {
		hull{rows, c.Store}.product(c.Int(r.X), c.Int(r.Y), c.Int(r.Result))
	},
	Compute: func(m *post.Meter, r *model.Product) (int64, int64) { return arith.Mul(m.Of(r.X), m.Of(r.Y)), 0 },
}

// Product posts x * y = z, on bounds. Signs are left to clauses, so that the propagator
// sees magnitudes only.
func Product(b *post.Binder, x, y, z kernel.Int) {
	s := b.Store
	if s.Size(y) < s.Size(x) {
		x, y = y, x
	}
	switch {
	case s.Fixed(x):
		b.Linear.Equal([]linear.Term{{Coef: s.Min(x), X: y}, {Coef: -1, X: z}}, 0, kernel.True)
	case s.Min(x) == 0 && s.Max(x) == 1:
		on := s.Literal(x.AtLeast(1))
		if s.Min(y) == 0 && s.Max(y) == 1 {
			both := s.Literal(z.AtLeast(1))
			b.Within(z, 0, 1)
			s.AddClause(both.Not(), on)
			s.AddClause(both.Not(), s.Literal(y.AtLeast(1)))
			s.AddClause(both, on.Not(), s.Literal(y.AtMost(0)))
			return
		}
		Select(b, z, []Case{{on.Not(), kernel.Const(0)}, {on, y}})
	default:
		signOfProduct(b, x, y, z)
		sizeX := magnitude(b, x)
		sizeY := sizeX
		if y != x {
			sizeY = magnitude(b, y)
		}
		s.Post(&product{x: sizeX, y: sizeY, z: magnitude(b, z)}, kernel.Linear)
	}
}

// signOfProduct gives z the sign of x * y, or lets it be 0.
func signOfProduct(b *post.Binder, x, y, z kernel.Int) {
	s := b.Store
	if x == y {
		s.Require(z.AtLeast(0))
		return
	}
	// A factor that is at most 0 is covered, its 0 included, by the case of its negation.
	rises := func(x kernel.Int) bool { return s.Max(x) > 0 || s.Min(x) == 0 }
	for _, c := range [][3]kernel.Int{{x, y, z}, {x.Neg(), y.Neg(), z}, {x.Neg(), y, z.Neg()}, {x, y.Neg(), z.Neg()}} {
		if rises(c[0]) && rises(c[1]) && s.Min(c[2]) < 0 {
			s.AddClause(s.Literal(c[0].AtMost(-1)), s.Literal(c[1].AtMost(-1)), s.Literal(c[2].AtLeast(0)))
		}
	}
}

// reach returns the largest magnitude of x, or a number past the limit if x is unbounded.
func reach(s *kernel.Store, x kernel.Int) int64 {
	if s.Endless(x.Var) || s.Endless(x.Var.Neg()) {
		return arith.Huge
	}
	return max(s.Max(x), -s.Min(x))
}

// magnitude returns |x|.
func magnitude(b *post.Binder, x kernel.Int) kernel.Int {
	switch s := b.Store; {
	case s.Min(x) >= 0:
		return x
	case s.Max(x) <= 0:
		return x.Neg()
	}
	size := b.NewInt(0, reach(b.Store, x))
	absolute(b, x, size)
	return size
}

// The rules of a product. The last three come again, plus one, with x and y swapped.
const (
	leastProduct    = 0 // z >= min x * min y
	greatestProduct = 1 // z <= max x * max y
	leastFactor     = 2 // x >= min z / max y
	greatestFactor  = 4 // x <= max z / min y
	belowProduct    = 6 // x <= max z, as y >= 1
)

// product enforces x * y = z on the bounds of non-negative variables. Products saturate.
type product struct {
	x, y, z  kernel.Int
	divisors divisors
}

func (p *product) Attach(w kernel.Watcher) {
	w.OnBounds(p.x)
	w.OnBounds(p.y)
	w.OnBounds(p.z)
}

func (p *product) factors(swap int32) (x, y kernel.Int) {
	if swap&1 != 0 {
		return p.y, p.x
	}
	return p.x, p.y
}

func (p *product) Propagate(s *kernel.Store) bool {
	if !s.Set(p.z.AtLeast(arith.Mul(s.Min(p.x), s.Min(p.y))), leastProduct) ||
		!s.Set(p.z.AtMost(arith.Mul(s.Max(p.x), s.Max(p.y))), greatestProduct) {
		return false
	}
	for swap := range int32(2) {
		x, y := p.factors(swap)
		if low, top := s.Min(p.z), s.Max(y); top > 0 && arith.Mul(s.Min(x), top) < low &&
			!s.Set(x.AtLeast(arith.CeilDiv(low, top)), leastFactor+swap) {
			return false
		}
		rule := int32(greatestFactor)
		if s.Min(y) == 1 {
			rule = belowProduct
		}
		if top, low := s.Max(p.z), s.Min(y); arith.Mul(s.Max(x), low) > top && !s.Endless(p.z.Var.Neg()) &&
			!s.Set(x.AtMost(top/low), rule+swap) {
			return false
		}
	}
	return s.Min(p.z) < 1 || s.Max(p.z)-s.Min(p.z) >= fewResults || p.divisors.filter(s, p.x, p.y, p.z)
}

func (p *product) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	x, y := p.factors(hint)
	switch hint {
	case leastProduct:
		low := past.Min(y)
		return append(why, x.AtLeast(arith.CeilDiv(p.z.Needed(need), low)), y.AtLeast(low))
	case greatestProduct:
		if past.Max(x) < past.Max(y) {
			x, y = y, x
		}
		top := past.Max(y)
		if top > 0 {
			why = append(why, x.AtMost(-p.z.Neg().Needed(need)/top))
		}
		return append(why, y.AtMost(top))
	case leastFactor, leastFactor + 1:
		below := x.Needed(need) - 1
		if below > 0 {
			why = append(why, y.AtMost(past.Max(y)))
		}
		return append(why, p.z.AtLeast(below*past.Max(y)+1))
	}
	above, low := 1-x.Neg().Needed(need), past.Min(y)
	return append(why, p.z.AtMost(arith.Mul(above, low)-1), y.AtLeast(low))
}

// Follows holds for a factor of 1 or more, by which the product moves at least as far as the other.
func (p *product) Follows(hint int32, leader kernel.Var) kernel.Following {
	x, y := p.factors(hint)
	switch {
	case x.Var.Index() == y.Var.Index():
	case hint == leastProduct:
		return kernel.Upwards
	case hint >= belowProduct && leader == p.z.Var.Neg() && leader != y.Var:
		return kernel.BothWays
	}
	return kernel.Unrelated
}
