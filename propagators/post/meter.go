package post

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// Meter holds relations against an assignment. It keeps scratch space, so it serves one goroutine.
type Meter struct {
	model.Assignment
	// Ticks counts the work.
	Ticks int64

	values  []int64
	counts  []int64
	changes []Change
}

// Change is a step of a profile over time, or over any other axis.
type Change struct{ At, By int64 }

// Values returns those of some operands. They may be reordered, and last until the next call.
func (m *Meter) Values(xs []model.Int) []int64 {
	m.Ticks += int64(len(xs) >> 1)
	m.values = m.AppendAll(m.values[:0], xs)
	return m.values
}

// Counts returns n zeros, which last until the next call.
func (m *Meter) Counts(n int) []int64 {
	m.counts = append(m.counts[:0], make([]int64, n)...)
	return m.counts
}

// Changes returns an empty list with room for n, which lasts until the next call.
func (m *Meter) Changes(n int) []Change {
	m.changes = append(m.changes[:0], make([]Change, n)...)
	return m.changes[:0]
}

// Gap returns the distance between two numbers, saturated.
func Gap(a, b int64) int64 { return arith.Abs(arith.Add(a, -b)) }

// Excess returns by how much a number is above a limit, saturated.
func Excess(a, limit int64) int64 { return max(arith.Add(a, -limit), 0) }

// Position returns an index counted from 0, and reports whether it is one of n.
func Position(index, first int64, n int) (int, bool) {
	at := arith.Add(index, -first)
	return int(at), 0 <= at && at < int64(n)
}
