package engine

import (
	"slices"

	"github.com/seapearl/seapearl-go/model/structure"
)

// Within returns a board for b's model with narrower domains. It stops with b, shares its node
// limit, and must be closed. Its bounds and its proof say nothing of b.
func (b *Board) Within(narrower *structure.Structure, found func(*Incumbent)) *Board {
	inner := NewBoard(narrower, found)
	inner.outer = b
	inner.SharesClauses = true
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.inner = append(b.inner, inner)
	inner.stopped.Store(b.Stopped())
	return inner
}

// Close lets go of an inner board's workers, and leaves their counts with the outer one.
func (b *Board) Close() {
	outer := b.outer
	outer.mutex.Lock()
	defer outer.mutex.Unlock()
	outer.closed.add(b.Tally())
	outer.inner = slices.DeleteFunc(outer.inner, func(inner *Board) bool { return inner == b })
}

// Inner reports whether the board is from Within.
func (b *Board) Inner() bool { return b.outer != nil }

// run returns the board of the whole run.
func (b *Board) run() *Board {
	if b.Inner() {
		return b.outer
	}
	return b
}
