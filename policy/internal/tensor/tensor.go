// Package tensor is the contract between the network and the hardware that runs it.
package tensor

import "errors"

// Buffer numbers a block of a back end's memory. Numbers are small and chosen by the caller.
type Buffer int32

// Matrix is a dense row-major view of a buffer. Operations take no empty matrix.
type Matrix struct {
	Buffer             Buffer
	Offset, Rows, Cols int
}

// Len is the number of elements.
func (m Matrix) Len() int { return m.Rows * m.Cols }

// Reshaped views the same elements in rows of cols.
func (m Matrix) Reshaped(cols int) Matrix {
	m.Rows, m.Cols = m.Len()/cols, cols
	return m
}

// Activation is applied to each element of a dense layer's result.
type Activation uint8

// The activations.
const (
	Identity Activation = iota
	ReLU
)

// ErrRestarted is returned by End when the back end lost its buffers but works again,
// so that the caller should repeat everything since Begin.
var ErrRestarted = errors.New("the back end was restarted")

// Backend runs tensor operations for one goroutine at a time. All calls but Close lie between
// Begin and End. After a failure, operations do nothing and End reports it.
type Backend interface {
	Begin()
	End() error
	Close() error
	// PassNodes is how many nodes one pass should hold; longer batches are split.
	PassNodes() int

	// Reserve makes b hold at least size elements, of undefined value.
	Reserve(b Buffer, size int)
	// Hold makes b read as data, which neither side changes afterwards.
	Hold(b Buffer, data []float32)
	// Write fills dst with the pieces, end to end.
	Write(dst Matrix, pieces [][]float32)
	Read(dst []float32, src Matrix)
	Zero(dst Matrix)

	// Dense sets y = activation(x·w + addend). The addend is y itself, or one row for all rows.
	Dense(y, x, w, addend Matrix, activation Activation)
	// InputGradient sets dx = dy·wᵀ, or adds that to dx.
	InputGradient(dx, dy, w Matrix, add bool)
	// WeightGradient adds xᵀ·dy to dw.
	WeightGradient(dw, x, dy Matrix)
	// BiasGradient adds every row of dy to the row db.
	BiasGradient(db, dy Matrix)
	// ReLUGradient clears dy wherever the rectified y is zero.
	ReLUGradient(dy, y Matrix)

	// SetGraphs makes A the adjacency of the disjoint union of the parts.
	SetGraphs(parts []Subgraph)
	// Aggregate sets y = D^-1/2 (A+I) D^-1/2 x. Being symmetric, it is its own gradient.
	Aggregate(y, x Matrix)

	// Gather copies row rows[i] of x to row i of y.
	Gather(y, x Matrix, rows []int32)
	// GatherGradient adds row i of dy to row rows[i] of dx.
	GatherGradient(dx, dy Matrix, rows []int32)
	// Mean sets row i of y to the mean of x's rows from bounds[i] up to bounds[i+1],
	// or to zero if there are none. The bounds run from 0 to x.Rows.
	Mean(y, x Matrix, bounds []int32)
	// MeanGradient sets dx to the gradient of Mean.
	MeanGradient(dx, dy Matrix, bounds []int32)
}
