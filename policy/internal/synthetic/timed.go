package synthetic

import (
	"iter"

	"github.com/seapearl/seapearl-go/policy"
)

// MaxTimedEdges is the usual limit on the graph edges of a timed batch.
const MaxTimedEdges = 50_000_000

// TimedNetwork returns the network on which back ends are timed.
func TimedNetwork(config policy.Config) *policy.Network { return NewSource(1).Network(config) }

// TimedGraphs yields each graph with its largest batch. The others are the first 1, 4, 16... samples of that.
func TimedGraphs(config policy.Config, maxEdges int) iter.Seq2[Instance, []policy.Sample] {
	return func(yield func(Instance, []policy.Sample) bool) {
		for _, vertices := range []int{20, 400, 40_000} {
			source := NewSource(uint64(vertices))
			instance := source.Colouring(vertices)
			var samples []policy.Sample
			for size := 1; size <= 4096 && size*instance.Graph.Edges() <= maxEdges; size *= 4 {
				for len(samples) < size {
					samples = append(samples, source.Sample(source.State(instance, config, 0.1, 1)))
				}
			}
			if len(samples) == 0 || !yield(instance, samples) {
				return
			}
		}
	}
}
