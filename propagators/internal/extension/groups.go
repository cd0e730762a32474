package extension

import (
	"math/bits"
	"slices"
)

// groups lists the positions at which each key occurs.
type groups struct{ starts, items []int32 }

// groupBy takes keys from 0 to count-1.
func groupBy(count int, keys []int32) groups {
	g := groups{make([]int32, count+2), make([]int32, len(keys))}
	for _, key := range keys {
		g.starts[key+2]++
	}
	for key := range count {
		g.starts[key+2] += g.starts[key+1]
	}
	for i, key := range keys {
		g.items[g.starts[key+1]] = int32(i)
		g.starts[key+1]++
	}
	return g
}

func (g *groups) of(key int32) []int32 { return g.items[g.starts[key]:g.starts[key+1]] }

// nowhere is the target of a transition that does not exist.
const nowhere = -1

// grid is a matrix of transitions, row by row.
type grid struct {
	cells         []int32
	height, width int
}

func (g grid) row(i int) []int32 { return g.cells[i*g.width:][:g.width] }

func (g grid) transposed() grid {
	t := grid{make([]int32, len(g.cells)), g.width, g.height}
	for i := range g.height {
		for j, cell := range g.row(i) {
			t.cells[j*t.width+i] = cell
		}
	}
	return t
}

// merged keeps the first of equal rows, in place, and drops those that lead nowhere.
// It also returns where each row went.
func (g grid) merged() (grid, []int32) {
	const multiplier = 0x9e3779b97f4a7c15
	sizeBits := bits.Len(uint(2 * g.height))
	slots := make([]int32, 1<<sizeBits) // a kept row's number plus one
	moved, kept := make([]int32, g.height), 0
	for i := range moved {
		row, hash, all := g.row(i), uint64(0), int32(nowhere)
		for _, cell := range row {
			hash, all = (bits.RotateLeft64(hash, 5)^uint64(cell))*multiplier, all&cell
		}
		if all == nowhere {
			moved[i] = nowhere
			continue
		}
		at := int(hash >> (64 - sizeBits))
		for slots[at] != 0 && !slices.Equal(g.row(int(slots[at]-1)), row) {
			at = (at + 1) & (len(slots) - 1)
		}
		if slots[at] == 0 {
			copy(g.row(kept), row)
			kept++
			slots[at] = int32(kept)
		}
		moved[i] = slots[at] - 1
	}
	return grid{g.cells[:kept*g.width], kept, g.width}, moved
}
