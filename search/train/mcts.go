package train

import (
	"context"
	"slices"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/mcts"
)

// confirmation is the weight of a good decision that the network would take anyway. Other options
// may have been as good or better, and at full weight a poor network only entrenches itself.
const confirmation = 0.25

// playMCTS searches with the network's priors, and teaches it what the search made of them.
func (e *episode) playMCTS(ctx context.Context) ([]experience, error) {
	settings := e.Tree
	settings.Record, settings.Batch = true, 0
	tree := mcts.NewTree(settings)
	best, err := e.run(ctx, func(p player) {
		if mcts.Suits(p.Store) {
			tree.Search(p.Worker, p.plan, p.adviser)
			return
		}
		for p.Restart() && p.Dive(p.brancher(), 0, engine.Unlimited) == engine.Solved {
			p.Accept()
		}
	})
	if err != nil {
		return nil, err
	}
	hindsight := e.Hindsight && best != nil
	var samples samples
	for _, lesson := range tree.Lessons() {
		target := normalised(lesson.Visits)
		if hindsight {
			target = pointTo(lesson.Best, len(target), confirmation)
		}
		if slices.Max(target) == 0 {
			continue
		}
		if sample := samples.add(lesson.State, target); lesson.Valued {
			sample.Value, sample.ValueWeight = lesson.Value, 1
		}
	}
	if hindsight {
		err = e.retrace(ctx, best, &samples)
	}
	if e.ProbeWeight > 0 && err == nil {
		err = e.probe(ctx, &samples)
	}
	return samples, err
}

// retrace walks straight to a solution from a root that knows no bound, as a first descent should.
func (e *episode) retrace(ctx context.Context, solution *engine.Incumbent, samples *samples) error {
	_, err := e.run(ctx, func(p player) {
		p.Guide = p.SnapshotOf(solution)
		p.adviser.Pick = func(a *advice.Advice) int {
			i := optionOf(p.Store, p.SnapshotOf(solution), a.X, a.Options)
			if i < 0 || !a.Informed {
				return a.Best()
			}
			weight := float32(1)
			if i == a.Best() {
				weight = confirmation
			}
			samples.add(p.adviser.Capture(), pointTo(i, len(a.Options), weight))
			return i
		}
		p.Dive(p.brancher(), 0, p.Conflicts(1))
	})
	return err
}

// pointTo returns a target that gives all its weight to one candidate, or none to any if that is -1.
func pointTo(candidate, size int, weight float32) []float32 {
	target := make([]float32, size)
	if candidate >= 0 {
		target[candidate] = weight
	}
	return target
}

func normalised(visits []float32) []float32 {
	var sum float32
	for _, count := range visits {
		sum += count
	}
	for i := range visits {
		visits[i] /= max(sum, 1)
	}
	return visits
}

// samples gathers the decisions between two passes over the graph into one sample, which needs one pass too.
type samples []experience

// decisionsPerSample is the number of decisions that weigh as much as a value.
const decisionsPerSample = 8

// add takes over a state with one group of candidates, and their targets.
func (s *samples) add(state *policy.State, target []float32) *policy.Sample {
	last := len(*s) - 1
	if last >= 0 && &(*s)[last].State.Features[0] == &state.Features[0] {
		merged := (*s)[last].State
		merged.Candidates = append(merged.Candidates, state.Candidates...)
		merged.PairFeatures = append(merged.PairFeatures, state.PairFeatures...)
		merged.EndGroup()
	} else {
		last++
		*s = append(*s, experience{Sample: policy.Sample{State: state}})
	}
	sample := &(*s)[last].Sample
	sample.Policy = append(sample.Policy, target...)
	sample.PolicyWeight = 1 / float32(min(len(sample.State.GroupEnds), decisionsPerSample))
	return sample
}
