package builtin

import (
	"sort"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var powerRule = post.Rule[*model.Power]{
	Post:    postPow,
	NoRows:  "its hull is far from it except on the smallest domains",
	Compute: computePower,
}

func computePower(m *post.Meter, r *model.Power) (int64, int64) {
	base, exponent := m.Of(r.Base), m.Of(r.Exponent)
	if exponent < 0 && arith.Abs(base) != 1 {
		return 0, arith.Bit(base == 0)
	}
	size := arith.Pow(arith.Abs(base), arith.Abs(exponent))
	if base < 0 && exponent%2 != 0 {
		return -size, 0
	}
	return size, 0
}

// postPow leaves signs, the bases 0 and 1, and exponents below 1 to clauses.
func postPow(c *post.Call, r *model.Power) {
	s, x, y, z := c.Store, c.Int(r.Base), c.Int(r.Exponent), c.Int(r.Result)
	if s.Fixed(y) && s.Min(y) == 2 {
		Product(c.Binder, x, x, z)
		return
	}
	odd := kernel.False
	if s.Min(x) < 0 {
		odd = s.NewBool()
		half := c.NewInt(-reach(s, y), reach(s, y))
		c.Linear.Equal([]linear.Term{{Coef: 2, X: half}, {Coef: 1, X: odd.Int()}, {Coef: -1, X: y}}, 0, kernel.True)
	}
	atLeast := func(x kernel.Int, k int64) kernel.Lit { return s.Literal(x.AtLeast(k)) }
	s.AddClause(atLeast(x, 0).Not(), atLeast(z, 0))
	s.AddClause(odd, atLeast(z, 0))
	s.AddClause(odd.Not(), atLeast(x, 0), atLeast(z, 1).Not())

	base, size := magnitude(c.Binder, x), magnitude(c.Binder, z)
	s.AddClause(atLeast(y, 0), atLeast(base, 1))
	s.AddClause(atLeast(y, 0), atLeast(base, 2).Not(), atLeast(size, 1).Not())
	s.AddClause(atLeast(y, 1).Not(), atLeast(base, 1), atLeast(size, 1).Not())
	s.AddClause(atLeast(y, 1), atLeast(size, 2).Not())
	s.AddClause(atLeast(base, 2), atLeast(size, 2).Not())
	s.AddClause(s.Equals(y, 0).Not(), atLeast(size, 1))
	s.AddClause(s.Equals(base, 1).Not(), atLeast(size, 1))
	s.Post(&power{base: base, exponent: y, result: size}, kernel.Linear)
}

// power enforces base^exponent = result on bounds, where it rises with both: from a base
// and an exponent of 1 on. Base and result are non-negative, and powers saturate.
type power struct {
	kernel.Eager
	base, exponent, result kernel.Int
}

func (p *power) Attach(w kernel.Watcher) {
	w.OnBounds(p.base)
	w.OnBounds(p.exponent)
	w.OnBounds(p.result)
}

// first returns the least value from lo to hi for which a rising condition holds, or hi + 1.
func first(lo, hi int64, holds func(int64) bool) int64 {
	return lo + int64(sort.Search(int(hi-lo+1), func(i int) bool { return holds(lo + int64(i)) }))
}

func (p *power) Propagate(s *kernel.Store) bool {
	loBase, loExp, top := s.Min(p.base), s.Min(p.exponent), s.Max(p.result)
	if loBase >= 1 && loExp >= 1 {
		base, exp, result := p.base.AtLeast(loBase), p.exponent.AtLeast(loExp), p.result.AtMost(top)
		if !s.Imply(p.result.AtLeast(arith.Pow(loBase, loExp)), base, exp) {
			return false
		}
		if !s.Endless(p.result.Var.Neg()) {
			tooBig := first(loBase, s.Max(p.base), func(b int64) bool { return arith.Pow(b, loExp) > top })
			tooHigh := first(loExp, s.Max(p.exponent), func(e int64) bool { return arith.Pow(loBase, e) > top })
			if !s.Imply(p.base.AtMost(tooBig-1), exp, result) || !s.Imply(p.exponent.AtMost(tooHigh-1), base, result) {
				return false
			}
		}
	}
	hiBase, hiExp, low := s.Max(p.base), s.Max(p.exponent), s.Min(p.result)
	if hiBase < 1 || hiExp < 1 {
		return true
	}
	base, exp, result := p.base.AtMost(hiBase), p.exponent.AtMost(hiExp), p.result.AtLeast(low)
	if !s.Imply(p.result.AtMost(arith.Pow(hiBase, hiExp)), base, exp) {
		return false
	}
	return low < 2 ||
		s.Imply(p.base.AtLeast(first(1, hiBase, func(b int64) bool { return arith.Pow(b, hiExp) >= low })), exp, result) &&
			s.Imply(p.exponent.AtLeast(first(1, hiExp, func(e int64) bool { return arith.Pow(hiBase, e) >= low })), base, result)
}
