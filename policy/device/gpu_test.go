package device_test

import (
	"errors"
	"flag"
	"fmt"
	"sync"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/device"
	"github.com/seapearl/seapearl-go/policy/internal/cuda"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

var (
	useGPU        = flag.Bool("gpu", false, "run the checks that need a GPU, and fail without one")
	libraryFolder = flag.String("cuda-libraries", "", "`folder` with NVIDIA's libraries")
	maxEdges      = flag.Int("max-edges", synthetic.MaxTimedEdges, "the most graph edges in a timed batch")
)

func requireGPU(tb testing.TB) {
	if !*useGPU {
		tb.Skip("needs -gpu")
	}
}

// openGPU bypasses the fallback, which would let the CPU pass the checks in the GPU's place.
func openGPU(tb testing.TB, folder string) (*cuda.GPU, suite.NewBackend) {
	gpu, err := cuda.Open(folder)
	suite.Require(tb, err)
	tb.Cleanup(func() { suite.Require(tb, gpu.Close()) })
	return gpu, func(tb testing.TB) tensor.Backend {
		backend, err := gpu.NewBackend()
		suite.Require(tb, err)
		return backend
	}
}

func TestGPU(t *testing.T) {
	requireGPU(t)
	checkGPU(t, *libraryFolder, 10_000)
}

func checkGPU(t *testing.T, folder string, leakBatches int) {
	t.Run("self-test", func(t *testing.T) {
		chosen, err := device.Choose(device.Options{Device: "cuda", LibraryFolder: folder})
		suite.Require(t, err)
		t.Log(chosen.Name())
		suite.Require(t, chosen.Close())
	})
	gpu, newBackend := openGPU(t, folder)
	suite.Run(t, newBackend)
	t.Run("workers share a queue", func(t *testing.T) { checkQueue(t, newBackend(t)) })
	t.Run("no leak", func(t *testing.T) { checkLeaks(t, gpu, newBackend(t), leakBatches) })
}

// checkQueue moves one back end between threads.
func checkQueue(t *testing.T, backend tensor.Backend) {
	source := synthetic.NewSource(1)
	network := source.Network(config)
	samples, _ := source.Mixed(config)
	want := suite.Compute(t, suite.Evaluator(t, network, cpu.New()), network, samples)
	queue := policy.NewQueue(network, backend)
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for range 10 {
				got, err := synthetic.Compute(queue, network, samples)
				if err != nil || !(want.Distance(got) <= synthetic.Tolerance) {
					t.Errorf("a worker got other results, error %v", err)
				}
			}
		})
	}
	workers.Wait()
	suite.Require(t, queue.Close())
}

// checkLeaks reads the whole device's free memory, so no other program may be using it.
func checkLeaks(t *testing.T, gpu *cuda.GPU, backend tensor.Backend, batches int) {
	source := synthetic.NewSource(2)
	networks := []*policy.Network{source.Network(config), source.Network(config)}
	samples, _ := source.Mixed(config)
	evaluator := suite.Evaluator(t, networks[0], backend)
	freeAfter := func(batches int) uint64 {
		for i := range batches {
			suite.Compute(t, evaluator, networks[i%2], samples[i%len(samples):])
		}
		free, err := gpu.FreeMemory()
		suite.Require(t, err)
		return free
	}
	if before, after := freeAfter(2*len(samples)), freeAfter(batches); after < before {
		t.Errorf("%d batches took %d bytes of device memory", batches, before-after)
	}
}

func BenchmarkGPUStartUp(b *testing.B) {
	requireGPU(b)
	for b.Loop() {
		chosen, err := device.Choose(device.Options{Device: "cuda", LibraryFolder: *libraryFolder})
		suite.Require(b, err)
		suite.Require(b, chosen.Close())
	}
}

// BenchmarkGPUBatches sets the GPU against two cores, each with half of the batch.
func BenchmarkGPUBatches(b *testing.B) {
	requireGPU(b)
	_, newBackend := openGPU(b, *libraryFolder)
	network := synthetic.TimedNetwork(config)
	for instance, samples := range synthetic.TimedGraphs(config, *maxEdges) {
		for size := 1; size <= len(samples); size *= 4 {
			for _, task := range []string{"forward", "gradient"} {
				name := fmt.Sprintf("edges=%d/batch=%d/%s", instance.Graph.Edges(), size, task)
				batch := samples[:size]
				b.Run(name+"/cpu", func(b *testing.B) { measure(b, network, batch, task == "gradient", cpu.New(), cpu.New()) })
				b.Run(name+"/cuda", func(b *testing.B) { measure(b, network, batch, task == "gradient", newBackend(b)) })
			}
		}
	}
}

func measure(b *testing.B, network *policy.Network, samples []policy.Sample, train bool, backends ...tensor.Backend) {
	var shares []func()
	errs := make([]error, len(backends))
	for i, backend := range backends {
		own := samples[len(samples)*i/len(backends) : len(samples)*(i+1)/len(backends)]
		evaluator := suite.Evaluator(b, network, backend)
		gradient := network.NewGradient()
		states := synthetic.States(own)
		outputs := make([]policy.Output, len(own))
		switch {
		case len(own) == 0:
		case train:
			shares = append(shares, func() { _, errs[i] = evaluator.Gradient(own, gradient) })
		default:
			shares = append(shares, func() { errs[i] = evaluator.Evaluate(states, outputs) })
		}
	}
	batch := func() {
		var others sync.WaitGroup
		for _, share := range shares[1:] {
			others.Go(share)
		}
		shares[0]()
		others.Wait()
		suite.Require(b, errors.Join(errs...))
	}
	batch()
	for b.Loop() {
		batch()
	}
	b.ReportMetric(float64(b.N*len(samples))/b.Elapsed().Seconds(), "states/s")
}
