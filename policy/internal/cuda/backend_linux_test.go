//go:build !nocuda

package cuda

import (
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/internal/standin"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
)

var config = policy.DefaultConfig(synthetic.Features)

func openBackend(t *testing.T) (standin.Library, *Backend) {
	library := standin.New(t)
	gpu, err := Open(library.Folder)
	suite.Require(t, err)
	t.Cleanup(func() {
		suite.Require(t, gpu.Close())
		if library.LiveObjects != 0 {
			t.Errorf("%d objects were not released", library.LiveObjects)
		}
	})
	backend, err := gpu.NewBackend()
	suite.Require(t, err)
	return library, backend
}

func TestWeightsAndGraphsAreSentOnce(t *testing.T) {
	library, backend := openBackend(t)
	source := synthetic.NewSource(1)
	evaluator := suite.Evaluator(t, source.Network(config), backend)
	instance := source.Colouring(20)
	suite.Require(t, evaluator.Evaluate([]*policy.State{source.State(instance, config, 0, 1)}, make([]policy.Output, 1)))

	library.BytesSent = 0
	state := source.State(instance, config, 0.5, 1)
	suite.Require(t, evaluator.Evaluate([]*policy.State{state}, make([]policy.Output, 1)))
	const kindBounds = 4
	want := 8*(partWords+len(state.Alive)) + 4*(len(state.Features)+len(state.PairFeatures)+2*len(state.Candidates)+kindBounds)
	if library.BytesSent != int64(want) {
		t.Errorf("sent %d bytes for a state of %d", library.BytesSent, want)
	}
}

func TestUnusedGraphsAreEvicted(t *testing.T) {
	library, backend := openBackend(t)
	backend.graphs.budget = 0
	source := synthetic.NewSource(2)
	network := source.Network(config)
	evaluator := suite.Evaluator(t, network, backend)
	samples, _ := source.Mixed(config)
	first := suite.Compute(t, evaluator, network, samples)
	bytes := library.DeviceBytes
	for range 3 {
		others, _ := source.Mixed(config)
		suite.Compute(t, evaluator, network, others)
		if library.DeviceBytes != bytes {
			t.Errorf("device memory went from %d to %d bytes", bytes, library.DeviceBytes)
		}
	}
	if distance := first.Distance(suite.Compute(t, evaluator, network, samples)); distance != 0 {
		t.Errorf("graphs that were sent again gave results that differ by %g", distance)
	}
}
