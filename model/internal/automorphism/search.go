package automorphism

import (
	"cmp"
	"math"
	"slices"
)

const (
	// mostFailures bounds the vertices of a cell that a base vertex is matched with in vain.
	mostFailures = 8
	// mostTries bounds those that a vertex is matched with on the way down.
	mostTries = 8
)

// Group is what a search has found.
type Group struct {
	Generators []Permutation
	// Bits is the binary logarithm of the number of symmetries.
	Bits  float64
	Ticks int64
}

// search keeps two partitions in step. Where they differ, they suggest a symmetry.
type search struct {
	Group
	graph       *Graph
	limit       int64
	left, right *partition
	// orbits is a forest of the vertices that the generators join, and sizes counts those under each root.
	orbits, sizes []int32
	image         []int32 // the identity, except while a guess is verified
	mapped, own   []arc
}

// Find returns generators of the symmetries, as they act on some vertices. It takes those
// in order, and matches each with the next that is like it. So interchangeable parts give the
// exchanges of neighbours. It stops after about so many ticks.
func Find(g *Graph, base []int32, limit int64) Group {
	g.index()
	n := len(g.colours)
	s := &search{graph: g, limit: limit, orbits: make([]int32, n), sizes: slices.Repeat([]int32{1}, n)}
	for v := range s.orbits {
		s.orbits[v] = int32(v)
	}
	s.image = slices.Clone(s.orbits)
	s.Ticks = int64(8 * g.Size())
	s.left = newPartition(g, &s.Ticks)
	s.right = s.left.clone()
	type level struct {
		vertex int32
		mark   int
	}
	var levels []level
	for _, v := range base {
		if !s.left.isAlone(v) && s.Ticks < limit {
			levels = append(levels, level{v, len(s.left.splits)})
			s.left.individualize(v)
			s.right.individualize(v)
		}
	}
	for _, l := range slices.Backward(levels) {
		s.undo(l.mark)
		s.completeOrbit(l.vertex)
	}
	return s.Group
}

func (s *search) undo(mark int) {
	s.left.undo(mark)
	s.right.undo(mark)
}

func (s *search) orbit(v int32) int32 {
	for s.orbits[v] != v {
		s.orbits[v] = s.orbits[s.orbits[v]]
		v = s.orbits[v]
	}
	return v
}

// completeOrbit looks for symmetries that keep the earlier base vertices, and take this one through its cell.
func (s *search) completeOrbit(v int32) {
	var failed []int32
	cell := s.left.cell[v]
	for len(failed) < mostFailures && s.Ticks < s.limit && int(s.sizes[s.orbit(v)]) < len(s.left.members(cell)) {
		w := s.nextCandidate(v, failed)
		if w < 0 {
			break
		}
		mark := len(s.left.splits)
		if generator := s.match(v, w); generator != nil {
			s.add(generator)
		} else {
			failed = append(failed, w)
		}
		s.undo(mark)
	}
	s.Bits += math.Log2(float64(s.sizes[s.orbit(v)]))
}

// nextCandidate returns the first vertex in the cell of v whose orbit has not been tried, or -1.
func (s *search) nextCandidate(v int32, failed []int32) int32 {
	isNew := func(w int32) bool {
		return s.orbit(w) != s.orbit(v) && !slices.ContainsFunc(failed, func(u int32) bool { return s.orbit(u) == s.orbit(w) })
	}
	cell := s.left.cell[v]
	if next := v + 1; int(next) < len(s.image) && s.left.cell[next] == cell && isNew(next) {
		return next
	}
	first := int32(-1)
	s.Ticks += int64(len(s.left.members(cell)) >> 1)
	for _, w := range s.left.members(cell) {
		if (first < 0 || w < first) && isNew(w) {
			first = w
		}
	}
	return first
}

func (s *search) add(generator Permutation) {
	s.Generators = append(s.Generators, generator)
	for _, m := range generator {
		if from, to := s.orbit(m.From), s.orbit(m.To); from != to {
			s.orbits[from] = to
			s.sizes[to] += s.sizes[from]
		}
	}
}

// pair individualises a vertex on the left and one on the right. If they differ in effect, it takes that back.
func (s *search) pair(v, w int32) bool {
	mark := len(s.left.splits)
	s.left.individualize(v)
	s.right.individualize(w)
	if s.left.trace == s.right.trace && slices.Equal(s.left.splits[mark:], s.right.splits[mark:]) {
		return true
	}
	s.undo(mark)
	return false
}

// match returns a symmetry that takes v to w and moves little else, or nil.
func (s *search) match(v, w int32) Permutation {
	mark := len(s.left.splits)
	for paired := s.pair(v, w); paired && s.Ticks < s.limit; {
		guess := s.guess(mark)
		if s.verify(guess) {
			return guess
		}
		open := slices.IndexFunc(guess, func(m Move) bool { return !s.left.isAlone(m.From) })
		if open < 0 {
			return nil
		}
		paired = s.pairSomehow(guess[open])
	}
	return nil
}

func (s *search) pairSomehow(suggested Move) bool {
	if s.pair(suggested.From, suggested.To) {
		return true
	}
	others := slices.Sorted(slices.Values(s.right.members(s.left.cell[suggested.From])))
	s.Ticks += 4 * int64(len(others))
	return slices.ContainsFunc(others[:min(len(others), mostTries)], func(w int32) bool { return w != suggested.To && s.pair(suggested.From, w) })
}

// guess keeps the vertices that are in the same cell on both sides, and matches the others of each cell in order.
func (s *search) guess(mark int) Permutation {
	var from []int32
	for _, cell := range s.left.splits[mark:] {
		for _, side := range [...]*partition{s.left, s.right} {
			s.Ticks += int64(len(side.members(cell)))
			for _, v := range side.members(cell) {
				if s.left.cell[v] != s.right.cell[v] {
					from = append(from, v)
				}
			}
		}
	}
	slices.Sort(from)
	from = slices.Compact(from)
	to := slices.Clone(from)
	s.Ticks += 24 * int64(len(from))
	slices.SortFunc(from, s.left.compare)
	slices.SortFunc(to, s.right.compare)
	guess := make(Permutation, len(from))
	for i := range guess {
		guess[i] = Move{from[i], to[i]}
	}
	slices.SortFunc(guess, func(a, b Move) int { return cmp.Compare(a.From, b.From) })
	return guess
}

func (p *partition) compare(v, w int32) int {
	return cmp.Or(cmp.Compare(p.cell[v], p.cell[w]), cmp.Compare(v, w))
}

// verify relies on no hash: it holds the edges of each vertex that moves against those of its image.
func (s *search) verify(p Permutation) bool {
	for _, m := range p {
		s.image[m.From] = m.To
	}
	wrong := slices.ContainsFunc(p, func(m Move) bool {
		s.mapped = s.mapped[:0]
		for _, a := range s.graph.arcsOf(m.From) {
			s.mapped = append(s.mapped, arc{s.image[a.to], a.label})
		}
		s.own = append(s.own[:0], s.graph.arcsOf(m.To)...)
		slices.SortFunc(s.mapped, compareArcs)
		slices.SortFunc(s.own, compareArcs)
		s.Ticks += 2 + 3*int64(len(s.own))
		return s.graph.colours[m.From] != s.graph.colours[m.To] || !slices.Equal(s.mapped, s.own)
	})
	for _, m := range p {
		s.image[m.From] = m.From
	}
	return !wrong
}
