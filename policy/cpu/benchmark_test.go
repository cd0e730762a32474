package cpu_test

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// BenchmarkDense needs -cpu 1, or gonum uses every core.
func BenchmarkDense(b *testing.B) {
	source := synthetic.NewSource(1)
	for _, shape := range [][3]int{{101, 32, 32}, {20, 64, 64}, {512, 64, 64}, {256, 256, 256}} {
		rows := shape[0]
		depth := shape[1]
		cols := shape[2]
		x := source.Numbers(rows * depth)
		w := source.Numbers(depth * cols)
		y := source.Numbers(rows * cols)
		measure := func(name string, multiply func()) {
			b.Run(fmt.Sprintf("%dx%dx%d/%s", rows, depth, cols, name), func(b *testing.B) {
				for b.Loop() {
					multiply()
				}
				b.ReportMetric(float64(2*rows*depth*cols*b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
			})
		}
		measure("gonum", func() {
			gonum.Implementation{}.Sgemm(blas.NoTrans, blas.NoTrans, rows, cols, depth, 1, x, depth, w, cols, 0, y, cols)
		})
		for _, set := range cpu.InstructionSets() {
			backend := cpu.NewWith(set)
			backend.Hold(0, x)
			backend.Hold(1, w)
			backend.Reserve(2, len(y))
			measure(set.Name, func() {
				backend.Dense(tensor.Matrix{Buffer: 2, Rows: rows, Cols: cols}, tensor.Matrix{Buffer: 0, Rows: rows, Cols: depth},
					tensor.Matrix{Buffer: 1, Rows: depth, Cols: cols}, tensor.Matrix{Buffer: 1, Rows: 1, Cols: cols}, tensor.ReLU)
			})
		}
	}
}

// colourings are many states of a 20-vertex instance, so that the branch predictor cannot learn one.
func colourings(source synthetic.Source, config policy.Config) []policy.Sample {
	instance, samples := source.Colouring(20), make([]policy.Sample, 256)
	for i := range samples {
		samples[i] = source.Sample(source.State(instance, config, 0.1, 1))
	}
	return samples
}

func eachPreset(b *testing.B, run func(b *testing.B, evaluator *policy.Evaluator, network *policy.Network, samples []policy.Sample)) {
	for i, config := range []policy.Config{policy.DefaultConfig(synthetic.Features), policy.ThesisConfig(synthetic.Features)} {
		source := synthetic.NewSource(1)
		network, samples := source.Network(config), colourings(source, config)
		for _, set := range cpu.InstructionSets() {
			b.Run([]string{"default/", "thesis/"}[i]+set.Name, func(b *testing.B) {
				run(b, suite.Evaluator(b, network, cpu.NewWith(set)), network, samples)
			})
		}
	}
}

func BenchmarkForward(b *testing.B) {
	eachPreset(b, func(b *testing.B, evaluator *policy.Evaluator, _ *policy.Network, samples []policy.Sample) {
		states, outputs := synthetic.States(samples), make([]policy.Output, 1)
		for i := 0; b.Loop(); i++ {
			suite.Require(b, evaluator.Evaluate(states[i%len(states):][:1], outputs))
		}
	})
}

// BenchmarkTrainingStep is a gradient over 64 states and a step of Adam.
func BenchmarkTrainingStep(b *testing.B) {
	eachPreset(b, func(b *testing.B, evaluator *policy.Evaluator, network *policy.Network, samples []policy.Sample) {
		adam, gradient := policy.NewAdam(network, 5e-4), network.NewGradient()
		for b.Loop() {
			_, err := evaluator.Gradient(samples[:64], gradient)
			suite.Require(b, err)
			suite.Require(b, adam.Step(gradient))
			evaluator.SetNetwork(adam.Network())
		}
	})
}

func BenchmarkEdges(b *testing.B) {
	config := policy.DefaultConfig(synthetic.Features)
	for _, vertices := range []int{40, 400, 4000, 40_000, 160_000} {
		source := synthetic.NewSource(1)
		instance := source.Colouring(vertices)
		b.Run(fmt.Sprint(instance.Graph.Edges()), func(b *testing.B) {
			evaluator := suite.Evaluator(b, source.Network(config), cpu.New())
			states := []*policy.State{source.State(instance, config, 0.1, 1)}
			outputs := make([]policy.Output, 1)
			suite.Require(b, evaluator.Evaluate(states, outputs))
			for b.Loop() {
				suite.Require(b, evaluator.Evaluate(states, outputs))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*instance.Graph.Edges()), "ns/edge")
		})
	}
}
