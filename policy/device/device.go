// Package device chooses where the network runs, and keeps a run going when the GPU fails.
package device

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/internal/cuda"
	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// The least work for which auto tries the GPU. Both are estimates, not yet measured on one:
// a pass must outlast some fifty launches, and the run must dwarf a start-up of a second or two.
const (
	minBatchEdges = 50_000
	minDuration   = 30 * time.Second
)

// Work is what the caller expects to ask of the network.
type Work struct {
	// BatchEdges is the graph edges of all the states in a typical batch.
	BatchEdges int
	// Duration is how long the run may last; zero means that it has no limit.
	Duration time.Duration
}

func (w Work) repaysGPU() bool {
	return w.BatchEdges >= minBatchEdges && (w.Duration == 0 || w.Duration >= minDuration)
}

// Options are the user's wishes. The zero value gives the CPU.
type Options struct {
	// Device is "auto", "cpu" or "cuda"; empty means auto.
	Device string
	// LibraryFolder is searched for NVIDIA's libraries before the loader's path.
	LibraryFolder string
	Work          Work
	// Warn, if not nil, is called at most once, from any goroutine, when a GPU is given up.
	Warn func(message string)
}

// Device makes back ends. Goroutines may share it.
type Device struct {
	gpu    *cuda.GPU
	warn   func(message string)
	failed atomic.Bool
}

// Choose touches no NVIDIA library unless the GPU is asked for or would repay its start-up,
// and accepts a GPU only after a self-test. Under auto it never fails.
func Choose(options Options) (*Device, error) {
	d := &Device{warn: options.Warn}
	if d.warn == nil {
		d.warn = func(string) {}
	}
	var err error
	switch options.Device {
	case "cpu":
	case "cuda":
		d.gpu, err = openTested(options.LibraryFolder)
		if err != nil {
			return nil, fmt.Errorf("cannot use CUDA: %w", err)
		}
	case "auto", "":
		if !options.Work.repaysGPU() {
			break
		}
		d.gpu, err = openTested(options.LibraryFolder)
		if err != nil && !errors.Is(err, cuda.ErrNoGPU) {
			d.warn(fmt.Sprintf("using the CPU, since the GPU cannot be used: %v", err))
		}
	default:
		return nil, fmt.Errorf("unknown device %q: choose auto, cpu or cuda", options.Device)
	}
	return d, nil
}

// NewBackend returns a back end for one evaluator or queue. It never reports a failure of the GPU.
func (d *Device) NewBackend() tensor.Backend {
	if d.OnGPU() {
		backend, err := d.gpu.NewBackend()
		if err == nil {
			return &fallback{Backend: backend, device: d}
		}
		d.giveUp(err)
	}
	return cpu.New()
}

// OnGPU reports whether new back ends use the GPU. If so, workers should share one policy.Queue;
// if not, each should have its own policy.Evaluator.
func (d *Device) OnGPU() bool { return d.gpu != nil && !d.failed.Load() }

// Name says what has been used so far, for statistics.
func (d *Device) Name() string {
	processor := fmt.Sprintf("cpu (%s)", cpu.InstructionSets()[0].Name)
	switch {
	case d.gpu == nil:
		return processor
	case d.failed.Load():
		return fmt.Sprintf("cuda (%s), then %s", d.gpu.Name(), processor)
	default:
		return fmt.Sprintf("cuda (%s)", d.gpu.Name())
	}
}

// Close releases the GPU, if any. The back ends must be closed first.
func (d *Device) Close() error {
	if d.gpu == nil {
		return nil
	}
	return d.unlessGivenUp(d.gpu.Close())
}

func (d *Device) giveUp(cause error) {
	if d.failed.CompareAndSwap(false, true) {
		d.warn(fmt.Sprintf("the GPU failed, so the network continues on the CPU: %v", cause))
	}
}

// unlessGivenUp drops the errors of closing a GPU whose failure the user has heard of.
func (d *Device) unlessGivenUp(err error) error {
	if d.failed.Load() {
		return nil
	}
	return err
}
