package builtin

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// clauseOf reads a call as the literals of a disjunction.
type clauseOf func(*post.Call) []kernel.Lit

func listed(c *post.Call) []kernel.Lit { return appendLits(c, c.Clause(), 0, 0) }

func mixed(c *post.Call) []kernel.Lit { return appendLits(c, listed(c), 1, 1) }

func paired(c *post.Call) []kernel.Lit { return append(c.Clause(), c.Lit(0), c.Lit(1)) }

func appendLits(c *post.Call, lits []kernel.Lit, arg int, flip kernel.Lit) []kernel.Lit {
	for _, e := range c.Model.Array(c.Args[arg]) {
		lits = append(lits, c.LitOf(e)^flip)
	}
	return lits
}

// dual is the disjunction that is false exactly when all of the literals are true.
func (read clauseOf) dual() clauseOf {
	return func(c *post.Call) []kernel.Lit {
		lits := read(c)
		for i, l := range lits {
			lits[i] = l.Not()
		}
		return lits
	}
}

func (read clauseOf) holds(c *post.Call, guard kernel.Lit) {
	c.Store.AddClause(append(read(c), guard.Not())...)
}

func (read clauseOf) fails(c *post.Call, guard kernel.Lit) {
	for _, l := range read(c) {
		c.Store.AddClause(guard.Not(), l.Not())
	}
}

// parity posts guard -> (an odd number of the literals are true) = odd, as a chain of sums.
func parity(odd kernel.Lit) func(*post.Call, kernel.Lit) {
	return func(c *post.Call, guard kernel.Lit) {
		s, lits := c.Store, append(c.Lits(0), kernel.False, kernel.False)
		sum, lits := lits[0], lits[1:max(2, len(lits)-2)]
		for i, l := range lits {
			next, when := odd, guard
			if i+1 < len(lits) {
				next, when = s.NewBool(), kernel.True
			}
			s.AddClause(when.Not(), sum.Not(), l.Not(), next.Not())
			s.AddClause(when.Not(), sum, l, next.Not())
			s.AddClause(when.Not(), sum.Not(), l, next)
			s.AddClause(when.Not(), sum, l.Not(), next)
			sum = next
		}
	}
}
