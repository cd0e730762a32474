package cuda

import (
	"errors"

	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// passNodes fills a large GPU, in about a gigabyte for the default network.
const passNodes = 1 << 19

// Backend is a tensor.Backend with a stream of its own. Operations are queued, and only Read
// and End wait for them. Once it has failed it stays failed.
type Backend struct {
	driver   *driverAPI
	blas     *blasAPI
	dnn      *dnnAPI
	gpu      *GPU
	err      error
	cleanups cleanups

	stream, blasHandle, dnnHandle           handle
	matrixShape, rowShape, relu, columnSums handle

	buffers            []block
	indices, workspace block
	staging            staging
	graphs             graphs
}

// NewBackend makes a back end for one evaluator.
func (g *GPU) NewBackend() (*Backend, error) {
	b := &Backend{gpu: g, driver: &g.driver, blas: &g.blas, dnn: &g.dnn}
	b.graphs = graphs{resident: map[*tensor.Adjacency]*residentGraph{}, budget: graphBudget}
	b.Begin()
	b.create(&b.stream, func(stream *handle) error { return b.driver.StreamCreate(stream, streamNonBlocking) }, b.driver.StreamDestroy)
	b.create(&b.blasHandle, b.blas.Create, b.blas.Destroy)
	b.create(&b.dnnHandle, b.dnn.Create, b.dnn.Destroy)
	b.create(&b.matrixShape, b.dnn.CreateTensor, b.dnn.DestroyTensor)
	b.create(&b.rowShape, b.dnn.CreateTensor, b.dnn.DestroyTensor)
	b.create(&b.relu, b.dnn.CreateActivation, b.dnn.DestroyActivation)
	b.create(&b.columnSums, b.dnn.CreateReduction, b.dnn.DestroyReduction)
	b.try(func() error {
		return errors.Join(
			b.blas.SetStream(b.blasHandle, b.stream),
			b.dnn.SetStream(b.dnnHandle, b.stream),
			b.dnn.SetActivation(b.relu, activationReLU, propagateNaN, 0),
			b.dnn.SetReduction(b.columnSums, reduceAdd, dataFloat, propagateNaN, reduceNoIndices, indices32Bit),
		)
	})
	if err := b.End(); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// try skips the call if an earlier one failed.
func (b *Backend) try(call func() error) {
	if b.err == nil {
		b.err = call()
	}
}

func (b *Backend) create(made *handle, create func(*handle) error, destroy func(handle) error) {
	b.try(func() error { return create(made) })
	if b.err == nil {
		b.cleanups = append(b.cleanups, func() error { return destroy(*made) })
	}
}

// Begin pins the goroutine to its thread until End.
func (b *Backend) Begin() {
	if err := b.gpu.enter(); b.err == nil {
		b.err = err
	}
}

// End implements tensor.Backend.
func (b *Backend) End() error {
	defer b.gpu.leave()
	b.wait()
	return b.err
}

// Close releases all that it can, even after a failure.
func (b *Backend) Close() error {
	if len(b.cleanups) == 0 {
		return nil
	}
	return b.gpu.inContext(func() error {
		// A failure may have left copies in flight.
		err := b.driver.StreamSynchronize(b.stream)
		blocks := append([]block{b.indices, b.workspace, b.graphs.parts, b.graphs.degrees}, b.buffers...)
		for _, graph := range b.graphs.resident {
			blocks = append(blocks, graph.entries)
		}
		for i := range blocks {
			err = errors.Join(err, b.free(&blocks[i]))
		}
		return errors.Join(err, b.freeStaging(), b.cleanups.run())
	})
}

// PassNodes implements tensor.Backend.
func (b *Backend) PassNodes() int { return passNodes }
