package counting

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var inverseRule = post.Rule[*model.Inverse]{Post: postInverse, NoRows: post.PostedAsRows, Violation: inverseViolation}

// inverseViolation counts the entries of F that G does not lead back from.
func inverseViolation(m *post.Meter, r *model.Inverse) int64 {
	violation := post.Gap(int64(len(r.F)), int64(len(r.G)))
	for i, value := range m.Values(r.F) {
		j, inside := post.Position(value, r.FirstOfG, len(r.G))
		violation += arith.Bit(!inside || m.Of(r.G[j]) != r.FirstOfF+int64(i))
	}
	return violation
}

// postInverse ties f[i] = j to g[j] = i, so the domains of each side keep the other a permutation.
func postInverse(c *post.Call, r *model.Inverse) {
	s := c.Store
	f, fFirst := c.Ints(r.F), r.FirstOfF
	g, gFirst := c.Ints(r.G), r.FirstOfG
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
	if c.Strength == model.BoundsStrength {
		Strengthen(s, g, nil, c.Strength)
	}
	if c.Strength != model.DefaultStrength {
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
