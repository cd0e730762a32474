package policy

import (
	"math"
	"slices"
)

// Output is the network's opinion of a state. Evaluating into it again reuses its slices.
type Output struct {
	Value float32
	// Scores has the raw score of each candidate: a logit, or a Q-value for a network trained so.
	Scores []float32
	// Priors is the softmax of Scores within each group. A group whose scores are not
	// all finite is uniform, so a search can always rely on a distribution.
	Priors []float32
	// Embeddings has Config.Width numbers for each node, if the state asked for them.
	Embeddings []float32
}

func (o *Output) set(value float32, scores []float32, groupEnds []int32) {
	o.Value = value
	o.Scores = append(o.Scores[:0], scores...)
	o.Priors = resized(o.Priors, len(scores))
	start := int32(0)
	for _, end := range groupEnds {
		softmax(o.Priors[start:end], scores[start:end])
		start = end
	}
}

// softmax fills priors and returns the logarithm of the sum of the scores' exponentials.
func softmax(priors, scores []float32) float64 {
	if len(scores) == 0 {
		return 0
	}
	if !allFinite(scores) {
		for i := range priors {
			priors[i] = 1 / float32(len(priors))
		}
		return math.NaN()
	}
	top, sum := float64(slices.Max(scores)), 0.0
	for i, score := range scores {
		exponential := math.Exp(float64(score) - top)
		priors[i] = float32(exponential)
		sum += exponential
	}
	for i := range priors {
		priors[i] /= float32(sum)
	}
	return top + math.Log(sum)
}

func allFinite(numbers []float32) bool {
	return !slices.ContainsFunc(numbers, func(x float32) bool { return !(x >= -math.MaxFloat32 && x <= math.MaxFloat32) })
}

func resized(numbers []float32, size int) []float32 { return slices.Grow(numbers[:0], size)[:size] }
