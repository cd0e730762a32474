package model

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSetOperationsAgreeWithMembership(t *testing.T) {
	const edge = 8
	bound := rapid.Int64Range(-edge, edge)
	ranges := rapid.SliceOfN(rapid.Custom(func(r *rapid.T) Range { return Range{bound.Draw(r, "min"), bound.Draw(r, "max")} }), 0, 5)
	within := func(list []Range, v int64) bool {
		return slices.ContainsFunc(list, func(r Range) bool { return r.Min <= v && v <= r.Max })
	}
	rapid.Check(t, func(r *rapid.T) {
		first, second := ranges.Draw(r, "first"), ranges.Draw(r, "second")
		s, u := Union(slices.Clone(first)), Union(slices.Clone(second))
		both, covers := s.Intersect(u), true
		for v := int64(-edge - 1); v <= edge+1; v++ {
			if s.Contains(v) != within(first, v) || both.Contains(v) != (within(first, v) && within(second, v)) {
				r.Fatalf("%v or its intersection %v is wrong at %d", s, both, v)
			}
			covers = covers && (within(first, v) || !within(second, v))
		}
		if s.Covers(u) != covers {
			r.Fatalf("%v covers %v: got %v", s, u, !covers)
		}
		for i, part := range s {
			if part.Min > part.Max || i > 0 && s[i-1].Max+1 >= part.Min {
				r.Fatalf("%v is not in normal form", s)
			}
		}
	})
}
