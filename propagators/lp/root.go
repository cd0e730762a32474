package lp

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

// The rows are written anew once one in shrinkEvery of the columns that they mention is fixed.
const shrinkEvery = 8

// MarkRoot notes the basis for ReturnToRoot. The rows that bind now stay in the LP until the next mark.
func (r *Relaxation) MarkRoot() {
	r.rootStates = r.rootStates[:0]
	for j := range int32(len(r.columns)) {
		r.rootStates = append(r.rootStates, r.problem.State(j))
	}
	for i, w := range r.active {
		w.rootState = r.problem.State(int32(len(r.columns) + i))
	}
	r.store.Ticks += int64(len(r.columns)+len(r.active)) >> 2
}

// ReturnToRoot spares the pivots from wherever a dive has ended back to the marked basis.
func (r *Relaxation) ReturnToRoot() {
	if len(r.rootStates) == 0 {
		return
	}
	for j, state := range r.rootStates {
		r.problem.SetState(int32(j), state)
	}
	for i, w := range r.active {
		r.problem.SetState(int32(len(r.columns)+i), w.rootState)
	}
	r.summedAt = none
}

// readRootBounds updates the columns, and shrinks the rows if many of those are fixed by now.
func (r *Relaxation) readRootBounds() {
	open := 0
	for j := range r.columns {
		c := &r.columns[j]
		c.lower = r.store.Min(c.v.Int())
		c.upper = r.store.Max(c.v.Int())
		if c.span() > 0 {
			open++
		}
	}
	r.store.Ticks += int64(len(r.columns) >> 1)
	if shrinkEvery*(r.mentioned-open) > r.mentioned {
		r.mentioned = open
		r.shrinkRows()
	}
}

// shrinkRows takes the fixed columns out of the rows, tightens those, and drops what no longer says anything.
func (r *Relaxation) shrinkRows() {
	states := make([]simplex.State, len(r.active))
	for i := range states {
		states[i] = r.problem.State(int32(len(r.columns) + i))
	}
	r.problem.RemoveRows(slices.Repeat([]bool{true}, len(r.active)))
	for _, w := range r.pool {
		r.store.Ticks += 4 + int64(len(w.terms))
		w.pooled = w.shrink(r.columns)
		if w.pooled {
			r.strengthenRow(w)
		}
	}
	r.pool = slices.DeleteFunc(r.pool, func(w *row) bool { return !w.pooled })
	wasActive := r.active
	r.active = nil
	for i, w := range wasActive {
		if w.pooled {
			r.activate(w)
			r.problem.SetState(int32(len(r.columns)+len(r.active)-1), states[i])
		}
	}
	r.indexLinks()
	r.rowsOf = nil
}

// shrink moves the fixed columns to the sides. It reports whether the row still says something.
func (w *row) shrink(columns []column) bool {
	var least, most int64
	var squares float64
	w.magnitude = 1
	w.terms = slices.DeleteFunc(w.terms, func(t term) bool {
		c := &columns[t.column]
		lo, hi := c.extremes(t.coef)
		if lo == hi {
			w.lower -= lo
			w.upper -= lo
			return true
		}
		least += lo
		most += hi
		w.magnitude += arith.Abs(t.coef) * c.magnitude()
		squares += float64(t.coef) * float64(t.coef)
		return false
	})
	w.length = math.Sqrt(squares)
	w.lower = min(max(w.lower, least-1), most+1)
	w.upper = min(max(w.upper, least-1), most+1)
	return len(w.terms) > 0 && (w.lower > least || w.upper < most)
}

// strengthenRow tightens the coefficients of a row that has only one side.
func (r *Relaxation) strengthenRow(w *row) {
	var least, most, largest int64
	for _, t := range w.terms {
		lo, hi := r.columns[t.column].extremes(t.coef)
		least += lo
		most += hi
		largest = max(largest, arith.Abs(t.coef))
	}
	var sign int64
	switch {
	case w.lower <= least && largest > most-w.upper:
		sign = 1
	case w.upper >= most && largest > w.lower-least:
		sign = -1
	default:
		return
	}
	d := &r.draft
	d.bound = -w.side(-sign)
	for _, t := range w.terms {
		d.add(t.column, t.coef, sign)
	}
	d.strengthen(r.columns)
	if stronger := d.finish(r.columns); stronger != nil {
		w.inequality = stronger.inequality
	}
}
