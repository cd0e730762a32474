package flatzinc

import (
	"strings"
)

// Slabs start small, so that a small model stays cheap, and double up to the largest.
const (
	firstSlab    = 64
	largestNames = 1 << 16
)

// nameSlab hands out many short strings from few allocations.
type nameSlab struct{ block strings.Builder }

// keep returns a lasting copy of name.
func (s *nameSlab) keep(name []byte) string {
	if len(name) > s.block.Cap()-s.block.Len() {
		size := min(max(2*s.block.Cap(), firstSlab), largestNames)
		s.block.Reset()
		s.block.Grow(max(size, len(name)))
	}
	start := s.block.Len()
	s.block.Write(name)
	return s.block.String()[start:]
}

// pile collects a long list in blocks, so that each item is moved only once.
type pile[T Variable | Constraint | []Expr] struct {
	blocks [][]T
	count  int
}

const pileBlock = 1 << 10

// add returns the index of the new item.
func (p *pile[T]) add(item T) int {
	if p.count%pileBlock == 0 {
		p.blocks = append(p.blocks, make([]T, pileBlock))
	}
	*p.at(int64(p.count)) = item
	p.count++
	return p.count - 1
}

func (p *pile[T]) at(i int64) *T { return &p.blocks[i/pileBlock][i%pileBlock] }

// drain moves the items to one slice. It gives up once stopped reports true.
func (p *pile[T]) drain(stopped func() bool) []T {
	items := make([]T, p.count)
	for i := 0; i < len(p.blocks) && !stopped(); i++ {
		copy(items[i*pileBlock:], p.blocks[i])
		p.blocks[i] = nil
	}
	return items
}
