package simplex

import (
	"math/bits"
	"slices"
)

// lanes are the three columns that a pivot solves for: the entering one, the leaving row of the
// inverse for the edge weights, and what nonbasic variables have moved. Lines are short, so
// walking the factors takes longer than the arithmetic, and one walk serves all three.
type lanes struct{ entering, edge, moved float64 }

func (x lanes) square() float64 { return x.entering*x.entering + x.edge*x.edge + x.moved*x.moved }

func (x *lanes) subtract(y lanes, factor float64) {
	x.entering -= factor * y.entering
	x.edge -= factor * y.edge
	x.moved -= factor * y.moved
}

// bundle is a vector of lanes.
type bundle struct {
	at []lanes
	pattern
}

func (v *bundle) reset(size int) {
	v.at = zeroed(v.at, size)
	v.mask = zeroed(v.mask, words(size))
	v.unmark(size)
}

func (v *bundle) subtract(entries []Entry, x lanes) {
	at, mask := v.at, v.mask
	v.credit -= len(entries)
	for _, e := range entries {
		at[e.Index].subtract(x, e.Value)
		mask.set(e.Index)
	}
}

// entering overwrites a list with the nonzeros of that lane, which lie below size.
func (v *bundle) entering(into []Entry, size int) (nonzeros []Entry, work int) {
	into = slices.Grow(into[:0], size+1)[:size+1]
	at, n := v.at[:size], 0
	if v.isDense() {
		for i := range at {
			into[n] = Entry{int32(i), at[i].entering}
			n += count(at[i].entering * at[i].entering)
		}
		return into[:n], size
	}
	for w, word := range v.mask {
		for ; word != 0; word &= word - 1 {
			i := int32(w<<6 | bits.TrailingZeros64(word))
			into[n] = Entry{i, at[i].entering}
			n += count(at[i].entering * at[i].entering)
			work += 2
		}
	}
	return into[:n], work + len(v.mask)
}

// changed overwrites a list with the indices, all below size, at which a basic variable moves.
func (v *bundle) changed(into []int32, size int) (indices []int32, work int) {
	into = slices.Grow(into[:0], size+1)[:size+1]
	at, n := v.at[:size], 0
	if v.isDense() {
		for i := range at {
			into[n] = int32(i)
			n += count(at[i].entering*at[i].entering + at[i].moved*at[i].moved)
		}
		return into[:n], size
	}
	for w, word := range v.mask {
		for ; word != 0; word &= word - 1 {
			i := int32(w<<6 | bits.TrailingZeros64(word))
			into[n] = i
			n += count(at[i].entering*at[i].entering + at[i].moved*at[i].moved)
			work += 3
		}
	}
	return into[:n], work + len(v.mask)
}

// empty leaves zeros in a bundle whose nonzeros lie below size.
func (v *bundle) empty(size int) {
	if v.isDense() {
		clear(v.at[:size])
	} else {
		for w, word := range v.mask {
			for ; word != 0; word &= word - 1 {
				v.at[w<<6|bits.TrailingZeros64(word)] = lanes{}
			}
		}
	}
	v.unmark(size)
}

// forward, backward and sweep are those of vector. As generic code they would not be inlined.
func (v *bundle) forward(m *elastic, from, to int) (work int) {
	if v.isDense() {
		return v.sweep(m, from, to, 1)
	}
	at, mask := v.at, v.mask
	for w := from >> 6; w < words(to); w++ {
		for rest := mask[w]; rest != 0; {
			b := bits.TrailingZeros64(rest)
			k := w<<6 | b
			if x := at[k]; x.square() > tiny*tiny {
				line := m.line(int32(k))
				v.subtract(line, x)
				work += stepWork + 3*len(line)
			}
			if v.isDense() {
				return work + v.sweep(m, k+1, to, 1)
			}
			rest = mask[w] &^ (2<<b - 1)
		}
	}
	return work + (to-from)>>6
}

func (v *bundle) backward(m *elastic, from, to int) (work int) {
	if v.isDense() {
		return v.sweep(m, to-1, from-1, -1)
	}
	at, mask := v.at, v.mask
	for w := words(to) - 1; w >= from>>6; w-- {
		within := between(w, from, to)
		for rest := mask[w] & within; rest != 0; {
			b := bits.Len64(rest) - 1
			k := w<<6 | b
			if x := at[k]; x.square() > tiny*tiny {
				line := m.line(int32(k))
				v.subtract(line, x)
				work += stepWork + 3*len(line)
			}
			if v.isDense() {
				return work + v.sweep(m, k-1, from-1, -1)
			}
			rest = mask[w] & within & (1<<b - 1)
		}
	}
	return work + (to-from)>>6
}

func (v *bundle) sweep(m *elastic, from, to, stride int) (work int) {
	at, spans, entries := v.at, m.spans, m.entries
	steps := max((to-from)*stride, 0)
	for k, left := from, steps; left > 0; k, left = k+stride, left-1 {
		s := &spans[k]
		if s.start == s.end {
			continue
		}
		if x := at[k]; x.square() > tiny*tiny {
			line := entries[s.start:s.end]
			for _, e := range line {
				at[e.Index].subtract(x, e.Value)
			}
			work += stepWork + 2*len(line)
		}
	}
	return work + steps
}
