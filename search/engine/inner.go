package engine

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/presolve"
)

// Within returns a board for b's model with narrower domains. It stops with b, shares its node
// limit, and must be closed. Its bounds and its proof say nothing of b.
func (b *Board) Within(narrower *presolve.Reduced, found func(*Incumbent)) *Board {
	inner := NewBoard(narrower, found)
	inner.outer, inner.Trading = b, true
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

// Narrows reports whether an inner board may have fixed what the model itself leaves open.
func (b *Board) Narrows(e flatzinc.Expr) bool {
	if !b.Inner() || e.Kind != flatzinc.Var {
		return false
	}
	m := b.outer.Model
	domain := m.Domains[m.Views[e.Value].Root]
	return len(domain) > 1 || len(domain) == 1 && domain[0].Min < domain[0].Max
}

// run returns the board of the whole run.
func (b *Board) run() *Board {
	if b.Inner() {
		return b.outer
	}
	return b
}
