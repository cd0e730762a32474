package simplex

import (
	"math/bits"
	"slices"
)

// A vector is marked entry by entry until the marks have come to its size over markShare.
const markShare = 12

// stepWork is what starting on a line costs, mostly in a mispredicted branch.
const stepWork = 8

// pattern marks where a dense vector may be nonzero, so that a sparse one costs only its nonzeros.
type pattern struct {
	mask bitset
	// credit is how many more entries are marked. Marking takes longer than the arithmetic,
	// so when that is spent the whole vector counts as marked.
	credit int
}

func (p *pattern) isDense() bool { return p.credit < 0 }

// afford reports whether so many more entries are to be marked.
func (p *pattern) afford(entries int) bool {
	p.credit -= entries
	return p.credit >= 0
}

func (p *pattern) unmark(size int) {
	clear(p.mask)
	p.credit = size / markShare
}

// vector is a row of the inverse or of the tableau.
type vector struct {
	at []float64
	pattern
}

func (v *vector) reset(size int) {
	v.at = zeroed(v.at, size)
	v.mask = zeroed(v.mask, words(size))
	v.unmark(size)
}

func (v *vector) add(i int32, x float64) {
	v.at[i] += x
	v.mask.set(i)
}

func (v *vector) addScaled(entries []Entry, factor float64) {
	at, mask := v.at, v.mask
	if !v.afford(len(entries)) {
		for _, e := range entries {
			at[e.Index] += factor * e.Value
		}
		return
	}
	for _, e := range entries {
		at[e.Index] += factor * e.Value
		mask.set(e.Index)
	}
}

// count is 1 for the square of a number that is not negligible. Adding it is faster than a branch
// that is hard to predict, and squaring is faster than math.Abs.
func count(square float64) int {
	if square > tiny*tiny {
		return 1
	}
	return 0
}

// gather overwrites a list with the nonzeros, in ascending order. They lie from one index up to another.
func (v *vector) gather(into []Entry, from, to int) (nonzeros []Entry, work int) {
	into = slices.Grow(into[:0], to+1)[:to+1]
	n := 0
	if v.isDense() {
		for i, x := range v.at[from:to] {
			into[n] = Entry{int32(from + i), x}
			n += count(x * x)
		}
		return into[:n], to - from
	}
	for w, word := range v.mask {
		for ; word != 0; word &= word - 1 {
			i := int32(w<<6 | bits.TrailingZeros64(word))
			into[n] = Entry{i, v.at[i]}
			n += count(v.at[i] * v.at[i])
		}
	}
	return into[:n], len(v.mask) + 3*n
}

// drain is gather for the indices below size, and leaves zeros.
func (v *vector) drain(into []Entry, size int) (nonzeros []Entry, work int) {
	if v.isDense() {
		into, work = v.gather(into, 0, size)
		clear(v.at)
		v.unmark(len(v.at))
		return into, work
	}
	into = slices.Grow(into[:0], size+1)[:size+1]
	at, n := v.at, 0
	for w, word := range v.mask {
		for ; word != 0; word &= word - 1 {
			i := int32(w<<6 | bits.TrailingZeros64(word))
			into[n] = Entry{i, at[i]}
			n += count(at[i] * at[i])
			at[i] = 0
		}
	}
	v.unmark(len(at))
	return into[:n], len(v.mask) + 3*n
}

// forward solves in place with a unit triangle whose lines, from one up to another, point to later indices.
func (v *vector) forward(m *elastic, from, to int) (work int) {
	if v.isDense() {
		return v.sweep(m, from, to, 1)
	}
	at, mask := v.at, v.mask
	for w := from >> 6; w < words(to); w++ {
		for rest := mask[w]; rest != 0; {
			b := bits.TrailingZeros64(rest)
			k := w<<6 | b
			if x := at[k]; x*x > tiny*tiny {
				line := m.line(int32(k))
				v.addScaled(line, -x)
				work += stepWork + 2*len(line)
			}
			if v.isDense() {
				return work + v.sweep(m, k+1, to, 1)
			}
			rest = mask[w] &^ (2<<b - 1)
		}
	}
	return work + (to-from)>>6
}

// backward is forward for lines that point to earlier indices.
func (v *vector) backward(m *elastic, from, to int) (work int) {
	if v.isDense() {
		return v.sweep(m, to-1, from-1, -1)
	}
	at, mask := v.at, v.mask
	for w := words(to) - 1; w >= from>>6; w-- {
		for rest := mask[w]; rest != 0; {
			b := bits.Len64(rest) - 1
			k := w<<6 | b
			if x := at[k]; x*x > tiny*tiny {
				line := m.line(int32(k))
				v.addScaled(line, -x)
				work += stepWork + 2*len(line)
			}
			if v.isDense() {
				return work + v.sweep(m, k-1, from-1, -1)
			}
			rest = mask[w] & (1<<b - 1)
		}
	}
	return work + (to-from)>>6
}

// sweep applies every line from one up to another, without marks.
func (v *vector) sweep(m *elastic, from, to, stride int) (work int) {
	at, spans, entries := v.at, m.spans, m.entries
	steps := max((to-from)*stride, 0)
	for k, left := from, steps; left > 0; k, left = k+stride, left-1 {
		s := &spans[k]
		if s.start == s.end {
			continue
		}
		if x := at[k]; x*x > tiny*tiny {
			line := entries[s.start:s.end]
			for _, e := range line {
				at[e.Index] -= x * e.Value
			}
			work += stepWork + len(line)
		}
	}
	return work + steps
}
