// Package cpu runs the tensor operations on the calling goroutine, with the widest vector
// instructions that the processor has.
package cpu

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// passNodes keeps the activations of a pass in the second-level cache.
const passNodes = 512

// Backend is a tensor.Backend that cannot fail.
type Backend struct {
	kernels kernels
	buffers [][]float32
	graph   liveGraph

	product                  product
	transposed, ones, zeroes []float32
}

// New returns a back end with the fastest kernels.
func New() *Backend { return NewWith(InstructionSets()[0]) }

// NewWith returns a back end with the kernels of one of InstructionSets.
func NewWith(set InstructionSet) *Backend { return &Backend{kernels: set.newKernels()} }

// Begin has nothing to acquire.
func (b *Backend) Begin() {}

// End has no failure to report.
func (b *Backend) End() error { return nil }

// Close leaves the buffers to the garbage collector.
func (b *Backend) Close() error {
	b.buffers = nil
	return nil
}

// PassNodes implements tensor.Backend.
func (b *Backend) PassNodes() int { return passNodes }

// Reserve implements tensor.Backend.
func (b *Backend) Reserve(buffer tensor.Buffer, size int) {
	slot := b.slot(buffer)
	*slot = resized(*slot, size)
}

// Hold shares data without a copy.
func (b *Backend) Hold(buffer tensor.Buffer, data []float32) { *b.slot(buffer) = data }

func (b *Backend) slot(buffer tensor.Buffer) *[]float32 {
	for len(b.buffers) <= int(buffer) {
		b.buffers = append(b.buffers, nil)
	}
	return &b.buffers[buffer]
}

func (b *Backend) elements(m tensor.Matrix) []float32 {
	return b.buffers[m.Buffer][m.Offset : m.Offset+m.Len()]
}

// Write implements tensor.Backend.
func (b *Backend) Write(dst tensor.Matrix, pieces [][]float32) {
	rest := b.elements(dst)
	for _, piece := range pieces {
		rest = rest[copy(rest, piece):]
	}
}

// Read implements tensor.Backend.
func (b *Backend) Read(dst []float32, src tensor.Matrix) { copy(dst, b.elements(src)) }

// Zero implements tensor.Backend.
func (b *Backend) Zero(dst tensor.Matrix) { clear(b.elements(dst)) }

// ReLUGradient masks bits, since a branch here would be mispredicted half the time.
func (b *Backend) ReLUGradient(dy, y tensor.Matrix) {
	outputs := b.elements(y)
	derivatives := b.elements(dy)[:len(outputs)]
	for i, output := range outputs {
		positive := uint32(-int64(int32(math.Float32bits(output))) >> 63)
		derivatives[i] = math.Float32frombits(math.Float32bits(derivatives[i]) & positive)
	}
}

func resized[T float32 | int32](numbers []T, size int) []T {
	return slices.Grow(numbers[:0], size)[:size]
}
