package policy_test

import (
	"math"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
)

// smallState has two variables on one constraint, over two values.
func smallState(t *testing.T, config policy.Config, pairs ...policy.Pair) *policy.State {
	t.Helper()
	graph, err := policy.NewGraph(policy.Size{Variables: 2, Constraints: 1, Values: 2},
		[]policy.Occurrence{{Variable: 0}, {Variable: 1}}, []policy.Pair{{}, {Value: 1}, {Variable: 1, Value: 1}})
	if err != nil {
		t.Fatal(err)
	}
	state := policy.NewState(graph, config)
	for i := range state.Features {
		state.Features[i] = float32(i%7) / 4
	}
	for i, pair := range pairs {
		state.AddCandidate(pair, float32(i+1))
	}
	state.EndGroup()
	return state
}

func nearlyEqual(a, b []float32) bool {
	return slices.EqualFunc(a, b, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-5 })
}

func TestRescoreEqualsAFullPass(t *testing.T) {
	config := policy.DefaultConfig(policy.Features{Layout: "test", NodeFeatures: 3, PairFeatures: 1})
	network, err := policy.NewNetwork(config, 1)
	if err != nil {
		t.Fatal(err)
	}
	evaluator := policy.NewEvaluator(network, cpu.New())
	asked := smallState(t, config, policy.Pair{Variable: 1, Value: 1}, policy.Pair{})
	embedded := smallState(t, config, policy.Pair{})
	other := smallState(t, config, policy.Pair{})
	other.Features[0], embedded.KeepEmbeddings = 9, true
	outputs := make([]policy.Output, 3)
	if err := evaluator.Evaluate([]*policy.State{other, embedded, asked}, outputs); err != nil {
		t.Fatal(err)
	}
	if err := evaluator.Rescore(asked, &outputs[1]); err != nil || !nearlyEqual(outputs[1].Scores, outputs[2].Scores) {
		t.Errorf("got %v and the error %v, want %v", outputs[1].Scores, err, outputs[2].Scores)
	}
	if err := evaluator.Rescore(asked, &outputs[0]); err == nil {
		t.Error("rescored without embeddings")
	}
}

// The file was written by format version 1, and must never be written again.
func TestAVersion1FileStillGivesItsAnswers(t *testing.T) {
	checkpoint, err := policy.Load("testdata/version-1.safetensors")
	if err != nil {
		t.Fatal(err)
	}
	if checkpoint.Adam == nil || checkpoint.Adam.Steps() != 1 || checkpoint.Trainer != "notes" {
		t.Errorf("lost the state of training: %+v", checkpoint)
	}
	state := smallState(t, checkpoint.Network.Config(), policy.Pair{}, policy.Pair{Value: 1})
	outputs := make([]policy.Output, 1)
	if err := policy.NewEvaluator(checkpoint.Network, cpu.New()).Evaluate([]*policy.State{state}, outputs); err != nil {
		t.Fatal(err)
	}
	if got, want := slices.Concat(outputs[0].Scores, []float32{outputs[0].Value}), []float32{0.10856949, 0.15933326, -0.0037982431}; !nearlyEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
