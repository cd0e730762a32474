package policy

import (
	"errors"
	"math"
)

const (
	firstDecay  = 0.9
	secondDecay = 0.999
	adamEpsilon = 1e-8
	// negligible moments become zero before they decay into slow subnormal numbers.
	negligible = 1e-30
)

// ErrNotFinite reports a step that was refused because it would have ruined the network.
var ErrNotFinite = errors.New("the gradient or the step is not finite")

// Adam is the optimiser of Kingma and Ba (2015), with the network that it is training.
type Adam struct {
	// LearningRate may change between steps.
	LearningRate float64
	// MaxNorm, if positive, is the length to which a longer gradient is shortened.
	MaxNorm float64

	network       *Network
	steps         int
	first, second []float32
}

// NewAdam starts to train from the network.
func NewAdam(network *Network, learningRate float64) *Adam {
	return &Adam{LearningRate: learningRate, network: network, first: network.NewGradient(), second: network.NewGradient()}
}

// Network is the result of the latest step.
func (a *Adam) Network() *Network { return a.network }

// Steps counts the steps taken, also before a checkpoint.
func (a *Adam) Steps() int { return a.steps }

// Step makes a new network from a gradient of the current one. After an error nothing has changed.
func (a *Adam) Step(gradient Gradient) error {
	if err := a.network.checkGradient(gradient); err != nil {
		return err
	}
	scale := a.clipping(gradient)
	steps := float64(a.steps + 1)
	firstBias := 1 - math.Pow(firstDecay, steps)
	secondBias := 1 - math.Pow(secondDecay, steps)
	first := a.network.NewGradient()
	second := a.network.NewGradient()
	parameters := a.network.NewGradient()
	for i, derivative := range gradient {
		g := scale * float64(derivative)
		mean := firstDecay*float64(a.first[i]) + (1-firstDecay)*g
		square := secondDecay*float64(a.second[i]) + (1-secondDecay)*g*g
		first[i], second[i] = flushed(mean), flushed(square)
		direction := mean / firstBias / (math.Sqrt(square/secondBias) + adamEpsilon)
		parameters[i] = a.network.parameters[i] - float32(a.LearningRate*direction)
	}
	if !allFinite(second) || !allFinite(parameters) {
		return ErrNotFinite
	}
	a.network = a.network.withParameters(parameters)
	a.first = first
	a.second = second
	a.steps++
	return nil
}

func (a *Adam) clipping(gradient Gradient) float64 {
	squares := 0.0
	for _, derivative := range gradient {
		squares += float64(derivative) * float64(derivative)
	}
	if norm := math.Sqrt(squares); a.MaxNorm > 0 && norm > a.MaxNorm {
		return a.MaxNorm / norm
	}
	return 1
}

func flushed(moment float64) float32 {
	if math.Abs(moment) < negligible {
		return 0
	}
	return float32(moment)
}
