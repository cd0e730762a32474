package model

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// MaxInt is the largest magnitude of a number in a model.
const MaxInt = 1 << 62

// Infinity is the open upper end of a Range, and its negation the open lower end.
const Infinity = math.MaxInt64

// Range is the integers from Min to Max, both included.
type Range struct{ Min, Max int64 }

// opened returns the range as a domain, in which an end past MaxInt is left open.
func (r Range) opened() IntSet {
	if r.Min < -MaxInt || r.Min > MaxInt {
		r.Min = -Infinity
	}
	if r.Max > MaxInt || r.Max < -MaxInt {
		r.Max = Infinity
	}
	return IntSet{r}
}

// IntSet is a set of integers as ascending, non-empty ranges with a gap between each two.
// Sets are shared, so they are never changed in place.
type IntSet []Range

// Common domains.
var (
	Unbounded = IntSet{{-Infinity, Infinity}}
	Binary    = IntSet{{0, 1}}
)

// Span returns the integers from lo to hi.
func Span(lo, hi int64) IntSet { return IntSet(nil).Extend(lo, hi) }

// SetOf returns the set of the values, which may come in any order.
func SetOf(values ...int64) IntSet {
	var set IntSet
	for _, v := range slices.Sorted(slices.Values(values)) {
		set = set.Extend(v, v)
	}
	return set
}

// Union sorts and merges ranges in place.
func Union(ranges []Range) IntSet {
	if len(ranges) > 1 {
		slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.Min, b.Min) })
	}
	set := IntSet(ranges[:0])
	for _, r := range ranges {
		if r.Min != Infinity && r.Max != -Infinity {
			set = set.Extend(r.Min, r.Max)
		}
	}
	return set
}

// Extend appends, to a set under construction, a range that starts no lower than the last one.
func (s IntSet) Extend(lo, hi int64) IntSet {
	switch last := len(s) - 1; {
	case lo > hi:
	case last >= 0 && lo-1 <= s[last].Max:
		s[last].Max = max(s[last].Max, hi)
	default:
		s = append(s, Range{lo, hi})
	}
	return s
}

// Min returns the least value of a set that is not empty.
func (s IntSet) Min() int64 { return s[0].Min }

// Max returns the greatest value of a set that is not empty.
func (s IntSet) Max() int64 { return s[len(s)-1].Max }

// IsSingle reports whether the set has exactly one value.
func (s IntSet) IsSingle() bool { return len(s) == 1 && s[0].Min == s[0].Max }

// IsBinary reports whether the set is 0 and 1.
func (s IntSet) IsBinary() bool { return len(s) == 1 && s[0] == Range{0, 1} }

// Size counts the values, up to MaxInt.
func (s IntSet) Size() int64 {
	var size uint64
	for _, r := range s {
		size = min(size+min(uint64(r.Max-r.Min), MaxInt)+1, MaxInt)
	}
	return int64(size)
}

// AppendValues appends the values of a set that is small enough to list.
func (s IntSet) AppendValues(values []int64) []int64 {
	for _, r := range s {
		for v := r.Min; v <= r.Max; v++ {
			values = append(values, v)
		}
	}
	return values
}

// Contains reports whether v is in the set.
func (s IntSet) Contains(v int64) bool {
	i := s.rangeFrom(v)
	return i < len(s) && s[i].Min <= v
}

// Ceiling returns the least value from v on, or the greatest of all if there is none.
func (s IntSet) Ceiling(v int64) int64 {
	if i := s.rangeFrom(v); i < len(s) {
		return max(v, s[i].Min)
	}
	return s.Max()
}

func (s IntSet) rangeFrom(v int64) int {
	return sort.Search(len(s), func(i int) bool { return s[i].Max >= v })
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

// Covers reports whether every value of t is in s.
func (s IntSet) Covers(t IntSet) bool {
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
