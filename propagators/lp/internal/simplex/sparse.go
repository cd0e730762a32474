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
}

func (v *vector) reset(size int) { v.at, v.mask = zeroed(v.at, size), zeroed(v.mask, words(size)) }

func (v *vector) add(i int32, x float64) {
	v.at[i] += x
	v.mask.set(i)
}

func (v *vector) addScaled(entries []Entry, factor float64) {
	at, mask := v.at, v.mask
	for _, e := range entries {
		at[e.Index] += factor * e.Value
		mask.set(e.Index)
	}
}

// drain moves the nonzeros to a list, which it overwrites, in ascending order.
func (v *vector) drain(into []Entry) []Entry {
	into = into[:0]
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

// forward solves in place with a triangle whose lines point to later indices.
func (m *matrix) forward(v *vector, inverse []float64) (work int) {
	for w := range v.mask {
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
		for rest := v.mask[w]; rest != 0; {
			b := bits.Len64(rest) - 1
			work += m.eliminate(v, int32(w<<6|b), inverse)
			rest = v.mask[w] & (1<<b - 1)
		}
	}
	return work + len(v.mask)
}
