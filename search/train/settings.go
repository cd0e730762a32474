package train

import (
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/mcts"
)

// Algorithm is a way to learn.
type Algorithm string

// The algorithms.
const (
	// Auto is Imitation, or MCTS where free search ends at once.
	Auto Algorithm = "auto"
	// Imitation teaches the network the best solutions that free search finds, and tunes that search meanwhile.
	Imitation Algorithm = "imitation"
	// MCTS teaches the network what tree search finds with its help.
	MCTS Algorithm = "mcts"
	// DQN learns the return of each value from depth-first searches.
	DQN Algorithm = "dqn"
)

// Options returns the search that a network of this algorithm is meant for.
func (a Algorithm) Options(network *policy.Network, tree mcts.Settings) search.Options {
	options := search.Options{Strategy: search.MCTS, Unaided: true, Learning: search.Learning{Network: network, Tree: &tree, Device: "cpu"}}
	if a == DQN {
		options.Strategy = search.Auto
		options.ValueSelection = search.LearnedValues
	}
	return options
}

// Settings are the numbers behind training.
type Settings struct {
	Network policy.Config
	Tree    mcts.Settings
	// A round is Episodes searches, then Steps of the optimiser on a Batch of the last Memory samples.
	Episodes, Steps, Batch, Memory int
	// LearningRate falls to FinalRate over the run.
	LearningRate, FinalRate float64
	// Hindsight makes MCTS teach the way to its best solution, where there is one, in place of its visit counts.
	Hindsight bool
	// ProbeWeight, if positive, adds rollouts that differ in one decision, and is the weight of one that changes the cost.
	ProbeWeight float32
}

// Preset names a set of settings.
type Preset string

// The presets.
const (
	// Default is what measured best.
	Default Preset = "default"
	// Thesis follows Omrani (2021).
	Thesis Preset = "thesis"
)

// Settings returns the preset's.
func (p Preset) Settings() Settings {
	if p == Thesis {
		return Settings{
			Network: policy.ThesisConfig(observe.Features), Tree: mcts.Thesis(),
			Episodes: 10, Steps: 8, Batch: 32, Memory: 10_000, LearningRate: 5e-4, FinalRate: 5e-4,
		}
	}
	return Settings{
		Network: policy.DefaultConfig(observe.Features), Tree: mcts.Default(),
		Episodes: 20, Steps: 6, Batch: 48, Memory: 4000, LearningRate: 3e-3, FinalRate: 2e-4,
		Hindsight: true, ProbeWeight: 12,
	}
}
