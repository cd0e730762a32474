package cuda

import "github.com/seapearl/seapearl-go/policy/internal/tensor"

// multiply sets c = op(x)·op(y) + beta·c. cuBLAS sees a row-major matrix as its transpose,
// so it is asked for cᵀ = op(y)ᵀ·op(x)ᵀ. Its default math mode keeps full single precision.
func (b *Backend) multiply(c, x tensor.Matrix, xOperation int32, y tensor.Matrix, yOperation int32, beta float32) {
	depth := x.Cols
	if xOperation == transposed {
		depth = x.Rows
	}
	b.try(func() error {
		return b.blas.Sgemm(b.blasHandle, yOperation, xOperation, int32(c.Cols), int32(c.Rows), int32(depth),
			one(), b.at(y), int32(y.Cols), b.at(x), int32(x.Cols), &beta, b.at(c), int32(c.Cols))
	})
}

func one() *float32  { return new(float32(1)) }
func zero() *float32 { return new(float32) }

// describe shows a matrix to cuDNN as an image one pixel wide, with a channel for each column.
func (b *Backend) describe(shape handle, m tensor.Matrix) {
	b.try(func() error {
		return b.dnn.SetTensor(shape, channelsLast, dataFloat, 1, int32(m.Cols), int32(m.Rows), 1)
	})
}

// Dense implements tensor.Backend.
func (b *Backend) Dense(y, x, w, addend tensor.Matrix, activation tensor.Activation) {
	b.describe(b.matrixShape, y)
	if addend == y {
		b.multiply(y, x, plain, w, plain, 1)
	} else {
		b.multiply(y, x, plain, w, plain, 0)
		b.describe(b.rowShape, addend)
		b.try(func() error {
			return b.dnn.AddTensor(b.dnnHandle, one(), b.rowShape, b.at(addend), one(), b.matrixShape, b.at(y))
		})
	}
	if activation == tensor.ReLU {
		b.try(func() error {
			return b.dnn.ActivationForward(b.dnnHandle, b.relu, one(), b.matrixShape, b.at(y), zero(), b.matrixShape, b.at(y))
		})
	}
}

// InputGradient implements tensor.Backend.
func (b *Backend) InputGradient(dx, dy, w tensor.Matrix, add bool) {
	beta := float32(0)
	if add {
		beta = 1
	}
	b.multiply(dx, dy, plain, w, transposed, beta)
}

// WeightGradient implements tensor.Backend.
func (b *Backend) WeightGradient(dw, x, dy tensor.Matrix) {
	b.multiply(dw, x, transposed, dy, plain, 1)
}

// BiasGradient implements tensor.Backend.
func (b *Backend) BiasGradient(db, dy tensor.Matrix) {
	b.describe(b.matrixShape, dy)
	b.describe(b.rowShape, db)
	// With one row there is nothing to reduce, a case that we do not ask cuDNN to accept.
	if dy.Rows == 1 {
		b.try(func() error {
			return b.dnn.AddTensor(b.dnnHandle, one(), b.matrixShape, b.at(dy), one(), b.rowShape, b.at(db))
		})
		return
	}
	var bytes uint64
	b.try(func() error {
		return b.dnn.ReductionWorkspace(b.dnnHandle, b.columnSums, b.matrixShape, b.rowShape, &bytes)
	})
	b.grow(&b.workspace, int(bytes))
	b.try(func() error {
		return b.dnn.ReduceTensor(b.dnnHandle, b.columnSums, 0, 0, b.workspace.start, bytes,
			one(), b.matrixShape, b.at(dy), one(), b.rowShape, b.at(db))
	})
}

// ReLUGradient passes y for the activation's input too: both are positive in the same places.
func (b *Backend) ReLUGradient(dy, y tensor.Matrix) {
	shape := b.matrixShape
	b.describe(shape, y)
	b.try(func() error {
		return b.dnn.ActivationBackward(b.dnnHandle, b.relu, one(), shape, b.at(y), shape, b.at(dy), shape, b.at(y), zero(), shape, b.at(dy))
	})
}
