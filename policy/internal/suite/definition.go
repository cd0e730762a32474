package suite

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
)

// definition is the network written plainly in float64, sharing no code with the real one.
type definition struct {
	config     policy.Config
	parameters map[string][]float64
}

func newDefinition(network *policy.Network) definition {
	d := definition{config: network.Config(), parameters: map[string][]float64{}}
	for name, tensor := range network.Tensors() {
		d.parameters[name] = widened(tensor.Data)
	}
	return d
}

func widened(numbers []float32) []float64 {
	wide := make([]float64, len(numbers))
	for i, x := range numbers {
		wide[i] = float64(x)
	}
	return wide
}

func addScaled(sum []float64, factor float64, x []float64) {
	for i := range sum {
		sum[i] += factor * x[i]
	}
}

func (d definition) affine(name string, x, side []float64) []float64 {
	y := slices.Clone(d.parameters[name+".bias"])
	addProduct := func(input, weight []float64) {
		for i := range len(weight) / len(y) {
			addScaled(y, input[i], weight[i*len(y):])
		}
	}
	addProduct(x, d.parameters[name+".weight"])
	addProduct(side, d.parameters[name+".side_weight"])
	return y
}

func relu(x []float64) []float64 {
	for i := range x {
		x[i] = max(x[i], 0)
	}
	return x
}

func (d definition) head(name string, x, side []float64) float64 {
	return d.affine(name+".output", relu(d.affine(name+".hidden", x, side)), nil)[0]
}

func neighbourhoods(in synthetic.Instance, state *policy.State) [][]int {
	size := in.Graph.Size()
	neighbours := make([][]int, size.Nodes())
	for node := range neighbours {
		neighbours[node] = []int{node}
	}
	join := func(a, b int) { neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a) }
	for _, edge := range in.Occurrences {
		join(int(edge.Variable), size.ConstraintRow(edge.Constraint))
	}
	for i, edge := range in.Domains {
		if state.Alive.Has(i) {
			join(int(edge.Variable), size.ValueRow(edge.Value))
		}
	}
	return neighbours
}

func (d definition) embeddings(in synthetic.Instance, state *policy.State) [][]float64 {
	neighbours := neighbourhoods(in, state)
	h := slices.Collect(slices.Chunk(widened(state.Features), d.config.NodeFeatures))
	for _, name := range []string{"convolution1", "convolution2", "convolution3"} {
		next := make([][]float64, len(h))
		for i := range h {
			mixed := make([]float64, len(h[i]))
			for _, j := range neighbours[i] {
				addScaled(mixed, 1/math.Sqrt(float64(len(neighbours[i])*len(neighbours[j]))), h[j])
			}
			next[i] = relu(d.affine(name, mixed, h[i]))
		}
		h = next
	}
	return h
}

func (d definition) evaluate(in synthetic.Instance, state *policy.State) (value float64, scores, priors []float64) {
	h, size := d.embeddings(in, state), in.Graph.Size()
	var means []float64
	for _, kind := range [][][]float64{h[:size.Variables], h[size.Variables:size.ValueRow(0)], h[size.ValueRow(0):]} {
		mean := make([]float64, d.config.Width)
		for _, row := range kind {
			addScaled(mean, 1/float64(len(kind)), row)
		}
		means = append(means, mean...)
	}
	for i, pair := range state.Candidates {
		side := widened(state.PairFeatures[i*d.config.PairFeatures:][:d.config.PairFeatures])
		scores = append(scores, d.head("policy", slices.Concat(h[pair.Variable], h[size.ValueRow(pair.Value)]), side))
	}
	for _, end := range state.GroupEnds {
		group, sum := scores[len(priors):end], 0.0
		for _, score := range group {
			sum += math.Exp(score)
		}
		for _, score := range group {
			priors = append(priors, math.Exp(score)/sum)
		}
	}
	return d.head("value", means, nil), scores, priors
}

func (d definition) loss(samples []policy.Sample, instances []synthetic.Instance) float64 {
	squared := func(x float64) float64 { return x * x }
	total := 0.0
	for i, sample := range samples {
		value, scores, priors := d.evaluate(instances[i], sample.State)
		total += float64(sample.ValueWeight) * squared(value-float64(sample.Value))
		for j, target := range sample.Policy {
			total -= float64(sample.PolicyWeight) * float64(target) * math.Log(priors[j])
		}
		if sample.QWeight != 0 {
			total += float64(sample.QWeight) * squared(scores[sample.Chosen]-float64(sample.Q))
		}
	}
	return total / float64(len(samples))
}
