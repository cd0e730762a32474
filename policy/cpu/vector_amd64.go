package cpu

import (
	"math"

	syscpu "golang.org/x/sys/cpu"
	"gonum.org/v1/gonum/blas/gonum"
)

//go:generate go run -C generate . -out ../assembly_amd64.s -stubs ../assembly_amd64.go -pkg cpu

const (
	floatBytes = 4
	// depthBlock keeps a panel of b in the first-level cache.
	depthBlock = 256
	// sumCols is how many columns one call of a sumKernel covers.
	sumCols = 32
	// sumRows bounds a call, since the scheduler cannot interrupt assembly.
	sumRows = 1024
)

// tileKernel sets a tile of c to max(floor, addend + a·b). Steps are in bytes.
type tileKernel func(a *float32, aRowStep, aDepthStep int, b *float32, bStep, depth int,
	addend *float32, addendStep int, c *float32, cStep int, floor float32)

// sumKernel aggregates sumCols columns for some rows. Its vectors start no later than the byte
// offset last, so in a narrower matrix they overlap and need no mask.
type sumKernel func(y, x *float32, step, last int, starts, neighbours *int32, scales, ownScales *float32, rows int)

type tile struct {
	rows   int
	kernel tileKernel
}

// vector drives the assembly kernels of one instruction set.
type vector struct {
	lanes int
	// tiles are two vectors wide and ever shorter, down to one row.
	tiles []tile
	sum   sumKernel
	// narrower aggregates matrices of fewer columns than lanes.
	narrower kernels

	paddedB, paddedC []float32
}

func vectorSets() []InstructionSet {
	if !syscpu.X86.HasAVX2 || !syscpu.X86.HasFMA {
		return nil
	}
	avx2 := InstructionSet{Name: "AVX2", newKernels: newAVX2}
	if !syscpu.X86.HasAVX512F {
		return []InstructionSet{avx2}
	}
	return []InstructionSet{{Name: "AVX-512", newKernels: newAVX512}, avx2}
}

func newAVX2() kernels {
	return &vector{lanes: 8, tiles: []tile{{6, tile6AVX2}, {4, tile4AVX2}, {1, tile1AVX2}}, sum: sumAVX2, narrower: portable{}}
}

func newAVX512() kernels {
	return &vector{lanes: 16, tiles: []tile{{8, tile8AVX512}, {4, tile4AVX512}, {1, tile1AVX512}}, sum: sumAVX512, narrower: newAVX2()}
}

// panel is a matrix one tile wide, whose rows lie stride elements apart.
type panel struct {
	elements []float32
	stride   int
}

func (v *vector) multiply(p *product) {
	if p.cols == 1 && !p.aTransposed {
		multiplyColumn(p)
		return
	}
	// These reslices are the bounds checks of the assembly.
	_ = p.a[:p.rows*p.depth]
	b := p.b[:p.depth*p.cols]
	c := p.c[:p.rows*p.cols]
	addend, width := panel{p.addend[:p.cols], 0}, 2*v.lanes
	if p.accumulate {
		addend = panel{c, p.cols}
	}
	// Blocks of rows keep a and c in cache from one panel to the next.
	const rowBlock = 192
	for i := 0; i < p.rows; i += rowBlock {
		rows := min(rowBlock, p.rows-i)
		for k := 0; k < p.depth; k += depthBlock {
			for j := 0; j < p.cols; j += width {
				to := panel{c[i*p.cols+j:], p.cols}
				from := to
				if k == 0 {
					from = panel{addend.elements[i*addend.stride+j:], addend.stride}
				}
				part := block{row: i, rows: rows, level: k, depth: min(depthBlock, p.depth-k)}
				if cols := p.cols - j; cols < width {
					v.multiplyPadded(p, part, cols, panel{b[k*p.cols+j:], p.cols}, from, to)
				} else {
					v.multiplyPanel(p, part, panel{b[k*p.cols+j:], p.cols}, from, to)
				}
			}
		}
	}
}

// multiplyColumn serves the last layer of a head, where padding would cost more than the product.
func multiplyColumn(p *product) {
	for i := range p.rows {
		sum := p.addend[0]
		if p.accumulate {
			sum = p.c[i]
		}
		sum += (gonum.Implementation{}).Sdot(p.depth, row(p.a, i, p.depth), 1, p.b, 1)
		if p.rectify {
			sum = max(sum, 0)
		}
		p.c[i] = sum
	}
}

// block is the part of a that one panel is multiplied by.
type block struct{ row, rows, level, depth int }

func (v *vector) multiplyPanel(p *product, part block, b, addend, c panel) {
	aRowStep, aDepthStep := p.depth, 1
	if p.aTransposed {
		aRowStep, aDepthStep = 1, p.rows
	}
	floor := float32(math.Inf(-1))
	if p.rectify && part.level+part.depth == p.depth {
		floor = 0
	}
	a, i := p.a[part.row*aRowStep+part.level*aDepthStep:], 0
	for _, t := range v.tiles {
		for ; i+t.rows <= part.rows; i += t.rows {
			t.kernel(&a[i*aRowStep], aRowStep*floatBytes, aDepthStep*floatBytes, &b.elements[0], b.stride*floatBytes, part.depth,
				&addend.elements[i*addend.stride], addend.stride*floatBytes, &c.elements[i*c.stride], c.stride*floatBytes, floor)
		}
	}
}

// multiplyPadded handles the last few columns in scratch panels of full width.
func (v *vector) multiplyPadded(p *product, part block, cols int, b, addend, c panel) {
	width := 2 * v.lanes
	v.paddedB = resized(v.paddedB, part.depth*width)
	v.paddedC = resized(v.paddedC, part.rows*width)
	clear(v.paddedB)
	clear(v.paddedC)
	wideB, wideC := panel{v.paddedB, width}, panel{v.paddedC, width}
	copyColumns(wideB, b, part.depth, cols)
	copyColumns(wideC, addend, part.rows, cols)
	v.multiplyPanel(p, part, wideB, wideC, wideC)
	copyColumns(c, wideC, part.rows, cols)
}

func copyColumns(dst, src panel, rows, cols int) {
	for j := range cols {
		for i := range rows {
			dst.elements[i*dst.stride+j] = src.elements[i*src.stride+j]
		}
	}
}

func (v *vector) aggregate(y, x []float32, cols int, graph *liveGraph) {
	if cols < v.lanes {
		v.narrower.aggregate(y, x, cols, graph)
		return
	}
	for i := 0; i < len(graph.scales); i += sumRows {
		for j := 0; j < cols; j += sumCols {
			first := min(j, cols-v.lanes)
			v.sum(&y[i*cols+first], &x[first], cols*floatBytes, (cols-v.lanes-first)*floatBytes,
				&graph.starts[i], &graph.neighbours[0], &graph.scales[0], &graph.scales[i], min(sumRows, len(graph.scales)-i))
		}
	}
}
