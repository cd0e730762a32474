package synthetic

import (
	"slices"

	"github.com/seapearl/seapearl-go/policy"
)

// Outcome is all that an evaluator computes from some samples.
type Outcome struct {
	Outputs  []policy.Output
	Loss     policy.Loss
	Gradient policy.Gradient
}

// Compute switches the evaluator to the network, and runs it forwards and backwards.
func Compute(evaluator policy.Runner, network *policy.Network, samples []policy.Sample) (Outcome, error) {
	evaluator.SetNetwork(network)
	outcome := Outcome{Outputs: make([]policy.Output, len(samples)), Gradient: network.NewGradient()}
	err := evaluator.Evaluate(States(samples), outcome.Outputs)
	if err == nil {
		outcome.Loss, err = evaluator.Gradient(samples, outcome.Gradient)
	}
	return outcome, err
}

// Tolerance is the Distance within which back ends must agree.
const Tolerance = 1e-4

// Distance is the largest difference between two outcomes, relative for numbers above 1; NaN if either has one.
func (o Outcome) Distance(other Outcome) float64 {
	distance, others := float32(0), other.numbers()
	for i, x := range o.numbers() {
		distance = max(distance, max(x-others[i], others[i]-x)/max(1, x, -x))
	}
	return float64(distance)
}

func (o Outcome) numbers() []float32 {
	numbers := append(slices.Clone(o.Gradient), float32(o.Loss.Value), float32(o.Loss.Policy), float32(o.Loss.Q))
	for _, output := range o.Outputs {
		numbers = append(append(append(numbers, output.Value), output.Scores...), output.Priors...)
	}
	return numbers
}

// States lists the samples' states.
func States(samples []policy.Sample) []*policy.State {
	states := make([]*policy.State, len(samples))
	for i, sample := range samples {
		states[i] = sample.State
	}
	return states
}
