// Command export writes the work of BenchmarkGPUBatches with the CPU's results, for geometric.py.
// Every number is a float32, which holds the indices of these graphs exactly.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
	"github.com/seapearl/seapearl-go/weights"
)

var config = policy.DefaultConfig(synthetic.Features)

func main() {
	log.SetFlags(0)
	maxEdges := flag.Int("max-edges", synthetic.MaxTimedEdges, "the most graph edges in a batch")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: export [-max-edges N] NEW-FOLDER")
	}
	if err := export(flag.Arg(0), *maxEdges); err != nil {
		log.Fatal(err)
	}
}

func export(folder string, maxEdges int) (err error) {
	if err := os.Mkdir(folder, 0o755); err != nil {
		return err
	}
	network := synthetic.TimedNetwork(config)
	if err := (policy.Checkpoint{Network: network}).Save(filepath.Join(folder, "weights.safetensors")); err != nil {
		return err
	}
	evaluator := policy.NewEvaluator(network, cpu.New())
	defer func() { err = errors.Join(err, evaluator.Close()) }()
	for instance, samples := range synthetic.TimedGraphs(config, maxEdges) {
		own := filepath.Join(folder, fmt.Sprint("edges=", instance.Graph.Edges()))
		if err := os.Mkdir(own, 0o755); err != nil {
			return err
		}
		if err := write(own, "graph", graphTensors(instance)); err != nil {
			return err
		}
		for i, sample := range samples {
			outcome, err := synthetic.Compute(evaluator, network, samples[i:i+1])
			if err != nil {
				return err
			}
			if err := write(own, fmt.Sprintf("state%04d", i), sampleTensors(instance, sample, outcome)); err != nil {
				return err
			}
		}
	}
	return nil
}

func write(folder, name string, tensors map[string]weights.Tensor) error {
	file := weights.File{FeatureLayout: config.Layout, Config: "{}", Tensors: tensors}
	data, err := file.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, name+".safetensors"), data, 0o644)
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
