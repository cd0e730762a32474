package cuda

import (
	_ "embed"
	"unsafe"
)

// PTX from an early CUDA 12 for an old architecture is compiled by every later driver for every later GPU.
//go:generate nvcc --ptx --gpu-architecture=compute_50 --output-file kernels.ptx kernels.cu
//go:generate sh -c "sha256sum kernels.cu > testdata/kernels.sha256"

//go:embed kernels.ptx
var ptx string

const (
	// runLength is RUN in kernels.cu.
	runLength    = 32
	blockThreads = 256
	maxArguments = 7
)

// kernels are the entry points of kernels.cu.
type kernels struct {
	countDegrees, aggregate, gather, gatherGradient, mean, meanGradient handle
}

func (k *kernels) byName() map[string]*handle {
	return map[string]*handle{
		"count_degrees": &k.countDegrees, "aggregate": &k.aggregate,
		"gather": &k.gather, "gather_gradient": &k.gatherGradient,
		"mean": &k.mean, "mean_gradient": &k.meanGradient,
	}
}

// launch passes the number of threads, then the arguments.
func (b *Backend) launch(kernel handle, threads int, arguments ...uint64) {
	b.try(func() error {
		values := [maxArguments]uint64{uint64(threads)}
		pointers := [maxArguments]unsafe.Pointer{}
		copy(values[1:], arguments)
		for i := range values {
			pointers[i] = unsafe.Pointer(&values[i])
		}
		blocks := uint32(divideUp(threads, blockThreads))
		return b.driver.LaunchKernel(kernel, blocks, 1, 1, blockThreads, 1, 1, 0, b.stream, &pointers[0], nil)
	})
}

func divideUp(count, size int) int { return (count + size - 1) / size }
