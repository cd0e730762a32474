package cpu

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// Gonum starts goroutines for a result larger than this, and the cores belong to the search.
const serialRows, serialCols = 64, 192

// portable runs everywhere, and is the reference for the vector kernels.
type portable struct{}

func (portable) multiply(p *product) {
	if !p.accumulate {
		for i := range p.rows {
			copy(row(p.c, i, p.cols), p.addend)
		}
	}
	transpose := blas.NoTrans
	aStride := p.depth
	aRowStep := p.depth
	if p.aTransposed {
		transpose = blas.Trans
		aStride = p.rows
		aRowStep = 1
	}
	for i := 0; i < p.rows; i += serialRows {
		for j := 0; j < p.cols; j += serialCols {
			gonum.Implementation{}.Sgemm(transpose, blas.NoTrans, min(serialRows, p.rows-i), min(serialCols, p.cols-j), p.depth,
				1, p.a[i*aRowStep:], aStride, p.b[j:], p.cols, 1, p.c[i*p.cols+j:], p.cols)
		}
	}
	if p.rectify {
		for i, x := range p.c {
			p.c[i] = max(x, 0)
		}
	}
}

func (portable) aggregate(y, x []float32, cols int, graph *liveGraph) {
	clear(y)
	for node, own := range graph.scales {
		sum := row(y, node, cols)
		for _, neighbour := range graph.neighbours[graph.starts[node]:graph.starts[node+1]] {
			gonum.Implementation{}.Saxpy(cols, own*graph.scales[neighbour], row(x, int(neighbour), cols), 1, sum, 1)
		}
	}
}
