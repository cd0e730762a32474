package policy_test

import (
	"reflect"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// gatedBackend holds back every pass until the gate is closed, and notes the passes' sizes.
type gatedBackend struct {
	tensor.Backend
	gate  chan struct{}
	sizes []int
}

func (b *gatedBackend) SetGraphs(parts []tensor.Subgraph) {
	<-b.gate
	b.sizes = append(b.sizes, len(parts))
	b.Backend.SetGraphs(parts)
}

func TestQueueMergesTheRequestsThatWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source := synthetic.NewSource(1)
		backend := &gatedBackend{Backend: cpu.New(), gate: make(chan struct{})}
		queue := policy.NewQueue(source.Network(config), backend)
		state := source.State(source.Colouring(2), config, 0, 1)
		var workers sync.WaitGroup
		for _, state := range []*policy.State{state, state, nil, state, state} {
			workers.Go(func() {
				if err := queue.Evaluate([]*policy.State{state}, make([]policy.Output, 1)); (err != nil) != (state == nil) {
					t.Errorf("error %v for state %p", err, state)
				}
			})
			synctest.Wait()
		}
		close(backend.gate)
		workers.Wait()
		if !slices.Equal(backend.sizes, []int{1, 3}) {
			t.Errorf("batches of %v, want 1 and 3", backend.sizes)
		}
	})
}

func TestQueueGivesEachWorkerItsOwnResults(t *testing.T) {
	source := synthetic.NewSource(2)
	network := source.Network(config)
	samples, _ := source.Mixed(config)
	want := suite.Compute(t, suite.Evaluator(t, network, cpu.New()), network, samples)
	queue := policy.NewQueue(network, cpu.New())
	var workers sync.WaitGroup
	for first := range samples {
		workers.Go(func() {
			outputs := make([]policy.Output, len(samples)-first)
			for range 100 {
				if err := queue.Evaluate(synthetic.States(samples[first:]), outputs); err != nil || !reflect.DeepEqual(outputs, want.Outputs[first:]) {
					t.Errorf("worker %d got other outputs, error %v", first, err)
					return
				}
			}
		})
	}
	gradient := network.NewGradient()
	for range 20 {
		queue.SetNetwork(network)
		if _, err := queue.Gradient(samples, gradient); err != nil || !slices.Equal(gradient, want.Gradient) {
			t.Errorf("another gradient, error %v", err)
		}
	}
	workers.Wait()
	suite.Require(t, queue.Close())
}

func BenchmarkQueue(b *testing.B) {
	source := synthetic.NewSource(1)
	queue := policy.NewQueue(source.Network(config), cpu.New())
	states := []*policy.State{source.State(source.Colouring(20), config, 0.1, 1)}
	b.ReportAllocs()
	b.RunParallel(func(workers *testing.PB) {
		for outputs := make([]policy.Output, 1); workers.Next(); {
			if err := queue.Evaluate(states, outputs); err != nil {
				b.Error(err)
			}
		}
	})
}
