package device_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
	"github.com/seapearl/seapearl-go/weights"
)

var exportFolder = flag.String("export", "", "a new `folder` for the timed network and batches, which geometric.py reads")

// TestExport writes the work of BenchmarkGPUBatches with the CPU's results. Every number
// is a float32, which holds the indices of these graphs exactly.
func TestExport(t *testing.T) {
	if *exportFolder == "" {
		t.Skip("needs -export")
	}
	network := timedNetwork()
	evaluator := suite.Evaluator(t, network, cpu.New())
	suite.Require(t, os.Mkdir(*exportFolder, 0o755))
	suite.Require(t, policy.Checkpoint{Network: network}.Save(filepath.Join(*exportFolder, "weights.safetensors")))
	for instance, samples := range timedGraphs {
		folder := filepath.Join(*exportFolder, fmt.Sprint("edges=", instance.Graph.Edges()))
		suite.Require(t, os.Mkdir(folder, 0o755))
		write := func(name string, tensors map[string]weights.Tensor) {
			data, err := (&weights.File{FeatureLayout: config.Layout, Config: "{}", Tensors: tensors}).Encode()
			suite.Require(t, err)
			suite.Require(t, os.WriteFile(filepath.Join(folder, name+".safetensors"), data, 0o644))
		}
		write("graph", graphTensors(instance))
		for i, sample := range samples {
			write(fmt.Sprintf("state%04d", i), sampleTensors(instance, sample, suite.Compute(t, evaluator, network, samples[i:i+1])))
		}
	}
}

func vector(numbers ...float32) weights.Tensor {
	return weights.Tensor{Shape: []int{len(numbers)}, Data: numbers}
}

func matrix(cols int, numbers []float32) weights.Tensor {
	return weights.Tensor{Shape: []int{len(numbers) / cols, cols}, Data: numbers}
}

// nodesOf numbers the two ends of each pair as the rows of a feature matrix.
func nodesOf(size policy.Size, pairs []policy.Pair) weights.Tensor {
	var nodes []float32
	for _, pair := range pairs {
		nodes = append(nodes, float32(pair.Variable), float32(size.ValueRow(pair.Value)))
	}
	return matrix(2, nodes)
}

func graphTensors(instance synthetic.Instance) map[string]weights.Tensor {
	size := instance.Graph.Size()
	var occurrences []float32
	for _, edge := range instance.Occurrences {
		occurrences = append(occurrences, float32(edge.Variable), float32(size.ConstraintRow(edge.Constraint)))
	}
	return map[string]weights.Tensor{
		"kinds":       vector(float32(size.Variables), float32(size.Constraints), float32(size.Values)),
		"occurrences": matrix(2, occurrences),
		"domains":     nodesOf(size, instance.Domains),
	}
}

func sampleTensors(instance synthetic.Instance, sample policy.Sample, outcome synthetic.Outcome) map[string]weights.Tensor {
	state, output := sample.State, outcome.Outputs[0]
	alive := make([]float32, len(instance.Domains))
	for edge := range alive {
		if state.Alive.Has(edge) {
			alive[edge] = 1
		}
	}
	return map[string]weights.Tensor{
		"alive":         vector(alive...),
		"features":      matrix(config.NodeFeatures, state.Features),
		"candidates":    nodesOf(instance.Graph.Size(), state.Candidates),
		"pair_features": matrix(config.PairFeatures, state.PairFeatures),
		"targets":       vector(sample.Value, sample.ValueWeight, float32(sample.Chosen), sample.Q, sample.QWeight, sample.PolicyWeight),
		"policy":        vector(sample.Policy...),
		"value":         vector(output.Value),
		"scores":        vector(output.Scores...),
		"priors":        vector(output.Priors...),
		"loss":          vector(float32(outcome.Loss.Total())),
	}
}
