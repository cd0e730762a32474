// Package policy scores the values of a search state with a graph convolutional network,
// and trains that network. See docs/learning.md.
package policy

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/policy/internal/tensor"
	"github.com/seapearl/seapearl-go/weights"
)

const (
	convolutions = 3
	nodeKinds    = 3
	// alignment starts each matrix on a cache line.
	alignment = 16
	// outputGain makes a fresh network's policy nearly uniform and its value nearly zero.
	outputGain = 0.1
)

// Network is a set of weights. It never changes, so goroutines share it freely;
// a training step makes a new one.
type Network struct {
	config     Config
	layers     *layers
	parameters []float32
}

// layer computes activation(x·weight + side·sideWeight + bias). A sideWeight without rows is absent.
type layer struct {
	name                     string
	weight, sideWeight, bias tensor.Matrix
	activation               tensor.Activation
}

// head is a perceptron with one hidden layer and one output.
type head struct{ hidden, output layer }

// layers places every matrix in one vector of parameters.
type layers struct {
	convolution   [convolutions]layer
	policy, value head
	size          int
}

func newLayers(c Config) *layers {
	l := &layers{}
	inputs := c.NodeFeatures
	for i := range l.convolution {
		own := 0
		if c.SelfWeights {
			own = inputs
		}
		l.convolution[i] = l.place(fmt.Sprint("convolution", i+1), inputs, own, c.Width, tensor.ReLU)
		inputs = c.Width
	}
	l.policy.hidden = l.place("policy.hidden", 2*c.Width, c.PairFeatures, c.HeadWidth, tensor.ReLU)
	l.policy.output = l.place("policy.output", c.HeadWidth, 0, 1, tensor.Identity)
	l.value.hidden = l.place("value.hidden", nodeKinds*c.Width, 0, c.HeadWidth, tensor.ReLU)
	l.value.output = l.place("value.output", c.HeadWidth, 0, 1, tensor.Identity)
	return l
}

func (l *layers) place(name string, inputs, sideInputs, outputs int, activation tensor.Activation) layer {
	next := func(rows int) tensor.Matrix {
		m := tensor.Matrix{Buffer: parameterBuffer, Offset: l.size, Rows: rows, Cols: outputs}
		l.size += (m.Len() + alignment - 1) / alignment * alignment
		return m
	}
	return layer{name: name, weight: next(inputs), sideWeight: next(sideInputs), bias: next(1), activation: activation}
}

func (l *layers) all() []layer {
	return append(slices.Clone(l.convolution[:]), l.policy.hidden, l.policy.output, l.value.hidden, l.value.output)
}

// NewNetwork returns an untrained network, with He's uniform initialisation.
func NewNetwork(config Config, seed uint64) (*Network, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	layers := newLayers(config)
	parameters := make([]float32, layers.size)
	random := rand.New(rand.NewPCG(seed, 0))
	for _, l := range layers.all() {
		limit := math.Sqrt(6 / float64(l.weight.Rows+l.sideWeight.Rows))
		if l.activation == tensor.Identity {
			limit *= outputGain
		}
		for _, m := range []tensor.Matrix{l.weight, l.sideWeight} {
			for i := range m.Len() {
				parameters[m.Offset+i] = float32(limit * (2*random.Float64() - 1))
			}
		}
	}
	return &Network{config: config, layers: layers, parameters: parameters}, nil
}

// Config is the network's shape.
func (n *Network) Config() Config { return n.config }

// Accepts returns an error unless the network was made for these features.
func (n *Network) Accepts(features Features) error {
	if own := n.config.Features; own != features {
		return fmt.Errorf("the weights are for feature layout %q (%d+%d features), not %q (%d+%d); train them again",
			own.Layout, own.NodeFeatures, own.PairFeatures, features.Layout, features.NodeFeatures, features.PairFeatures)
	}
	return nil
}

// Gradient has one number for each parameter of a network.
type Gradient []float32

// NewGradient returns a zero gradient for networks of this shape.
func (n *Network) NewGradient() Gradient { return make(Gradient, len(n.parameters)) }

// Tensors views the parameters under their names in a weight file. The caller must not change them.
func (n *Network) Tensors() map[string]weights.Tensor { return n.GradientTensors(n.parameters) }

// GradientTensors views a gradient under the same names as Tensors.
func (n *Network) GradientTensors(gradient Gradient) map[string]weights.Tensor {
	tensors := map[string]weights.Tensor{}
	for _, l := range n.layers.all() {
		for name, m := range map[string]tensor.Matrix{".weight": l.weight, ".side_weight": l.sideWeight, ".bias": l.bias} {
			if m.Len() > 0 {
				tensors[l.name+name] = weights.Tensor{Shape: []int{m.Rows, m.Cols}, Data: gradient[m.Offset:][:m.Len()]}
			}
		}
	}
	return tensors
}

func (n *Network) withParameters(parameters []float32) *Network {
	return &Network{config: n.config, layers: n.layers, parameters: parameters}
}

func (n *Network) checkGradient(gradient Gradient) error {
	if len(gradient) != len(n.parameters) {
		return fmt.Errorf("a gradient of %d numbers for a network of %d", len(gradient), len(n.parameters))
	}
	return nil
}
