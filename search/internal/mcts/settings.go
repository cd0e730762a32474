package mcts

import "math"

// Settings shape the search, and never its answer.
type Settings struct {
	// Exploration is c in Q + c P sqrt(sum N) / (1 + N).
	Exploration float32
	// Rate is the least weight of a new return in a node's value, which until then is a mean.
	Rate float32
	// StepCost is what a path as long as the store has variables costs, where a failure costs 1.
	StepCost float32
	// Noise is the share of each prior that is spread evenly.
	Noise float32
	// Patience is how many returns a worker backs up before it selects from the root again.
	// Until then it goes on from where it stands, which spares propagating a path anew.
	Patience int
	// Shallow is the depth down to which a failure does not try the patience, as it brings a proof nearer.
	Shallow int
	// Pace is advice.Adviser.Pace. A leaf without a pass over the graph has no value, and the descent goes on.
	Pace int64
	// Batch, if above 1, gives every leaf a pass, so many at a time.
	Batch int
	// MaxNodes caps the tree. A node takes 64 bytes.
	MaxNodes int
	// Lifetime, if positive, has the tree rebuilt: first after Opening ticks, then after about so many rollouts.
	Lifetime int
	Opening  int64
	// Guidance is the share of a rebuilt tree's priors that goes to the best solution's option.
	Guidance float32
	// Record keeps the whole tree and what the network saw of it, for Lessons.
	Record bool
}

// Default returns the settings that measured best.
func Default() Settings {
	return Settings{Exploration: 1, Rate: 0.1, Noise: 0.02, Patience: 1, Shallow: 10, Pace: 16, MaxNodes: 1 << 20,
		Lifetime: 16, Opening: 1 << 21, Guidance: 0.75}
}

// Thesis returns the settings of Omrani (2021): each new node is valued by the network, and each
// return replaces the last.
func Thesis() Settings {
	return Settings{Exploration: 1 / math.Sqrt2, Rate: 1, StepCost: 0.1, Patience: 1, MaxNodes: 1 << 20}
}
