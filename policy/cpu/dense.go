package cpu

import "github.com/seapearl/seapearl-go/policy/internal/tensor"

// product describes c = addend + a·b, with b and c packed in rows of cols.
type product struct {
	rows, cols, depth int
	a, b, c           []float32
	// aTransposed means that a is stored depth by rows.
	aTransposed bool
	// addend is c itself if accumulate is set, else one row.
	addend     []float32
	accumulate bool
	rectify    bool
}

// multiply goes through a field, since a local passed to an interface would be allocated.
func (b *Backend) multiply(p product) {
	b.product = p
	b.kernels.multiply(&b.product)
}

// Dense implements tensor.Backend.
func (b *Backend) Dense(y, x, w, addend tensor.Matrix, activation tensor.Activation) {
	b.multiply(product{
		rows: y.Rows, cols: y.Cols, depth: x.Cols, a: b.elements(x), b: b.elements(w), c: b.elements(y),
		addend: b.elements(addend), accumulate: addend == y, rectify: activation == tensor.ReLU,
	})
}

// InputGradient transposes the weights, which are small beside dy.
func (b *Backend) InputGradient(dx, dy, w tensor.Matrix, add bool) {
	b.transposed = resized(b.transposed, w.Len())
	weights, transposed := b.elements(w), b.transposed
	for i := range w.Rows {
		for j, weight := range row(weights, i, w.Cols) {
			transposed[j*w.Rows+i] = weight
		}
	}
	addend := b.elements(dx)
	if !add {
		addend = b.zeroRow(dx.Cols)
	}
	b.multiply(product{
		rows: dx.Rows, cols: dx.Cols, depth: dy.Cols, a: b.elements(dy), b: transposed, c: b.elements(dx),
		addend: addend, accumulate: add,
	})
}

// WeightGradient implements tensor.Backend.
func (b *Backend) WeightGradient(dw, x, dy tensor.Matrix) {
	b.multiply(product{
		rows: dw.Rows, cols: dw.Cols, depth: x.Rows, a: b.elements(x), aTransposed: true, b: b.elements(dy),
		c: b.elements(dw), addend: b.elements(dw), accumulate: true,
	})
}

// BiasGradient implements tensor.Backend.
func (b *Backend) BiasGradient(db, dy tensor.Matrix) { b.addRows(b.elements(db), b.elements(dy)) }

// addRows adds each row of a matrix to sum, as a product with a row of ones.
func (b *Backend) addRows(sum, matrix []float32) {
	count := len(matrix) / len(sum)
	for len(b.ones) < count {
		b.ones = append(b.ones, 1)
	}
	b.multiply(product{rows: 1, cols: len(sum), depth: count, a: b.ones, b: matrix, c: sum, addend: sum, accumulate: true})
}

func (b *Backend) zeroRow(cols int) []float32 {
	b.zeroes = resized(b.zeroes, cols)
	return b.zeroes
}

func row(matrix []float32, index, cols int) []float32 { return matrix[index*cols:][:cols] }
