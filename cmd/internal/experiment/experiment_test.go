package experiment

import (
	"testing"

	"github.com/seapearl/seapearl-go/cmd/internal/evaluate"
	"github.com/seapearl/seapearl-go/cmd/internal/family"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/train"
)

func TestBriefTrainingBeatsTheUntrainedNetwork(t *testing.T) {
	const seed = 1
	for name, c := range map[string]struct {
		preset    train.Preset
		algorithm train.Algorithm
		vertices  int
		rounds    int // before scaling
	}{
		"mcts":   {train.Default, train.MCTS, 12, 16},
		"dqn":    {train.Default, train.DQN, 12, 120},
		"thesis": {train.Thesis, train.MCTS, 5, 32},
	} {
		t.Run(name, func(t *testing.T) {
			graphs := family.Colouring{Vertices: c.vertices, Density: 0.25}
			e := Experiment{Settings: c.preset.Settings(), Scale: 0.25, NodeLimit: 1000}
			untrained, err := policy.NewNetwork(e.Settings.Network, seed)
			if err != nil {
				t.Fatal(err)
			}
			trained, err := e.train(t.Context(), graphs, c.algorithm, 40, c.rounds, seed)
			if err != nil {
				t.Fatal(err)
			}
			results, err := e.compare(t.Context(), graphs, 120, []evaluate.Strategy{
				{Variants: []search.Options{c.algorithm.Options(untrained, e.Settings.Tree)}},
				{Variants: []search.Options{c.algorithm.Options(trained.Network, e.Settings.Tree)}},
			})
			if err != nil {
				t.Fatal(err)
			}
			if before, after := results.Mean(0, evaluate.Nodes), results.Mean(1, evaluate.Nodes); after > 0.9*before {
				t.Errorf("fresh instances take %.1f nodes, and took %.1f before training", after, before)
			}
		})
	}
}

// Validation keeps the best network, and so hides a learner that only makes it worse.
func TestDQNEndsAsGoodAsLexOnColouring(t *testing.T) {
	graphs := family.Colouring{Vertices: 20, Density: 0.2}
	e := Experiment{Settings: train.Default.Settings(), Scale: 0.25, NodeLimit: 1000}
	trained, err := e.train(t.Context(), graphs, train.DQN, 100, 80, 1)
	if err != nil {
		t.Fatal(err)
	}
	results, err := e.compare(t.Context(), graphs, 120, []evaluate.Strategy{
		evaluate.Baselines("")[1],
		{Variants: []search.Options{train.DQN.Options(trained.Adam.Network(), e.Settings.Tree)}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if lex, last := results.Mean(0, evaluate.Nodes), results.Mean(1, evaluate.Nodes); last > 1.25*lex {
		t.Errorf("the last network takes %.1f nodes, and lex %.1f", last, lex)
	}
}
