package ordering

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/builtin"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var chainRule = post.Rule[*model.ValueChain]{
	Post:      func(c *post.Call, r *model.ValueChain) { postChain(c.Binder, r.Chain, c.Ints(r.Items)) },
	NoRows:    post.PostedAsRows,
	Violation: chainViolation,
}

// chainViolation counts the values of the chain that come too early.
func chainViolation(m *post.Meter, r *model.ValueChain) (violation int64) {
	values := m.Values(r.Items)
	before := 0
	for k, value := range r.Chain {
		at := slices.Index(values, value)
		violation += arith.Bit(k > 0 && at >= 0 && (before < 0 || before >= at))
		before = at
	}
	m.Ticks += int64(len(r.Chain) * len(values) >> 4)
	return violation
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

var sequenceRule = post.Rule[*model.ValueSequence]{
	Post:   func(c *post.Call, r *model.ValueSequence) { postSequence(c.Binder, c.Ints(r.Items), 0) },
	NoRows: post.PostedAsRows,
	Violation: func(m *post.Meter, r *model.ValueSequence) (violation int64) {
		var highest int64
		for _, value := range m.Values(r.Items) {
			violation += post.Excess(value, highest+1)
			highest = max(highest, value)
		}
		return violation
	},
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
		s.Require(x.AtMost(s.Max(highest) + 1))
		if s.Refuted() {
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
