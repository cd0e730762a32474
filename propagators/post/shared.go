package post

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

// Modest bounds numbers of which a few can be added to each other or to an offset.
const Modest = kernel.MaxOffset >> 3

// shared holds auxiliary variables that several constraints may ask for, so that what
// is learned about one serves them all.
type shared struct {
	sums   map[[2]kernel.Var]kernel.Int
	groups map[int]membership // by Var.Index
	orders map[[4]kernel.Int]kernel.Lit
	sumsOn [][]int32 // by model variable

	horizons []Horizon
}

// IsModest reports whether the values and the offset of x are within ±Modest.
func (b *Binder) IsModest(x kernel.Int) bool {
	return max(-b.Store.Min(x), b.Store.Max(x), arith.Abs(x.Offset)) <= Modest
}

// SumOf returns x + y, as the model's own variable if it has one. Both must be modest.
func (b *Binder) SumOf(x, y kernel.Int) kernel.Int {
	s := b.Store
	switch {
	case s.Fixed(y):
		return x.Plus(s.Min(y))
	case s.Fixed(x):
		return y.Plus(s.Min(x))
	case b.shared.sums == nil:
		b.indexSums()
	}
	offset := x.Offset + y.Offset
	if sum, ok := b.shared.sums[pairOf(x, y)]; ok {
		return sum.Plus(offset)
	}
	sum := b.NewInt(s.Min(x)+s.Min(y), s.Max(x)+s.Max(y))
	b.Linear.Equal(linear.Sum(x, y, sum.Neg()), 0, kernel.True)
	b.shared.sums[pairOf(x, y)] = sum.Plus(-offset)
	return sum
}

func pairOf(x, y kernel.Int) [2]kernel.Var {
	return [2]kernel.Var{min(x.Var, y.Var), max(x.Var, y.Var)}
}

// indexSums reads each equation ±x ±y ±z = k of the model as the sums that it defines.
func (b *Binder) indexSums() {
	b.shared.sums = map[[2]kernel.Var]kernel.Int{}
	for i := range b.Model.Constraints {
		terms, total, ok := b.ternary(&b.Model.Constraints[i])
		for k := 0; ok && k < len(terms); k++ {
			x, y, rest := terms[k], terms[(k+1)%3], terms[(k+2)%3]
			sum := rest.Neg().Plus(total - x.Offset - y.Offset)
			b.shared.sums[pairOf(x, y)], b.shared.sums[pairOf(x.Neg(), y.Neg())] = sum, sum.Neg()
		}
	}
}

func (b *Binder) ternary(c *model.Constraint) (terms [3]kernel.Int, total int64, ok bool) {
	l, isLinear := c.Relation.(*model.Linear)
	if !isLinear || !c.IsPlain() || l.Comparison != model.Equal || len(l.Terms) != len(terms) {
		return terms, 0, false
	}
	for k, t := range l.Terms {
		if arith.Abs(t.Coef) != 1 {
			return terms, 0, false
		}
		terms[k] = b.Int(model.Int{Scale: t.Coef, Var: t.Var})
		if !b.IsModest(terms[k]) {
			return terms, 0, false
		}
	}
	return terms, l.Constant, arith.Abs(l.Constant) <= Modest
}

// EitherAtMost posts w <= x or y <= z, with one literal that chooses between them.
func (b *Binder) EitherAtMost(w, x, y, z kernel.Int) {
	if w.Var > y.Var {
		w, x, y, z = y, z, w, x
	}
	if b.shared.orders == nil {
		b.shared.orders = map[[4]kernel.Int]kernel.Lit{}
	}
	key := [4]kernel.Int{w, x, y, z}
	if _, posted := b.shared.orders[key]; !posted {
		first := b.Store.NewBool()
		b.shared.orders[key] = first
		b.Linear.Precedes(w, 0, x, first)
		b.Linear.Precedes(y, 0, z, first.Not())
	}
}
