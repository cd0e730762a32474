package counting

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// countRows compare a number with the occurrences of a constant, in that order, as MiniZinc does.
func countRows() []post.Constraint {
	return []post.Constraint{
		countRow("seapearl_count_eq", func(n, count int64) bool { return n == count }, (*linear.System).Equal),
		countRow("seapearl_count_leq", func(n, count int64) bool { return n <= count }, (*linear.System).AtLeast),
		countRow("seapearl_count_geq", func(n, count int64) bool { return n >= count }, (*linear.System).AtMost),
	}
}

func countRow(name string, compare func(n, count int64) bool, relate func(*linear.System, []linear.Term, int64, kernel.Lit)) post.Constraint {
	holds := func(v flatzinc.Values) bool {
		var count int64
		for i := range v.Len(0) {
			if v.At(0, i) == v.Int(1) {
				count++
			}
		}
		return compare(v.Int(2), count)
	}
	return row(name, holds, func(c *post.Call) {
		lits := takers(c.Store, c.Ints(0), []int64{c.Const(1)})[0]
		relate(c.Linear, c.AppendTerm(linear.Count(lits...), -1, c.Args[2]), 0, kernel.True)
	}, flatzinc.VarInts, flatzinc.ParInt, flatzinc.VarInt)
}

// postExactly posts that count of the literals are true.
func postExactly(b *post.Binder, lits []kernel.Lit, count kernel.Int) {
	b.Within(count, 0, int64(len(lits)))
	b.Linear.Equal(append(linear.Count(lits...), linear.Term{Coef: -1, X: count}), 0, kernel.True)
}
