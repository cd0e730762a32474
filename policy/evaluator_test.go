package policy_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
)

var config = policy.DefaultConfig(synthetic.Features)

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func TestMalformedSamplesAreRefused(t *testing.T) {
	source := synthetic.NewSource(1)
	network := source.Network(config)
	evaluator := suite.Evaluator(t, network, cpu.New())
	for text, spoil := range map[string]func(*policy.Sample){
		"no graph":         func(s *policy.Sample) { s.State = nil },
		"alive bits":       func(s *policy.Sample) { s.State.Alive = nil },
		"node features":    func(s *policy.Sample) { s.State.Features = s.State.Features[1:] },
		"pair features":    func(s *policy.Sample) { s.State.PairFeatures = nil },
		"group ends":       func(s *policy.Sample) { s.State.GroupEnds = []int32{30, 20} },
		"outside a graph":  func(s *policy.Sample) { s.State.Candidates[3].Value = 20 },
		"policy targets":   func(s *policy.Sample) { s.Policy = nil },
		"chosen candidate": func(s *policy.Sample) { s.Chosen = -1 },
	} {
		sample := source.Sample(source.State(source.Colouring(2), config, 0, 1))
		spoil(&sample)
		_, err := synthetic.Compute(evaluator, network, []policy.Sample{sample})
		wantError(t, err, text)
	}
	wantError(t, evaluator.Evaluate(nil, make([]policy.Output, 1)), "1 outputs for 0 states")
	_, err := evaluator.Gradient(nil, nil)
	wantError(t, err, "a gradient of 0 numbers")
}

func TestMalformedShapesAreRefused(t *testing.T) {
	size := policy.Size{Variables: 2, Constraints: 1, Values: 1}
	_, err := policy.NewGraph(size, []policy.Occurrence{{Variable: 0, Constraint: 1}}, nil)
	wantError(t, err, "outside a graph")
	_, err = policy.NewGraph(size, nil, []policy.Pair{{Variable: -1}})
	wantError(t, err, "outside a graph")
	_, err = policy.NewGraph(policy.Size{}, nil, nil)
	wantError(t, err, "needs a variable")
	_, err = policy.NewNetwork(policy.Config{Features: synthetic.Features}, 1)
	wantError(t, err, "network sizes")
}

func TestBatchingDoesNotChangeAnOutput(t *testing.T) {
	source := synthetic.NewSource(2)
	network := source.Network(config)
	evaluator := suite.Evaluator(t, network, cpu.New())
	samples, _ := source.Mixed(config)
	for i, together := range suite.Compute(t, evaluator, network, samples).Outputs {
		var copied policy.State
		copied.CopyFrom(samples[i].State)
		alone := make([]policy.Output, 1)
		suite.Require(t, evaluator.Evaluate([]*policy.State{&copied}, alone))
		if !reflect.DeepEqual(alone[0], together) {
			t.Errorf("state %d gave %v alone and %v in a batch", i, alone[0], together)
		}
	}
}

func TestPriorsSurviveAFeatureThatIsNaN(t *testing.T) {
	source := synthetic.NewSource(3)
	state := source.State(source.Instance(policy.Size{Variables: 1, Values: 4}), config, 0, 1)
	state.Features[0] = float32(math.NaN())
	outputs := make([]policy.Output, 1)
	suite.Require(t, suite.Evaluator(t, source.Network(config), cpu.New()).Evaluate([]*policy.State{state}, outputs))
	if !slices.Equal(outputs[0].Priors, []float32{0.25, 0.25, 0.25, 0.25}) {
		t.Errorf("priors %v, want uniform", outputs[0].Priors)
	}
}
