package cpu

import (
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// Gather implements tensor.Backend.
func (b *Backend) Gather(y, x tensor.Matrix, rows []int32) {
	to, from := b.elements(y), b.elements(x)
	for i, source := range rows {
		copy(row(to, i, y.Cols), row(from, int(source), y.Cols))
	}
}

// GatherGradient implements tensor.Backend.
func (b *Backend) GatherGradient(dx, dy tensor.Matrix, rows []int32) {
	to, from := b.elements(dx), b.elements(dy)
	for i, target := range rows {
		gonum.Implementation{}.Saxpy(dy.Cols, 1, row(from, i, dy.Cols), 1, row(to, int(target), dy.Cols), 1)
	}
}

// Mean implements tensor.Backend.
func (b *Backend) Mean(y, x tensor.Matrix, bounds []int32) {
	means, from := b.elements(y), b.elements(x)
	clear(means)
	for i := range y.Rows {
		if start, end := int(bounds[i]), int(bounds[i+1]); start < end {
			mean := row(means, i, y.Cols)
			b.addRows(mean, from[start*y.Cols:end*y.Cols])
			scale(mean, mean, 1/float32(end-start))
		}
	}
}

// MeanGradient implements tensor.Backend.
func (b *Backend) MeanGradient(dx, dy tensor.Matrix, bounds []int32) {
	to, from := b.elements(dx), b.elements(dy)
	for i := range dy.Rows {
		if start, end := int(bounds[i]), int(bounds[i+1]); start < end {
			share := row(to, start, dy.Cols)
			scale(share, row(from, i, dy.Cols), 1/float32(end-start))
			for target := start + 1; target < end; target++ {
				copy(row(to, target, dy.Cols), share)
			}
		}
	}
}

func scale(dst, src []float32, factor float32) {
	for i, x := range src {
		dst[i] = factor * x
	}
}
