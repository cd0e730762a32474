// Package synthetic makes states without a solver, for self-tests, tests and benchmarks.
// Its arguments are the caller's constants, so it panics on an invalid one.
package synthetic

import (
	"math/rand/v2"

	"github.com/seapearl/seapearl-go/policy"
)

// Features is a layout of typical size, whose numbers mean nothing.
var Features = policy.Features{Layout: "synthetic", NodeFeatures: 16, PairFeatures: 4}

// Instance is a graph with the edges that it was built from.
type Instance struct {
	Graph       *policy.Graph
	Occurrences []policy.Occurrence
	Domains     []policy.Pair
}

// Source makes the same things in the same order for the same seed.
type Source struct{ *rand.Rand }

// NewSource returns a seeded source.
func NewSource(seed uint64) Source { return Source{rand.New(rand.NewPCG(seed, 0))} }

// Instance has binary constraints on random variables, and every value in every domain.
func (s Source) Instance(size policy.Size) Instance {
	var in Instance
	for constraint := range int32(size.Constraints) {
		for range 2 {
			in.Occurrences = append(in.Occurrences, policy.Occurrence{Variable: s.Int32N(int32(size.Variables)), Constraint: constraint})
		}
	}
	for variable := range int32(size.Variables) {
		for value := range int32(size.Values) {
			in.Domains = append(in.Domains, policy.Pair{Variable: variable, Value: value})
		}
	}
	in.Graph = must(policy.NewGraph(size, in.Occurrences, in.Domains))
	return in
}

// Colouring has the shape of graph colouring with 20 colours: 26 edges for each vertex.
func (s Source) Colouring(vertices int) Instance {
	return s.Instance(policy.Size{Variables: vertices + 1, Constraints: 3 * vertices, Values: 20})
}

// State has random features, the given share of edges dead, and a group of all values for each of some variables.
func (s Source) State(in Instance, config policy.Config, dead float64, groups int) *policy.State {
	state, size := policy.NewState(in.Graph, config), in.Graph.Size()
	state.Features = s.Numbers(len(state.Features))
	for edge := range in.Domains {
		if s.Float64() < dead {
			state.Alive.Remove(edge)
		}
	}
	for range groups {
		variable := s.Int32N(int32(size.Variables))
		for value := range int32(size.Values) {
			state.AddCandidate(policy.Pair{Variable: variable, Value: value}, s.Numbers(config.PairFeatures)...)
		}
		state.EndGroup()
	}
	return state
}

// Sample has a random target and weight for every term of the loss that the state allows.
func (s Source) Sample(state *policy.State) policy.Sample {
	sample := policy.Sample{State: state, Value: s.number(), ValueWeight: 0.5 + s.Float32()}
	if count := len(state.Candidates); count > 0 {
		sample.Chosen = s.IntN(count)
		sample.Q = s.number()
		sample.QWeight = 0.5 + s.Float32()
		sample.Policy = make([]float32, count)
		sample.PolicyWeight = 0.5 + s.Float32()
		for i := range sample.Policy {
			sample.Policy[i] = s.Float32() * float32(len(state.GroupEnds)) / float32(count)
		}
	}
	return sample
}

// Network has no parameter at zero, unlike a fresh one, so that each of them matters.
func (s Source) Network(config policy.Config) *policy.Network {
	adam := policy.NewAdam(must(policy.NewNetwork(config, s.Uint64())), 0.05)
	if err := adam.Step(s.Numbers(len(adam.Network().NewGradient()))); err != nil {
		panic(err)
	}
	return adam.Network()
}

// Numbers are uniform between -1 and 1.
func (s Source) Numbers(count int) []float32 {
	numbers := make([]float32, count)
	for i := range numbers {
		numbers[i] = s.number()
	}
	return numbers
}

func (s Source) number() float32 { return 2*s.Float32() - 1 }

// Mixed returns samples on graphs of awkward sizes, with their instances: a lone node,
// no constraints, no candidates, several groups, and two states of one graph.
func (s Source) Mixed(config policy.Config) ([]policy.Sample, []Instance) {
	shared := s.Instance(policy.Size{Variables: 9, Constraints: 7, Values: 8})
	instances := []Instance{
		shared, s.Instance(policy.Size{Variables: 1}), s.Instance(policy.Size{Variables: 2, Values: 3}),
		shared, s.Instance(policy.Size{Variables: 3, Constraints: 4, Values: 2}),
	}
	var samples []policy.Sample
	for i, groups := range []int{3, 1, 1, 1, 0} {
		samples = append(samples, s.Sample(s.State(instances[i], config, 0.4, groups)))
	}
	return samples, instances
}

func must[T policy.Graph | policy.Network](made *T, err error) *T {
	if err != nil {
		panic(err)
	}
	return made
}
