package cuda

import "github.com/seapearl/seapearl-go/policy/internal/tensor"

// Gather implements tensor.Backend.
func (b *Backend) Gather(y, x tensor.Matrix, rows []int32) {
	b.launch(b.gpu.kernels.gather, y.Len(), b.at(y), b.at(x), uint64(y.Cols), upload(b, &b.indices, rows))
}

// GatherGradient implements tensor.Backend.
func (b *Backend) GatherGradient(dx, dy tensor.Matrix, rows []int32) {
	b.launch(b.gpu.kernels.gatherGradient, dy.Len(), b.at(dx), b.at(dy), uint64(dy.Cols), upload(b, &b.indices, rows))
}

// Mean implements tensor.Backend.
func (b *Backend) Mean(y, x tensor.Matrix, bounds []int32) {
	b.Zero(y)
	b.launch(b.gpu.kernels.mean, divideUp(x.Rows, runLength)*x.Cols,
		b.at(y), b.at(x), uint64(x.Cols), upload(b, &b.indices, bounds), uint64(y.Rows))
}

// MeanGradient implements tensor.Backend.
func (b *Backend) MeanGradient(dx, dy tensor.Matrix, bounds []int32) {
	b.launch(b.gpu.kernels.meanGradient, dx.Len(),
		b.at(dx), b.at(dy), uint64(dx.Cols), upload(b, &b.indices, bounds), uint64(dy.Rows))
}
