package advice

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

// Load reads weights by name or path, and brings them to today's features.
// NoWeights gives a checkpoint without a network.
func Load(name string) (checkpoint policy.Checkpoint, err error) {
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
	if checkpoint, err = Upgrade(checkpoint); err != nil {
		return policy.Checkpoint{}, fmt.Errorf("%s: %w", name, err)
	}
	return checkpoint, nil
}

// Upgrade brings a checkpoint to today's features, or says why it cannot.
func Upgrade(c policy.Checkpoint) (policy.Checkpoint, error) {
	if c.Network.Accepts(observe.FirstFeatures) == nil {
		return c.Widen(observe.Features), nil
	}
	return c, c.Network.Accepts(observe.Features)
}
