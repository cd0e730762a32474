package policy

import (
	"errors"
	"fmt"
)

// maxDimension keeps a network, with its optimiser state, within the size of a weight file.
const maxDimension = 1024

// Features says what the numbers in a State are.
type Features struct {
	// Layout names their order and meaning. Weights suit only the layout that they were trained on.
	Layout       string `json:"-"`
	NodeFeatures int    `json:"node_features"`
	PairFeatures int    `json:"pair_features"`
}

// Config is the shape of a network. Nothing in it depends on the size of a graph.
type Config struct {
	Features
	// Width is the size of a node's embedding. Multiples of 32 run fastest, as for HeadWidth.
	Width int `json:"width"`
	// HeadWidth is the size of the hidden layer of each head.
	HeadWidth int `json:"head_width"`
	// SelfWeights gives each convolution a second matrix for the node's own row,
	// which a large neighbourhood would otherwise drown.
	SelfWeights bool `json:"self_weights"`
}

// DefaultConfig is light enough to consult at every node of a search.
func DefaultConfig(features Features) Config {
	return Config{Features: features, Width: 32, HeadWidth: 64, SelfWeights: true}
}

// ThesisConfig has the plain convolutions and 256-unit heads of Omrani (2021).
func ThesisConfig(features Features) Config {
	return Config{Features: features, Width: 64, HeadWidth: 256}
}

func (c Config) check() error {
	if c.Layout == "" {
		return errors.New("the feature layout has no name")
	}
	if min(c.NodeFeatures, c.Width, c.HeadWidth) < 1 || c.PairFeatures < 0 ||
		max(c.NodeFeatures, c.PairFeatures, c.Width, c.HeadWidth) > maxDimension {
		return fmt.Errorf("network sizes must lie between 1 and %d: %d node features, %d pair features, width %d, head width %d",
			maxDimension, c.NodeFeatures, c.PairFeatures, c.Width, c.HeadWidth)
	}
	return nil
}
