package automorphism

import (
	"cmp"
	"slices"
)

// partition is an ordered one of the vertices. A cell is known by where it starts, which depends on the
// graph's shape and not on its numbering. So two partitions that a symmetry joins have the same cells.
type partition struct {
	graph *Graph
	ticks *int64
	// vertices lists them cell by cell, and place says where each is.
	vertices, place []int32
	cell            []int32 // by vertex
	end             []int32 // by cell
	// splits lists the cells in the order in which they were cut from the one before them.
	splits []int32
	// trace is a hash of the last refinement.
	trace uint64

	queue   []int32
	queued  []bool   // by cell
	sums    []uint64 // by vertex, a hash of its edges to the splitting cell, or 0
	touched []int32
}

func newPartition(g *Graph, ticks *int64) *partition {
	n := len(g.colours)
	p := &partition{
		graph: g, ticks: ticks, vertices: make([]int32, n), place: make([]int32, n), cell: make([]int32, n),
		end: make([]int32, n), queued: make([]bool, n), sums: make([]uint64, n),
	}
	for v := range p.vertices {
		p.vertices[v] = int32(v)
	}
	slices.SortFunc(p.vertices, func(v, w int32) int { return cmp.Compare(g.colours[v], g.colours[w]) })
	var start int32
	for at, v := range p.vertices {
		if at == 0 || g.colours[v] != g.colours[p.vertices[start]] {
			start = int32(at)
			p.enqueue(start)
		}
		p.place[v] = int32(at)
		p.cell[v] = start
		p.end[start] = int32(at + 1)
	}
	p.refine()
	p.splits = p.splits[:0]
	return p
}

func (p *partition) clone() *partition {
	return &partition{
		graph: p.graph, ticks: p.ticks, vertices: slices.Clone(p.vertices), place: slices.Clone(p.place), cell: slices.Clone(p.cell),
		end: slices.Clone(p.end), queued: slices.Clone(p.queued), sums: slices.Clone(p.sums),
	}
}

func (p *partition) members(cell int32) []int32 { return p.vertices[cell:p.end[cell]] }

func (p *partition) isAlone(v int32) bool { return len(p.members(p.cell[v])) == 1 }

func (p *partition) enqueue(cell int32) {
	if !p.queued[cell] {
		p.queued[cell] = true
		p.queue = append(p.queue, cell)
	}
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// individualize gives a vertex a cell of its own, and refines.
func (p *partition) individualize(v int32) {
	p.trace = 0
	p.sums[v] = 1
	p.split([]int32{v})
	p.refine()
}

// refine splits cells until the vertices of each have the same edges to every other.
func (p *partition) refine() {
	for next := 0; next < len(p.queue); next++ {
		splitter := p.queue[next]
		p.queued[splitter] = false
		p.touched = p.touched[:0]
		for _, v := range p.members(splitter) {
			arcs := p.graph.arcsOf(v)
			*p.ticks += 1 + int64(len(arcs)>>1)
			for _, a := range arcs {
				if p.sums[a.to] == 0 {
					if p.isAlone(a.to) {
						continue
					}
					p.touched = append(p.touched, a.to)
				}
				// The hashes are odd and short, so no sum of them comes round to 0.
				p.sums[a.to] += mix(uint64(a.label)+1)>>24 | 1
			}
		}
		slices.SortFunc(p.touched, func(v, w int32) int {
			return cmp.Or(cmp.Compare(p.cell[v], p.cell[w]), cmp.Compare(p.sums[v], p.sums[w]))
		})
		*p.ticks += 6 * int64(len(p.touched))
		for rest := p.touched; len(rest) > 0; {
			count := 1
			for count < len(rest) && p.cell[rest[count]] == p.cell[rest[0]] {
				count++
			}
			p.split(rest[:count])
			rest = rest[count:]
		}
	}
	p.queue = p.queue[:0]
}

// split moves some vertices of a cell, in ascending order of their sums, to its end, and cuts between different sums.
func (p *partition) split(touched []int32) {
	cell := p.cell[touched[0]]
	end := p.end[cell]
	first := end - int32(len(touched))
	for i, v := range touched {
		at := first + int32(i)
		other := p.vertices[at]
		p.vertices[p.place[v]], p.vertices[at] = other, v
		p.place[other], p.place[v] = p.place[v], at
	}
	mark := len(p.splits)
	last, sum := cell, uint64(0)
	for i, v := range touched {
		if at := first + int32(i); p.sums[v] != sum && at > cell {
			p.end[last] = at
			p.splits = append(p.splits, at)
			p.trace = mix(p.trace ^ p.sums[v] + uint64(at))
			last = at
		}
		sum = p.sums[v]
		p.sums[v] = 0
		p.cell[v] = last
	}
	p.end[last] = end
	p.enqueueParts(cell, p.splits[mark:])
}

// enqueueParts leaves out the largest part of a cell that is not waiting, as the others imply it.
func (p *partition) enqueueParts(cell int32, cut []int32) {
	largest := cell
	for _, part := range cut {
		if !p.queued[cell] && len(p.members(part)) > len(p.members(largest)) {
			largest = part
		}
	}
	if largest != cell {
		p.enqueue(cell)
	}
	for _, part := range cut {
		if part != largest {
			p.enqueue(part)
		}
	}
}

// undo joins the cells that were cut after so many splits.
func (p *partition) undo(mark int) {
	for _, part := range slices.Backward(p.splits[mark:]) {
		cell := p.cell[p.vertices[part-1]]
		for _, v := range p.members(part) {
			p.cell[v] = cell
		}
		p.end[cell] = p.end[part]
	}
	p.splits = p.splits[:mark]
}
