package suite

import (
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
)

var lessonConfig = policy.Config{
	Features: policy.Features{Layout: "lesson", NodeFeatures: 2}, Width: 16, HeadWidth: 16, SelfWeights: true,
}

// lesson can be learned only through the edges. One variable is marked and has one value left;
// the policy is to give another variable that value. The value target is the mark's sign.
func lesson(source synthetic.Source) policy.Sample {
	size := policy.Size{Variables: 3 + source.IntN(3), Constraints: 2, Values: 5}
	in := source.Instance(size)
	state := policy.NewState(in.Graph, lessonConfig)
	answer, sign := source.IntN(size.Values), source.IntN(2)
	state.Features[sign] = 4
	target := make([]float32, size.Values)
	target[answer] = 1
	for value := range size.Values {
		if value != answer {
			state.Alive.Remove(value)
		}
		state.AddCandidate(policy.Pair{Variable: 1, Value: int32(value)})
	}
	state.EndGroup()
	return policy.Sample{State: state, Policy: target, PolicyWeight: 1, Value: float32(2*sign - 1), ValueWeight: 1}
}

func lessons(source synthetic.Source, count int) []policy.Sample {
	samples := make([]policy.Sample, count)
	for i := range samples {
		samples[i] = lesson(source)
	}
	return samples
}

func (newBackend NewBackend) testTraining(t *testing.T) {
	source := synthetic.NewSource(4)
	untrained, err := policy.NewNetwork(lessonConfig, 1)
	Require(t, err)
	evaluator := Evaluator(t, untrained, newBackend(t))
	adam := policy.NewAdam(untrained, 0.01)
	gradient := untrained.NewGradient()
	for range 150 {
		_, err := evaluator.Gradient(lessons(source, 8), gradient)
		Require(t, err)
		Require(t, adam.Step(gradient))
		evaluator.SetNetwork(adam.Network())
	}

	fresh := lessons(source, 100)
	before := Compute(t, evaluator, untrained, fresh)
	after := Compute(t, evaluator, adam.Network(), fresh)
	if after.Loss.Policy > before.Loss.Policy/10 || after.Loss.Value > before.Loss.Value/10 {
		t.Errorf("the loss on fresh states went from %+v only to %+v", before.Loss, after.Loss)
	}
	for i, output := range after.Outputs {
		if best := slices.Index(output.Priors, slices.Max(output.Priors)); fresh[i].Policy[best] != 1 {
			t.Errorf("state %d: priors %v, want %v", i, output.Priors, fresh[i].Policy)
		}
	}
}
