package flatzinc

import (
	"encoding/binary"
	"slices"

	"github.com/seapearl/seapearl-go/internal/slab"
)

// unpackedItems is the most items that an open list holds as they are.
const unpackedItems = slab.LargestBlock / 4

// openList is a list whose end has not been read. Its earlier items wait in a form no longer
// than their text, so that a long list is allocated once, when its length is known.
type openList struct {
	// packed has a block for each unpackedItems items: a kind and a varint for each.
	packed [][]byte
	items  []Expr
	buffer []byte
}

func (l *openList) push(item Expr) {
	if l.items = append(l.items, item); len(l.items) == unpackedItems {
		l.pack()
	}
}

func (l *openList) pack() {
	block := l.buffer[:0]
	for _, item := range l.items {
		block = binary.AppendVarint(append(block, byte(item.Kind)), item.Value)
	}
	l.packed, l.items, l.buffer = append(l.packed, slices.Clone(block)), l.items[:0], block
}

func (l *openList) unpack() []Expr {
	items := make([]Expr, 0, len(l.packed)*unpackedItems+len(l.items))
	for _, block := range l.packed {
		for len(block) > 0 {
			value, size := binary.Varint(block[1:])
			items, block = append(items, Expr{value, Kind(block[0])}), block[1+size:]
		}
	}
	return append(items, l.items...)
}

// listBuffers holds the list that is being read at each depth of nesting.
type listBuffers struct {
	lists [MaxNesting]openList
	depth int
	kept  slab.Slab[Expr]
}

func (b *listBuffers) open() *openList {
	b.depth++
	return &b.lists[b.depth-1]
}

// close ends the innermost list, and returns a lasting copy of it.
func (b *listBuffers) close() (items []Expr) {
	if l := &b.lists[b.depth-1]; l.packed == nil {
		items = b.kept.Keep(l.items)
	} else {
		items = l.unpack()
	}
	b.discard()
	return items
}

// discard ends the innermost list.
func (b *listBuffers) discard() {
	b.depth--
	l := &b.lists[b.depth]
	l.packed, l.items = nil, l.items[:0]
}
