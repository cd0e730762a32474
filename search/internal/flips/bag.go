package flips

import "slices"

const absent = -1

// bag is a set of small numbers, in no order.
type bag struct {
	items  []int32
	places []int32
}

func newBag(size int) bag { return bag{places: slices.Repeat([]int32{absent}, size)} }

func (b *bag) set(item int32, isIn bool) {
	switch at := b.places[item]; {
	case isIn && at == absent:
		b.places[item] = int32(len(b.items))
		b.items = append(b.items, item)
	case !isIn && at != absent:
		last := b.items[len(b.items)-1]
		b.items[at] = last
		b.places[last] = at
		b.places[item] = absent
		b.items = b.items[:len(b.items)-1]
	}
}
