package counting

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/backoff"
)

// hallIntervals makes all_different bounds consistent (Puget, 1998) in O(n log n). Taken by
// ascending upper bound, each variable occupies the first free value from its lower bound on.
// A run of occupied values that ends at that upper bound is full, and later variables skip it.
type hallIntervals struct {
	kernel.Eager
	sides [2]hallSide
	pacer backoff.Pacer

	slots []hallSlot
	why   []kernel.Atom
}

// hallSide raises lower bounds. The second side does so on the negated variables.
type hallSide struct {
	spans        []span
	byMin, byMax []int32
	except       model.IntSet
}

type span struct {
	x        kernel.Int
	min, max int64
	first    int32 // the slot of min
}

// hallSlot is a value that may get occupied. Each stretch of them ends in one that stays free.
type hallSlot struct {
	value int64
	// skip leads past the slots that are occupied, and past those in a full run.
	skip     [2]int32
	runStart int32 // of the occupied slots just below this one
	occupant int32
}

const (
	occupied = iota
	full
)

func newHallIntervals(xs []kernel.Int, except model.IntSet, patience int) *hallIntervals {
	p := &hallIntervals{pacer: backoff.Pacer{Patience: patience}}
	up, down := &p.sides[0], &p.sides[1]
	for i, x := range xs {
		up.spans, down.spans = append(up.spans, span{x: x}), append(down.spans, span{x: x.Neg()})
		up.byMin, up.byMax = append(up.byMin, int32(i)), append(up.byMax, int32(i))
	}
	down.byMin, down.byMax = slices.Clone(up.byMin), slices.Clone(up.byMax)
	up.except = except
	for _, r := range slices.Backward(except) {
		down.except = append(down.except, model.Range{Min: -r.Max, Max: -r.Min})
	}
	return p
}

func (p *hallIntervals) Attach(w kernel.Watcher) {
	for _, t := range p.sides[0].spans {
		w.OnBounds(t.x)
	}
}

func (p *hallIntervals) Propagate(s *kernel.Store) bool { return p.pacer.Run(s, p.narrow) }

func (p *hallIntervals) narrow(s *kernel.Store) bool {
	return p.raise(s, &p.sides[0]) && p.raise(s, &p.sides[1])
}

func (p *hallIntervals) raise(s *kernel.Store, side *hallSide) bool {
	p.layOut(s, side)
	slots := p.slots
	for _, i := range side.byMax {
		t := &side.spans[i]
		if beyond := p.skip(full, t.first); beyond > t.first && !p.push(s, side, t, beyond-1) {
			return false
		}
		if side.mayBeExcepted(t) || s.Endless(t.x.Var) || s.Endless(t.x.Var.Neg()) {
			continue
		}
		at := p.skip(occupied, t.first)
		free := p.skip(occupied, at+1)
		slots[at].skip[occupied], slots[at].occupant = free, i
		slots[free].runStart = slots[at].runStart
		if slots[free-1].value == t.max {
			for k := p.skip(full, slots[free].runStart); k < free; k = p.skip(full, k+1) {
				slots[k].skip[full] = free
			}
		}
	}
	return true
}

func (side *hallSide) mayBeExcepted(t *span) bool {
	if len(side.except) == 0 {
		return false
	}
	i, _ := slices.BinarySearchFunc(side.except, t.min, func(r model.Range, v int64) int { return cmp.Compare(r.Max, v) })
	return i < len(side.except) && side.except[i].Min <= t.max
}

// layOut sorts the variables by their present bounds, and makes a slot for each.
func (p *hallIntervals) layOut(s *kernel.Store, side *hallSide) {
	spans := side.spans
	for i := range spans {
		spans[i].min, spans[i].max = s.Min(spans[i].x), s.Max(spans[i].x)
	}
	slices.SortFunc(side.byMin, func(a, b int32) int { return cmp.Compare(spans[a].min, spans[b].min) })
	slices.SortFunc(side.byMax, func(a, b int32) int { return cmp.Compare(spans[a].max, spans[b].max) })
	s.Ticks += int64(5 * len(spans))
	p.slots = p.slots[:0]
	next := spans[side.byMin[0]].min
	for _, i := range side.byMin {
		t := &spans[i]
		if t.min > next {
			p.addSlot(next)
			next = t.min
		}
		t.first = int32(len(p.slots)) - int32(next-t.min)
		p.addSlot(next)
		next++
	}
	p.addSlot(next)
}

func (p *hallIntervals) addSlot(value int64) {
	at := int32(len(p.slots))
	p.slots = append(p.slots, hallSlot{value: value, skip: [2]int32{at, at}, runStart: at})
}

// skip returns the first slot from at on that is not in the given state.
func (p *hallIntervals) skip(state int, at int32) int32 {
	for slots := p.slots; slots[at].skip[state] != at; at = slots[at].skip[state] {
		slots[at].skip[state] = slots[slots[at].skip[state]].skip[state]
	}
	return at
}

// push lifts a variable past the shortest full interval that holds its lower bound and ends at last.
func (p *hallIntervals) push(s *kernel.Store, side *hallSide, t *span, last int32) bool {
	first := t.first
	for k := last; k >= first; k-- {
		first = min(first, side.spans[p.slots[k].occupant].first)
	}
	lo, hi := p.slots[first].value, p.slots[last].value
	p.why = append(p.why[:0], t.x.AtLeast(lo))
	for _, slot := range p.slots[first : last+1] {
		x := side.spans[slot.occupant].x
		p.why = append(p.why, x.AtLeast(lo), x.AtMost(hi))
	}
	s.Ticks += int64(last - first)
	return s.Imply(t.x.AtLeast(hi+1), p.why...)
}
