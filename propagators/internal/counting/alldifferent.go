package counting

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var allDifferentRule = post.Rule[*model.AllDifferent]{
	Post: func(c *post.Call, r *model.AllDifferent) {
		allDifferent(c.Binder, c.Ints(r.Items), r.Except, c.Strength)
	},
	NoRows: post.PostedAsRows,
	Violation: func(m *post.Meter, r *model.AllDifferent) int64 {
		values := m.Values(r.Items)
		if len(r.Except) > 0 {
			values = slices.DeleteFunc(values, r.Except.Contains)
		}
		return repeats(m, values)
	},
	Track: trackRepeats,
}

// repeats counts the values that an earlier one equals. It may reorder them.
func repeats(m *post.Meter, values []int64) (count int64) {
	const denseWidth = 8 // per value
	if len(values) == 0 {
		return 0
	}
	lo, hi := slices.Min(values), slices.Max(values)
	if post.Gap(hi, lo) > int64(denseWidth*len(values)) {
		m.Ticks += int64(3 * len(values))
		return int64(len(values) - len(sortedSet(values)))
	}
	seen := m.Counts(int(hi - lo + 1))
	for _, value := range values {
		count += seen[value-lo]
		seen[value-lo] = 1
	}
	return count
}

// allDifferent posts that no two variables share a value outside the excepted ones.
// The default strength is that of values, with Hall intervals for as long as they prune.
func allDifferent(b *post.Binder, xs []kernel.Int, except model.IntSet, strength model.Strength) {
	s := b.Store
	if len(xs) < 2 {
		return
	}
	switch {
	case len(xs) >= leastLagging && strength != model.DomainStrength && strength != model.BoundsStrength:
		postLaggingDistinct(s, xs, except)
		s.Post(atRoot{newHallIntervals(xs, except, unaskedPatience)}, kernel.Slow)
		return
	case listable(s, xs, maxListedByChoice):
		takeEachOnce(b, xs, except)
		if strength == model.DefaultStrength && len(xs) >= leastMatched {
			s.Post(newMatching(s, xs, except, unaskedPatience), kernel.Slowest)
		}
	default:
		s.Post(newDistinct(s, xs, except), kernel.Fast)
	}
	Strengthen(s, xs, except, strength)
}

// atRoot runs a redundant propagator only where what it finds holds for good.
type atRoot struct{ kernel.Propagator }

func (p atRoot) Propagate(s *kernel.Store) bool { return s.Level() > 0 || p.Propagator.Propagate(s) }

func takeEachOnce(b *post.Binder, xs []kernel.Int, except model.IntSet) {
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

// Among fewer than leastMatched variables, nogoods soon learn what a matching would tell.
const leastMatched = 6

// The idle runs after which a rule pauses longer: few for one that the model did not ask for.
const (
	unaskedPatience = 4
	askedPatience   = 32
)

// Strengthen adds a redundant propagator to variables that are already known to differ.
func Strengthen(s *kernel.Store, xs []kernel.Int, except model.IntSet, strength model.Strength) {
	switch {
	case len(xs) <= 2 || strength == model.ValueStrength:
	case strength == model.DomainStrength && listable(s, xs, maxListed):
		s.Post(newMatching(s, xs, except, askedPatience), kernel.Slowest)
	case strength == model.DefaultStrength:
		s.Post(newHallIntervals(xs, except, unaskedPatience), kernel.Slow)
	default:
		s.Post(newHallIntervals(xs, except, askedPatience), kernel.Slow)
	}
}
