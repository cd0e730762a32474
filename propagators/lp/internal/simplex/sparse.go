package simplex

import (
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
func zeroed[T int32 | uint64 | float64 | bool | span | lanes | Entry](list []T, size int) []T {
	list = slices.Grow(list[:0], size)[:size]
	clear(list)
	return list
}

// bitset marks indices. Walking one is a 64th of the work of walking what it marks.
type bitset []uint64

func (b bitset) set(i int32) { b[i>>6] |= 1 << (i & 63) }

func words(size int) int { return (size + 63) >> 6 }

// between returns the bits of word w that stand for the indices from one up to another.
func between(w, from, to int) uint64 {
	return ^uint64(0) << max(from-w<<6, 0) &^ (^uint64(0) << max(to-w<<6, 0))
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

// span is the place of a line that can grow up to limit.
type span struct{ start, end, limit int32 }

// elastic is a list of sparse lines that grow and shrink. One that is full moves to the end.
type elastic struct {
	spans   []span
	entries []Entry
}

// reset makes so many empty lines.
func (m *elastic) reset(lines int) {
	m.spans = zeroed(m.spans, lines)
	m.entries = m.entries[:0]
}

func (m *elastic) line(i int32) []Entry {
	s := &m.spans[i]
	return m.entries[s.start:s.end]
}

func (m *elastic) size(i int32) int32 { return m.spans[i].end - m.spans[i].start }

// enclose makes a line of the entries from start on.
func (m *elastic) enclose(i int32, start int) {
	end := int32(len(m.entries))
	m.spans[i] = span{int32(start), end, end}
}

// reserve moves a line to the end, with room for so many entries in all.
func (m *elastic) reserve(i, room int32) {
	line, start := m.line(i), int32(len(m.entries))
	m.entries = slices.Grow(m.entries, int(room))[:start+room]
	copy(m.entries[start:], line)
	m.spans[i] = span{start, start + int32(len(line)), start + room}
}

func (m *elastic) push(i int32, e Entry) {
	s := &m.spans[i]
	if s.end == s.limit {
		m.reserve(i, 2*(s.end-s.start)+4)
	}
	m.entries[s.end] = e
	s.end++
}

// remove takes the entry with an index out of a line, and returns its value.
func (m *elastic) remove(i, index int32) float64 {
	line := m.line(i)
	at := 0
	for line[at].Index != index {
		at++
	}
	value := line[at].Value
	line[at] = line[len(line)-1]
	m.spans[i].end--
	return value
}

// transpose makes m the transpose of a matrix, with so many lines that each have spare room.
// The other matrix must have no gaps between its lines.
func (m *elastic) transpose(of *elastic, lines int, spare int32) {
	spans := zeroed(m.spans, lines)
	for _, e := range of.entries {
		spans[e.Index].limit++
	}
	var start int32
	for i := range spans {
		limit := start + spans[i].limit + spare
		spans[i] = span{start, start, limit}
		start = limit
	}
	entries := slices.Grow(m.entries[:0], int(start))[:start]
	for i, s := range of.spans {
		for _, e := range of.entries[s.start:s.end] {
			to := &spans[e.Index]
			entries[to.end] = Entry{int32(i), e.Value}
			to.end++
		}
	}
	m.spans, m.entries = spans, entries
}
