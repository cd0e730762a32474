package counting

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

func allDifferentRows() []post.Constraint {
	return []post.Constraint{
		row("seapearl_all_different",
			func(v flatzinc.Values) bool { return differ(v.Ints(0)) },
			func(c *post.Call) { allDifferent(c.Binder, c.Ints(0), nil, c.Strength) },
			flatzinc.VarInts),
		row("seapearl_all_different_except",
			func(v flatzinc.Values) bool { return differ(slices.DeleteFunc(v.Ints(0), v.Set(1).Contains)) },
			func(c *post.Call) { allDifferent(c.Binder, c.Ints(0), c.Set(1), c.Strength) },
			flatzinc.VarInts, flatzinc.ParSet),
	}
}

func differ(values []int64) bool { return len(sortedSet(values)) == len(values) }

// allDifferent posts that no two variables share a value outside the excepted ones.
// The default strength is that of values, with Hall intervals for as long as they prune.
func allDifferent(b *post.Binder, xs []kernel.Int, except flatzinc.IntSet, strength flatzinc.Strength) {
	s := b.Store
	if len(xs) < 2 {
		return
	}
	if listable(s, xs, maxListedByChoice) {
		takeEachOnce(b, xs, except)
	} else {
		s.Post(newDistinct(s, xs, except), kernel.Fast)
	}
	Strengthen(s, xs, except, strength)
}

func takeEachOnce(b *post.Binder, xs []kernel.Int, except flatzinc.IntSet) {
	values := allValues(b.Store, xs)
	permutation := len(values) <= len(xs) && !slices.ContainsFunc(values, except.Contains)
	if permutation && len(values) < len(xs) {
		b.Store.AddClause()
		return
	}
	for _, lits := range takers(b.Store, xs, slices.DeleteFunc(values, except.Contains)) {
		if permutation {
			b.Linear.ExactlyOne(lits)
		} else {
			b.Linear.AtMostOne(lits)
		}
	}
}

// The idle runs after which a rule pauses longer: few for one that the model did not ask for.
const (
	unaskedPatience = 4
	askedPatience   = 32
)

// Strengthen adds a redundant propagator to variables that are already known to differ.
func Strengthen(s *kernel.Store, xs []kernel.Int, except flatzinc.IntSet, strength flatzinc.Strength) {
	switch {
	case len(xs) <= 2 || strength == flatzinc.ValueStrength:
	case strength == flatzinc.DomainStrength && listable(s, xs, maxListed):
		s.Post(newMatching(s, xs, except), kernel.Slowest)
	case strength == flatzinc.DefaultStrength:
		s.Post(newHallIntervals(xs, except, unaskedPatience), kernel.Slow)
	default:
		s.Post(newHallIntervals(xs, except, askedPatience), kernel.Slow)
	}
}
