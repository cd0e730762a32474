package flatzinc

import (
	"math"
	"sort"
)

// MaxInt is the largest magnitude of a number in a model.
const MaxInt = 1 << 62

// Infinity is the open upper end of a Range, and its negation the open lower end.
const Infinity = math.MaxInt64

// Range is the integers from Min to Max, both included.
type Range struct{ Min, Max int64 }

// IntSet is a set of integers as ascending, non-empty ranges with a gap between each two.
// Sets are shared, so they are never changed in place.
type IntSet []Range

// Unbounded is the domain of a plain `var int`.
var Unbounded = IntSet{{-Infinity, Infinity}}

// Contains reports whether v is in the set.
func (s IntSet) Contains(v int64) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].Max >= v })
	return i < len(s) && s[i].Min <= v
}

// Intersect returns the values that are in both sets.
func (s IntSet) Intersect(t IntSet) IntSet {
	var both IntSet
	for len(s) > 0 && len(t) > 0 {
		if r := (Range{max(s[0].Min, t[0].Min), min(s[0].Max, t[0].Max)}); r.Min <= r.Max {
			both = append(both, r)
		}
		if s[0].Max < t[0].Max {
			s = s[1:]
		} else {
			t = t[1:]
		}
	}
	return both
}

// covers reports whether every value of t is in s.
func (s IntSet) covers(t IntSet) bool {
	for _, r := range t {
		for len(s) > 0 && s[0].Max < r.Min {
			s = s[1:]
		}
		if len(s) == 0 || r.Min < s[0].Min || r.Max > s[0].Max {
			return false
		}
	}
	return true
}
