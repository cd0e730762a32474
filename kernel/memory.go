package kernel

import (
	"slices"
	"unsafe"
)

const (
	// leastReserved is the smallest growth, in bytes, that is announced.
	leastReserved = 1 << 20
	// variableBytes is what a variable takes in all the arrays that grow with it.
	variableBytes = 2*unsafe.Sizeof(node{}) + 2*unsafe.Sizeof([]watch{}) + unsafe.Sizeof(origin{}) + 2*unsafe.Sizeof(rank{})
	// leastNogoodWords is what Economize leaves at least, so that a search can still learn.
	leastNogoodWords = 1 << 18 / haste / haste
)

// reserve announces that an array is about to be allocated.
func (s *Store) reserve(items int, itemBytes uintptr) {
	if bytes := int64(items) * int64(itemBytes); bytes >= leastReserved && s.Reserve != nil {
		s.Reserve(bytes)
	}
}

// roomFor returns the list with space for n more items. It doubles one that lacks it.
func roomFor[S ~[]E, E any](s *Store, list S, n int) S {
	if cap(list)-len(list) >= n {
		return list
	}
	var item E
	s.reserve(2*len(list)+n, unsafe.Sizeof(item))
	return append(make(S, 0, 2*len(list)+n), list...)
}

// Expect makes room for so many integers and propagators, which saves a large store its copying.
func (s *Store) Expect(integers, propagators int) {
	s.domains = slices.Grow(s.domains, integers)
	s.primaries = slices.Grow(s.primaries, cap(s.kinds))
	s.listeners = slices.Grow(s.listeners, 2*min(integers, 2*propagators))
	s.slots = slices.Grow(s.slots, propagators)
	s.cells = slices.Grow(s.cells, propagators+propagators/8)
}

// Economize deletes half of the nogoods, and from now on keeps them in half the space.
// It needs a state without a conflict that is still to be analysed.
func (s *Store) Economize() {
	if s.firstNogood == 0 {
		s.nogoodWords = leastNogoodWords
		return
	}
	s.nogoodWords = max((len(s.arena)-int(s.firstNogood))/2, leastNogoodWords)
	if s.arenaFull() {
		s.reduce()
		s.reserve(len(s.arena), unsafe.Sizeof(True))
		s.arena = slices.Clone(s.arena)
	}
}
