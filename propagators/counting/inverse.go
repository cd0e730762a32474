package counting

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

func inverseRow() post.Constraint {
	return row("seapearl_inverse", areInverse, postInverse, flatzinc.VarInts, flatzinc.ParInt, flatzinc.VarInts, flatzinc.ParInt)
}

// areInverse reads f, the first index of f, g and the first index of g.
func areInverse(v flatzinc.Values) bool {
	n := v.Len(0)
	if v.Len(2) != n {
		return false
	}
	for i := range n {
		j := uint64(v.At(0, i) - v.Int(3))
		if j >= uint64(n) || v.At(2, int(j)) != v.Int(1)+int64(i) {
			return false
		}
	}
	return true
}

// postInverse ties f[i] = j to g[j] = i, so the domains of each side keep the other a permutation.
func postInverse(c *post.Call) {
	s := c.Store
	f, fFirst, g, gFirst := c.Ints(0), c.Const(1), c.Ints(2), c.Const(3)
	if len(f) != len(g) {
		s.AddClause()
		return
	}
	last := int64(len(f) - 1)
	for i := range f {
		c.Within(f[i], gFirst, gFirst+last)
		c.Within(g[i], fFirst, fFirst+last)
	}
	if s.Refuted() {
		return
	}
	channel(s, f, fFirst, g, gFirst)
	channel(s, g, gFirst, f, fFirst)
	if c.Strength == flatzinc.BoundsStrength {
		Strengthen(s, g, nil, c.Strength)
	}
	if c.Strength != flatzinc.DefaultStrength {
		Strengthen(s, f, nil, c.Strength)
	}
}

// channel posts f[i] = j -> g[j] = i.
func channel(s *kernel.Store, f []kernel.Int, fFirst int64, g []kernel.Int, gFirst int64) {
	for i, x := range f {
		values, lits := s.ValueLits(x)
		for k, j := range values {
			s.AddClause(lits[k].Not(), s.Equals(g[j-gFirst], fFirst+int64(i)))
		}
	}
}
