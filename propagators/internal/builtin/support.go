package builtin

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// maxTuples limits the solutions listed for one equation.
const maxTuples = 1 << 14

// supportValues makes a small equation of two or three variables domain consistent, by
// listing its solutions. MiniZinc asks for that where it computes an index into a matrix.
func supportValues(b *post.Binder, terms []linear.Term, value int64) {
	s := b.Store
	var exact arith.Exact
	var free []linear.Term
	for _, t := range terms {
		if s.Fixed(t.X) {
			value = exact.MulAdd(-t.Coef, s.Min(t.X), value)
		} else if t.Coef != 0 {
			free = append(free, t)
		}
	}
	if len(free) == 2 {
		free = append(free, linear.Term{Coef: 1, X: kernel.Const(0)})
	}
	if len(free) != 3 {
		return
	}
	slices.SortFunc(free, func(a, b linear.Term) int { return cmp.Compare(s.Size(a.X), s.Size(b.X)) })
	if arith.Mul(s.Size(free[0].X), s.Size(free[1].X)) > maxTuples {
		return
	}
	var tuples [][3]int64
	var lasts []int64
	for _, u := range s.Values(nil, free[0].X) {
		for _, v := range s.Values(nil, free[1].X) {
			rest := exact.MulAdd(-free[0].Coef, u, exact.MulAdd(-free[1].Coef, v, value))
			if w := rest / free[2].Coef; rest%free[2].Coef == 0 && s.Contains(free[2].X, w) {
				tuples, lasts = append(tuples, [3]int64{u, v, w}), append(lasts, w)
			}
		}
	}
	if exact.Overflowed {
		return
	}
	slices.Sort(lasts)
	indexed := len(slices.Compact(lasts)) == len(tuples) // the last variable tells the tuple
	rows := make([]kernel.Lit, len(tuples))
	for i, t := range tuples {
		if indexed {
			rows[i] = s.Equals(free[2].X, t[2])
		} else {
			rows[i] = b.And(s.Equals(free[0].X, t[0]), s.Equals(free[1].X, t[1]))
		}
	}
	for column, t := range free {
		choices := make([]post.Choice, len(tuples))
		for i, tuple := range tuples {
			choices[i] = post.Choice{When: rows[i], Value: tuple[column]}
		}
		b.Choose(t.X, choices)
	}
}
