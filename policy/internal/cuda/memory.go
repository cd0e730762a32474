package cuda

import (
	"unsafe"

	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

const wordBytes = 4

// block is an allocation on the device.
type block struct {
	start address
	bytes int
}

// staging is page-locked host memory, through which copies need not wait for the device.
// What is used belongs to queued copies until the stream is next waited for.
type staging struct {
	memory []byte
	used   int
}

func (b *Backend) wait() {
	b.try(func() error { return b.driver.StreamSynchronize(b.stream) })
	b.staging.used = 0
}

// grow makes room and loses the content. It leaves headroom, so that batches soon stop allocating.
func (b *Backend) grow(target *block, bytes int) {
	if bytes <= target.bytes {
		return
	}
	if target.bytes > 0 {
		bytes += bytes / 2
		b.wait()
		b.try(func() error { return b.free(target) })
	}
	b.try(func() error { return b.driver.MemAlloc(&target.start, uint64(bytes)) })
	if b.err == nil {
		target.bytes = bytes
	}
}

func (b *Backend) free(target *block) error {
	if target.bytes == 0 {
		return nil
	}
	if err := b.driver.MemFree(target.start); err != nil {
		return err
	}
	*target = block{}
	return nil
}

// stage lends page-locked memory until the next wait, or returns nil after a failure.
func (b *Backend) stage(bytes int) []byte {
	s := &b.staging
	if needed := s.used + bytes; needed > len(s.memory) {
		b.wait()
		b.try(b.freeStaging)
		var start *byte
		b.try(func() error { return b.driver.MemAllocHost(&start, uint64(2*needed)) })
		if b.err == nil {
			s.memory = unsafe.Slice(start, 2*needed)
		}
	}
	if b.err != nil {
		return nil
	}
	s.used += bytes
	return s.memory[s.used-bytes : s.used]
}

func (b *Backend) freeStaging() error {
	if b.staging.memory == nil {
		return nil
	}
	if err := b.driver.MemFreeHost(&b.staging.memory[0]); err != nil {
		return err
	}
	b.staging = staging{}
	return nil
}

type number interface{ float32 | int32 | uint64 }

func bytesOf[T number](numbers []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(T(0))))
}

// send queues one copy of the pieces, end to end.
func send[T number](b *Backend, dst address, pieces ...[]T) {
	bytes := 0
	for _, piece := range pieces {
		bytes += len(bytesOf(piece))
	}
	staged := b.stage(bytes)
	b.try(func() error {
		rest := staged
		for _, piece := range pieces {
			rest = rest[copy(rest, bytesOf(piece)):]
		}
		return b.driver.MemcpyHtoDAsync(dst, &staged[0], uint64(bytes), b.stream)
	})
}

func upload[T number](b *Backend, dst *block, numbers []T) address {
	b.grow(dst, len(bytesOf(numbers)))
	send(b, dst.start, numbers)
	return dst.start
}

func (b *Backend) clear(dst address, words int) {
	b.try(func() error { return b.driver.MemsetD32Async(dst, 0, uint64(words), b.stream) })
}

func (b *Backend) slot(buffer tensor.Buffer) *block {
	for len(b.buffers) <= int(buffer) {
		b.buffers = append(b.buffers, block{})
	}
	return &b.buffers[buffer]
}

func (b *Backend) at(m tensor.Matrix) address {
	return b.buffers[m.Buffer].start + address(m.Offset*wordBytes)
}

// Reserve implements tensor.Backend.
func (b *Backend) Reserve(buffer tensor.Buffer, size int) { b.grow(b.slot(buffer), size*wordBytes) }

// Hold copies data to the device, where it stays.
func (b *Backend) Hold(buffer tensor.Buffer, data []float32) { upload(b, b.slot(buffer), data) }

// Write implements tensor.Backend.
func (b *Backend) Write(dst tensor.Matrix, pieces [][]float32) { send(b, b.at(dst), pieces...) }

// Read waits for all that is queued.
func (b *Backend) Read(dst []float32, src tensor.Matrix) {
	staged := b.stage(src.Len() * wordBytes)
	b.try(func() error { return b.driver.MemcpyDtoHAsync(&staged[0], b.at(src), uint64(len(staged)), b.stream) })
	b.wait()
	if b.err == nil {
		copy(bytesOf(dst), staged)
	}
}

// Zero implements tensor.Backend.
func (b *Backend) Zero(dst tensor.Matrix) { b.clear(b.at(dst), dst.Len()) }
