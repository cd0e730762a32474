package extension

import (
	"math/bits"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/commons"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const wordRows = 64

// block holds the rows of one word that have one value.
type block struct {
	rows        uint64
	word, value int32
}

// tableValue is one value of one column. Its blocks are first to end-1.
type tableValue struct {
	lit                 kernel.Lit
	column              int32
	first, end, residue int32
	position            int32 // in compactTable.present
}

// compactTable keeps the live rows as a bit set and removes the values that have none left
// (Compact-Table, with sparse supports: its size is linear in the table's).
type compactTable struct {
	arity  int
	values []tableValue
	supports

	live     []kernel.Cell // by word
	liveRows kernel.Cell
	// The values whose rows may be live come first in present, and size counts them.
	present []int32
	size    kernel.Cell

	cover
}

// supports is the part of a table that never changes.
type supports struct {
	blocks []block
	starts []int32 // the first block of each value, and the end of the last
	cells  []int32 // the block of each row and column
}

func newSupports(columns []column) supports {
	t := supports{cells: make([]int32, len(columns[0].rows)*len(columns))}
	for i, c := range columns {
		rows := groupBy(len(c.lits), c.rows)
		for k := range c.lits {
			value := int32(len(t.starts))
			t.starts = append(t.starts, int32(len(t.blocks)))
			for n, row := range rows.of(int32(k)) {
				if n == 0 || t.blocks[len(t.blocks)-1].word != row/wordRows {
					t.blocks = append(t.blocks, block{0, row / wordRows, value})
				}
				t.blocks[len(t.blocks)-1].rows |= 1 << (row % wordRows)
				t.cells[int(row)*len(columns)+i] = int32(len(t.blocks) - 1)
			}
		}
	}
	t.starts = append(t.starts, int32(len(t.blocks)))
	return t
}

func newCompactTable(b *post.Binder, columns []column) *compactTable {
	s, height := b.Store, len(columns[0].rows)
	p := &compactTable{arity: len(columns), liveRows: s.NewCell(int64(height))}
	p.supports = commons.Next(b.Linear.Commons, func() supports { return newSupports(columns) })
	for i, c := range columns {
		for _, l := range c.lits {
			value := int32(len(p.values))
			p.values = append(p.values, tableValue{l, int32(i), p.starts[value], p.starts[value+1], p.starts[value], value})
			p.present = append(p.present, value)
		}
	}
	for left := height; left > 0; left -= wordRows {
		p.live = append(p.live, s.NewCell(1<<min(left, wordRows)-1))
	}
	p.size = s.NewCell(int64(len(p.values)))
	p.cover = cover{isPicked: make([]bool, len(p.values)), tallies: make([]tally, p.arity)}
	return p
}

func (p *compactTable) Attach(w kernel.Watcher) {
	for i, v := range p.values {
		w.Tagged(int32(i)).OnTrue(v.lit.Not())
	}
}

func (p *compactTable) Propagate(s *kernel.Store) bool {
	before := int32(s.Load(p.size))
	size, work := before, int64(0)
	for _, tag := range s.Changes() {
		if v := &p.values[tag]; v.position < size && s.IsFalse(v.lit) {
			size = p.drop(tag, size)
			work += int64(v.end - v.first)
		}
	}
	if size == before {
		return true
	}
	s.Save(p.size, int64(size))
	rows := s.Load(p.liveRows)
	// With few rows left, looking at each is cheaper than looking at the lost values.
	sweepWork := rows*int64(p.arity) + int64(len(p.live))
	swept := sweepWork < work
	s.Ticks += min(work, sweepWork) >> 1
	if swept {
		p.sweep(s)
	} else {
		for _, lost := range p.present[size:before] {
			for _, b := range p.blocksOf(lost) {
				p.kill(s, b.word, b.rows)
			}
		}
	}
	return !swept && s.Load(p.liveRows) == rows || p.filter(s, size, swept)
}

func (p *compactTable) blocksOf(value int32) []block {
	return p.blocks[p.values[value].first:p.values[value].end]
}

// firstRow returns the blocks of the first of some rows of a word.
func (p *compactTable) firstRow(word int32, rows uint64) []int32 {
	return p.cells[(int(word)*wordRows+bits.TrailingZeros64(rows))*p.arity:][:p.arity]
}

// drop moves a value out of the first size present ones, and returns their new number.
func (p *compactTable) drop(value, size int32) int32 {
	at, last := p.values[value].position, p.present[size-1]
	p.present[at], p.values[last].position = last, at
	p.present[size-1], p.values[value].position = value, size-1
	return size - 1
}

func (p *compactTable) kill(s *kernel.Store, word int32, rows uint64) {
	if live := uint64(s.Load(p.live[word])); live&rows != 0 {
		s.Save(p.live[word], int64(live&^rows))
		s.Save(p.liveRows, s.Load(p.liveRows)-int64(bits.OnesCount64(live&rows)))
	}
}

// sweep kills the rows with a false value, and leaves a live residue to each value that has one.
func (p *compactTable) sweep(s *kernel.Store) {
	for word, cell := range p.live {
	rows:
		for left := uint64(s.Load(cell)); left != 0; {
			row := p.firstRow(int32(word), left)
			for _, at := range row {
				if b := p.blocks[at]; s.IsFalse(p.values[b.value].lit) {
					p.kill(s, b.word, b.rows)
					left &^= b.rows
					continue rows
				}
			}
			for _, at := range row {
				p.values[p.blocks[at].value].residue = at
			}
			left &= left - 1
		}
	}
}

func (p *compactTable) isLive(s *kernel.Store, at int32) bool {
	b := &p.blocks[at]
	return uint64(s.Load(p.live[b.word]))&b.rows != 0
}

// filter removes the values without a live row. After a sweep the residues tell.
func (p *compactTable) filter(s *kernel.Store, size int32, swept bool) bool {
	s.Ticks += int64(size >> 2)
	for i := size - 1; i >= 0; i-- {
		value := p.present[i]
		v := &p.values[value]
		if p.isLive(s, v.residue) || !swept && p.findResidue(s, v) {
			continue
		}
		if !s.Set(v.lit.Not().Atom(), value) {
			return false
		}
		size = p.drop(value, size)
	}
	s.Save(p.size, int64(size))
	return true
}

func (p *compactTable) findResidue(s *kernel.Store, v *tableValue) bool {
	at := v.first
	for at < v.end && !p.isLive(s, at) {
		at++
	}
	s.Ticks += int64(at-v.first) >> 2
	if at < v.end {
		v.residue = at
	}
	return at < v.end
}
