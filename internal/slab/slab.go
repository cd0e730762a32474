// Package slab hands out many small values from few allocations.
package slab

import "slices"

// Blocks start small, so that a small model stays cheap, and double up to the largest.
const (
	firstBlock   = 64
	LargestBlock = 1 << 14
)

// Slab holds values of one type. Its zero value is ready.
type Slab[T any] struct{ block []T }

// Make returns an empty slice with room for n items.
func (s *Slab[T]) Make(n int) []T {
	if n > cap(s.block)-len(s.block) {
		size := min(max(2*cap(s.block), firstBlock), LargestBlock)
		s.block = make([]T, 0, max(size, n))
	}
	start := len(s.block)
	s.block = s.block[:start+n]
	return slices.Clip(s.block[start:])[:0]
}

// Keep returns a lasting copy of items.
func (s *Slab[T]) Keep(items []T) []T { return append(s.Make(len(items)), items...) }

// New returns a lasting copy of item.
func (s *Slab[T]) New(item T) *T { return &append(s.Make(1), item)[0] }
