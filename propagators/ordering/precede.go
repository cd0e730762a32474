package ordering

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/builtin"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// chainRow defines (chain, xs): a value of the chain occurs in xs only after the one before it.
func chainRow() post.Constraint {
	return post.Constraint{
		Predicate: flatzinc.Predicate{
			Name: "seapearl_value_precede_chain", Params: []flatzinc.Param{flatzinc.ParInts, flatzinc.VarInts}, Holds: chainHolds,
		},
		Post: func(c *post.Call) { postChain(c.Binder, c.Consts(0), c.Ints(1)) },
	}
}

func chainHolds(v flatzinc.Values) bool {
	first := map[int64]int{}
	for i, value := range slices.Backward(v.Ints(1)) {
		first[value] = i
	}
	for k := 1; k < v.Len(0); k++ {
		before, preceded := first[v.At(0, k-1)]
		if at, occurs := first[v.At(0, k)]; occurs && (!preceded || before >= at) {
			return false
		}
	}
	return true
}

// postChain is domain consistent, by clauses over a literal for "the value has occurred by now".
func postChain(b *post.Binder, chain []int64, xs []kernel.Int) {
	s := b.Store
	if len(chain) < 2 {
		return
	}
	if countsUpToTop(s, chain, xs) && len(chain)*len(xs) > maxChainLiterals {
		postSequence(b, xs, chain[0]-1)
		return
	}
	seen := slices.Repeat([]kernel.Lit{kernel.False}, len(chain))
	for _, x := range xs {
		// Going down, seen[k-1] still speaks of the variables before x.
		for k, value := range slices.Backward(chain) {
			allowed := kernel.True
			if k > 0 {
				allowed = seen[k-1]
			}
			if s.IsFalse(allowed) {
				b.Exclude(x, value, value, kernel.True)
				continue
			}
			if s.IsTrue(seen[k]) {
				continue
			}
			is := s.Equals(x, value)
			if k == len(chain)-1 {
				s.AddClause(is.Not(), allowed)
			} else if !s.IsFalse(is) {
				seen[k] = b.And(seen[k].Not(), is.Not()).Not()
				s.AddClause(seen[k].Not(), allowed)
			}
		}
	}
}

// maxChainLiterals is the size from which a chain that counts upwards is better off without literals.
const maxChainLiterals = 1 << 12

// countsUpToTop reports whether the chain is consecutive, and no variable can exceed it.
func countsUpToTop(s *kernel.Store, chain []int64, xs []kernel.Int) bool {
	for k := 1; k < len(chain); k++ {
		if chain[k] != chain[k-1]+1 {
			return false
		}
	}
	return chain[0] > -kernel.Limit && !slices.ContainsFunc(xs, func(x kernel.Int) bool { return s.Max(x) > chain[len(chain)-1] })
}

// sequenceRow defines (xs): each positive value but 1 occurs only after the one below it.
func sequenceRow() post.Constraint {
	return post.Constraint{
		Predicate: flatzinc.Predicate{
			Name: "seapearl_seq_precede_chain", Params: []flatzinc.Param{flatzinc.VarInts},
			Holds: func(v flatzinc.Values) bool {
				var highest int64
				for _, value := range v.Ints(0) {
					if value > highest+1 {
						return false
					}
					highest = max(highest, value)
				}
				return true
			},
		},
		Post: func(c *post.Call) { postSequence(c.Binder, c.Ints(0), 0) },
	}
}

// postSequence posts that the running maximum, which starts at base, rises by at most one a step.
// That takes linear space whatever the domains.
func postSequence(b *post.Binder, xs []kernel.Int, base int64) {
	s, highest := b.Store, b.Constant(base)
	top := base
	for _, x := range xs {
		top = max(top, s.Max(x))
	}
	for _, x := range xs {
		if s.Min(highest) >= top-1 {
			return
		}
		if s.Require(x.AtMost(s.Max(highest) + 1)); s.Refuted() {
			return
		}
		if s.Max(x) <= s.Min(highest) {
			continue
		}
		next := b.NewInt(max(s.Min(highest), s.Min(x)), max(s.Max(highest), s.Max(x)))
		builtin.Maximum(b, next, highest, x)
		b.Linear.Precedes(next, -1, highest, kernel.True)
		highest = next
	}
}
