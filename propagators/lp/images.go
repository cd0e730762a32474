package lp

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

// image says that a value literal of a result is the sum of its cases.
type image struct {
	is    kernel.Lit
	cases []kernel.Lit
}

// Image implements post.Rows.
func (b *builder) Image(is kernel.Lit, cases []kernel.Lit) {
	b.images = append(b.images, image{is, cases})
	for _, when := range cases {
		b.supports[[2]kernel.Lit{when, is}] = true
	}
}

// isSupport reports whether a clause only ties an image to its cases. Leaving those out keeps
// the values of a result that nothing else asks about out of the LP.
func (b *builder) isSupport(clause []kernel.Lit) bool {
	supports := func(when, is kernel.Lit) bool { return b.supports[[2]kernel.Lit{when, is}] }
	if len(clause) == 2 && (supports(clause[0].Not(), clause[1]) || supports(clause[1].Not(), clause[0])) {
		return true
	}
	return len(b.supports) > 0 && slices.ContainsFunc(clause, func(is kernel.Lit) bool {
		return !slices.ContainsFunc(clause, func(l kernel.Lit) bool { return l != is && !b.store.IsFalse(l) && !supports(l, is.Not()) })
	})
}

func (b *builder) linkImages() {
	for _, m := range b.images {
		if b.alias(kernel.Var(m.is)).used || b.store.IsTrue(m.is) {
			b.equal(0, append(linear.Count(m.cases...), linear.Term{Coef: -1, X: m.is.Int()})...)
		}
	}
}
