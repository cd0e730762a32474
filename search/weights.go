package search

import (
	"fmt"
	"sync"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/weights"
)

// The names of weights that are no files.
const (
	BuiltinWeights = "builtin"
	NoWeights      = "none"
)

var builtin = sync.OnceValues(func() (policy.Checkpoint, error) {
	file, err := weights.Builtin()
	if err != nil {
		return policy.Checkpoint{}, err
	}
	return policy.FromFile(file)
})

// LoadWeights reads weights by name or path, and checks that they are for the observer's features.
// NoWeights gives a checkpoint without a network.
func LoadWeights(name string) (checkpoint policy.Checkpoint, err error) {
	switch name {
	case NoWeights:
		return checkpoint, nil
	case BuiltinWeights:
		checkpoint, err = builtin()
	default:
		checkpoint, err = policy.Load(name)
	}
	if err != nil {
		return checkpoint, err
	}
	if err := checkpoint.Network.Accepts(observe.Features); err != nil {
		return policy.Checkpoint{}, fmt.Errorf("%s: %w", name, err)
	}
	return checkpoint, nil
}
