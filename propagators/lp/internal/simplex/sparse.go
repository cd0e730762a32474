package simplex

import (
	"math"
	"math/bits"
	"slices"
)

// tiny is the magnitude below which a computed number counts as zero.
const tiny = 1e-13

// Entry is one nonzero of a sparse vector.
type Entry struct {
	Index int32
	Value float64
}

// zeroed returns a list of the given size that holds zeros, reusing the old one.
func zeroed[T int32 | uint64 | float64 | bool](list []T, size int) []T {
	list = slices.Grow(list[:0], size)[:size]
	clear(list)
	return list
}

// bitset marks indices. Walking one is a 64th of the work of walking what it marks.
type bitset []uint64

func (b bitset) set(i int32) { b[i>>6] |= 1 << (i & 63) }

func words(size int) int { return (size + 63) >> 6 }

// vector is dense, and marks where it may be nonzero.
type vector struct {
	at   []float64
	mask bitset
	// credit is how many more entries are marked one by one. Marking takes twice as long as the
	// arithmetic, so when that is spent the whole vector is marked.
	credit int
}

func (v *vector) reset(size int) {
	v.at = zeroed(v.at, size)
	v.mask = zeroed(v.mask, words(size))
	v.credit = size / 2
}

func (v *vector) add(i int32, x float64) {
	v.at[i] += x
	v.mask.set(i)
}

func (v *vector) addScaled(entries []Entry, factor float64) {
	at := v.at
	for _, e := range entries {
		at[e.Index] += factor * e.Value
	}
	if v.credit >= 0 {
		v.mark(entries)
	}
}

func (v *vector) mark(entries []Entry) {
	mask := v.mask
	v.credit -= len(entries)
	if v.credit >= 0 {
		for _, e := range entries {
			mask.set(e.Index)
		}
		return
	}
	for w := range mask {
		mask[w] = math.MaxUint64 >> max(64*(w+1)-len(v.at), 0)
	}
}

// drain moves the nonzeros to a list, which it overwrites, in ascending order.
func (v *vector) drain(into []Entry) []Entry {
	into = into[:0]
	if v.credit < 0 {
		return v.drainAll(into)
	}
	v.credit = len(v.at) / 2
	for w, word := range v.mask {
		for ; word != 0; word &= word - 1 {
			i := int32(w<<6 | bits.TrailingZeros64(word))
			if x := v.at[i]; math.Abs(x) > tiny {
				into = append(into, Entry{i, x})
			}
			v.at[i] = 0
		}
	}
	clear(v.mask)
	return into
}

func (v *vector) drainAll(into []Entry) []Entry {
	into = slices.Grow(into, len(v.at))[:len(v.at)]
	n := 0
	for i, x := range v.at {
		into[n] = Entry{int32(i), x} // written in any case, as a branch would be hard to predict
		if math.Abs(x) > tiny {
			n++
		}
	}
	v.reset(len(v.at))
	return into[:n]
}

// matrix is a list of sparse lines, rows or columns.
type matrix struct {
	starts  []int32
	entries []Entry
}

func (m *matrix) reset() { m.starts, m.entries = append(m.starts[:0], 0), m.entries[:0] }

func (m *matrix) lines() int { return len(m.starts) - 1 }

func (m *matrix) line(i int32) []Entry { return m.entries[m.starts[i]:m.starts[i+1]] }

// endLine makes a line of the entries appended since the last.
func (m *matrix) endLine() { m.starts = append(m.starts, int32(len(m.entries))) }

// truncate keeps the first lines.
func (m *matrix) truncate(lines int) {
	m.starts = m.starts[:lines+1]
	m.entries = m.entries[:m.starts[lines]]
}

// transpose makes m the transpose of a matrix whose indices are below width.
func (m *matrix) transpose(of *matrix, width int) {
	starts := zeroed(m.starts, width+2)
	for _, e := range of.entries {
		starts[e.Index+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	m.entries = slices.Grow(m.entries[:0], len(of.entries))[:len(of.entries)]
	for i := range int32(of.lines()) {
		for _, e := range of.line(i) {
			m.entries[starts[e.Index+1]] = Entry{i, e.Value}
			starts[e.Index+1]++
		}
	}
	m.starts = starts[:width+1]
}

// eliminate is step k of a triangular solve. A nil inverse stands for a diagonal of ones.
func (m *matrix) eliminate(v *vector, k int32, inverse []float64) (work int) {
	x := v.at[k]
	if math.Abs(x) <= tiny {
		v.at[k] = 0
		return 1
	}
	if inverse != nil {
		x *= inverse[k]
		v.at[k] = x
	}
	line := m.line(k)
	v.addScaled(line, -x)
	return 4 + len(line)
}

// sweep eliminates every step from one up to another, in a vector that is marked all over.
func (m *matrix) sweep(at []float64, from, to, stride int, inverse []float64) (work int) {
	for k := from; k != to; k += stride {
		x := at[k]
		if math.Abs(x) <= tiny {
			continue
		}
		if inverse != nil {
			x *= inverse[k]
			at[k] = x
		}
		line := m.line(int32(k))
		for _, e := range line {
			at[e.Index] -= x * e.Value
		}
		work += 4 + len(line)
	}
	return work + (to-from)*stride/2
}

// forward solves in place with a triangle whose lines point to later indices.
func (m *matrix) forward(v *vector, inverse []float64) (work int) {
	for w := range v.mask {
		if v.credit < 0 {
			return work + m.sweep(v.at, w<<6, len(v.at), 1, inverse)
		}
		for rest := v.mask[w]; rest != 0; {
			b := bits.TrailingZeros64(rest)
			work += m.eliminate(v, int32(w<<6|b), inverse)
			rest = v.mask[w] &^ (2<<b - 1)
		}
	}
	return work + len(v.mask)
}

// backward solves in place with a triangle whose lines point to earlier indices.
func (m *matrix) backward(v *vector, inverse []float64) (work int) {
	for w := len(v.mask) - 1; w >= 0; w-- {
		if v.credit < 0 {
			return work + m.sweep(v.at, min(w<<6+63, len(v.at)-1), -1, -1, inverse)
		}
		for rest := v.mask[w]; rest != 0; {
			b := bits.Len64(rest) - 1
			work += m.eliminate(v, int32(w<<6|b), inverse)
			rest = v.mask[w] & (1<<b - 1)
		}
	}
	return work + len(v.mask)
}
