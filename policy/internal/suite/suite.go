// Package suite holds the tests that every back end must pass.
package suite

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// NewBackend makes the back end under test.
type NewBackend func(testing.TB) tensor.Backend

// Run runs the whole suite.
func Run(t *testing.T, newBackend NewBackend) {
	t.Run("outputs match the definition", newBackend.testOutputs)
	t.Run("gradients match finite differences", newBackend.testGradients)
	t.Run("large batches match the portable path", newBackend.testLargeBatches)
	t.Run("a short training learns", newBackend.testTraining)
}

// configs has the presets, and widths that fit no vector.
func configs() []policy.Config {
	return []policy.Config{
		policy.DefaultConfig(synthetic.Features),
		policy.ThesisConfig(policy.Features{Layout: "odd", NodeFeatures: 21, PairFeatures: 3}),
		{Features: policy.Features{Layout: "narrow", NodeFeatures: 3}, Width: 9, HeadWidth: 5, SelfWeights: true},
		{Features: policy.Features{Layout: "ragged", NodeFeatures: 35, PairFeatures: 1}, Width: 47, HeadWidth: 33, SelfWeights: true},
	}
}

// Evaluator returns an evaluator that is closed with the test.
func Evaluator(tb testing.TB, network *policy.Network, backend tensor.Backend) *policy.Evaluator {
	evaluator := policy.NewEvaluator(network, backend)
	tb.Cleanup(func() { Require(tb, evaluator.Close()) })
	return evaluator
}

// Require ends the test on an error.
func Require(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Compute is synthetic.Compute, ending the test on an error.
func Compute(tb testing.TB, evaluator *policy.Evaluator, network *policy.Network, samples []policy.Sample) synthetic.Outcome {
	tb.Helper()
	outcome, err := synthetic.Compute(evaluator, network, samples)
	Require(tb, err)
	return outcome
}

func near(got float32, want float64) bool {
	return math.Abs(float64(got)-want) <= synthetic.Tolerance*max(1, math.Abs(want))
}

func (newBackend NewBackend) testOutputs(t *testing.T) {
	source := synthetic.NewSource(1)
	evaluator := Evaluator(t, nil, newBackend(t))
	for _, config := range configs() {
		network := source.Network(config)
		samples, instances := source.Mixed(config)
		for i, got := range Compute(t, evaluator, network, samples).Outputs {
			value, scores, priors := newDefinition(network).evaluate(instances[i], samples[i].State)
			if !near(got.Value, value) || !slices.EqualFunc(got.Scores, scores, near) || !slices.EqualFunc(got.Priors, priors, near) {
				t.Errorf("%s, state %d: got %v, want %v %v %v", config.Layout, i, got, value, scores, priors)
			}
		}
	}
}

func (newBackend NewBackend) testGradients(t *testing.T) {
	const step, probes = 1e-6, 4
	source := synthetic.NewSource(2)
	evaluator := Evaluator(t, nil, newBackend(t))
	for _, config := range configs() {
		network := source.Network(config)
		samples, instances := source.Mixed(config)
		outcome := Compute(t, evaluator, network, samples)
		plain := newDefinition(network)
		loss := plain.loss(samples, instances)
		if !near(float32(outcome.Loss.Total()), loss) {
			t.Errorf("%s: loss %v, want %v", config.Layout, outcome.Loss.Total(), loss)
		}
		gradients := network.GradientTensors(outcome.Gradient)
		for _, name := range slices.Sorted(maps.Keys(gradients)) {
			derivatives := gradients[name].Data
			parameters := plain.parameters[name]
			// Many derivatives are zero behind a ReLU, so the extremes are always probed.
			indices := []int{slices.Index(derivatives, slices.Max(derivatives)), slices.Index(derivatives, slices.Min(derivatives))}
			for _, i := range append(indices, source.Perm(len(derivatives))[:min(probes, len(derivatives))]...) {
				original := parameters[i]
				parameters[i] += step
				want := (plain.loss(samples, instances) - loss) / step
				parameters[i] = original
				if !near(derivatives[i], want) {
					t.Errorf("%s: derivative by %s[%d] is %v, want %v", config.Layout, name, i, derivatives[i], want)
				}
			}
		}
	}
}

func (newBackend NewBackend) testLargeBatches(t *testing.T) {
	sets := cpu.InstructionSets()
	reference := Evaluator(t, nil, cpu.NewWith(sets[len(sets)-1]))
	source := synthetic.NewSource(3)
	evaluator := Evaluator(t, nil, newBackend(t))
	for _, config := range configs() {
		network := source.Network(config)
		samples := []policy.Sample{source.Sample(source.State(source.Colouring(300), config, 0.5, 30))}
		for vertices := range 16 {
			samples = append(samples, source.Sample(source.State(source.Colouring(1+vertices), config, 0.3, vertices%3)))
		}
		want := Compute(t, reference, network, samples)
		if distance := want.Distance(Compute(t, evaluator, network, samples)); !(distance <= synthetic.Tolerance) {
			t.Errorf("%s: the results differ by %g", config.Layout, distance)
		}
	}
}
