package builtin

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var clauseRule = post.Rule[*model.Clause]{
	Post: conditional(
		func(c *post.Call, r *model.Clause, guard kernel.Lit) { some(c, r.Lits, keep, guard) },
		func(c *post.Call, r *model.Clause, guard kernel.Lit) { each(c, r.Lits, flip, guard) }),
	NoRows:    post.PostedAsRows,
	Violation: func(m *post.Meter, r *model.Clause) int64 { return arith.Bit(!slices.ContainsFunc(r.Lits, m.IsTrue)) },
}

var conjunctionRule = post.Rule[*model.Conjunction]{
	Post: conditional(
		func(c *post.Call, r *model.Conjunction, guard kernel.Lit) { each(c, r.Lits, keep, guard) },
		func(c *post.Call, r *model.Conjunction, guard kernel.Lit) { some(c, r.Lits, flip, guard) }),
	NoRows:    post.PostedAsRows,
	Violation: func(m *post.Meter, r *model.Conjunction) int64 { return int64(len(r.Lits)) - countTrue(m, r.Lits) },
}

var parityRule = post.Rule[*model.Parity]{
	Post: conditional(
		func(c *post.Call, r *model.Parity, guard kernel.Lit) { postParity(c, r.Lits, !r.Even, guard) },
		func(c *post.Call, r *model.Parity, guard kernel.Lit) { postParity(c, r.Lits, r.Even, guard) }),
	NoRows:    post.PostedAsRows,
	Violation: func(m *post.Meter, r *model.Parity) int64 { return arith.Bit((countTrue(m, r.Lits)%2 == 0) != r.Even) },
}

// The signs under which literals are taken.
const keep, flip kernel.Lit = 0, 1

func some(c *post.Call, lits []model.Lit, sign, guard kernel.Lit) {
	clause := c.Clause()
	for _, l := range lits {
		clause = append(clause, c.Lit(l)^sign)
	}
	c.Store.AddClause(append(clause, guard.Not())...)
}

func each(c *post.Call, lits []model.Lit, sign, guard kernel.Lit) {
	for _, l := range lits {
		c.Store.AddClause(guard.Not(), c.Lit(l)^sign)
	}
}

func countTrue(m *post.Meter, lits []model.Lit) (count int64) {
	m.Ticks += int64(len(lits) >> 2)
	for _, l := range lits {
		count += arith.Bit(m.IsTrue(l))
	}
	return count
}

// postParity posts guard -> (an odd number of the literals are true) = odd, as a chain of sums.
func postParity(c *post.Call, own []model.Lit, odd bool, guard kernel.Lit) {
	s, lits := c.Store, c.AppendLits(nil, own)
	for len(lits) < 2 {
		lits = append(lits, kernel.False)
	}
	sum := lits[0]
	for i, l := range lits[1:] {
		next, when := kernel.False^kernel.Lit(arith.Bit(odd)), guard
		if i+2 < len(lits) {
			next, when = s.NewBool(), kernel.True
		}
		s.AddClause(when.Not(), sum.Not(), l.Not(), next.Not())
		s.AddClause(when.Not(), sum, l, next.Not())
		s.AddClause(when.Not(), sum.Not(), l, next)
		s.AddClause(when.Not(), sum, l.Not(), next)
		sum = next
	}
}
