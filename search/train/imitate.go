package train

import (
	"context"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// A search teaches its best solution given none, and a better one given each of so many earlier ones.
	earlierSolutions = 6
	// sampledCandidates is about how many candidates a sample keeps of the variables that stay as they are.
	sampledCandidates = 2048
	// fewChanges is added to a sample's changes before its weight is shared among them.
	fewChanges = 8
	// maxStepwise limits the samples of one walk to the best solution, each of which takes a pass.
	maxStepwise = 2
)

// freeSearch runs free search, with a network if one is given, and keeps solutions that are spread over its course.
func (e *episode) freeSearch(ctx context.Context, network *policy.Network, tuning *search.Tuning, ticks int64) (search.Trial, []*engine.Incumbent, error) {
	options := search.Options{Free: true, Seed: e.seed, NodeLimit: e.nodeLimit,
		Learning: search.Learning{Network: network, Tuning: tuning, Tree: &e.Tree, Device: "cpu"}}
	var course []*engine.Incumbent
	var keptAt int64
	trial, err := search.Follow(ctx, e.instance, options, ticks, func(solution *engine.Incumbent, effort search.Effort) {
		if len(course) < 2 || effort.Ticks > keptAt+keptAt/4 {
			course, keptAt = append(course, nil), effort.Ticks
		}
		course[len(course)-1] = solution
	})
	return trial, course, err
}

// imitate teaches the forecast of the last solution of a course, and the steps that lead straight to it.
func (e *episode) imitate(ctx context.Context, course []*engine.Incumbent) ([]experience, error) {
	if len(course) == 0 {
		return nil, nil
	}
	last := len(course) - 1
	var lessons []experience
	e.nodeLimit = 0
	_, err := e.run(ctx, func(p player) {
		forecaster := p.adviser.NewForecaster(p.Decisions().Ints)
		if forecaster == nil {
			return
		}
		teach := func(from kernel.Snapshot, to *engine.Incumbent) {
			if sample := p.lesson(forecaster.Pose(from), forecaster.Survey, to); len(sample.Policy) > 0 {
				lessons = append(lessons, experience{Sample: sample})
			}
		}
		teach(nil, course[last])
		for k, i := range p.Random.Perm(last)[:min(last, earlierSolutions)] {
			// The last solution is the best example, but the next has drifted less by chance.
			teach(p.SnapshotOf(course[i]), course[[]int{i + 1, last}[k%2]])
		}
	})
	if err != nil {
		return lessons, err
	}
	var steps samples
	err = e.retrace(ctx, course[last], &steps)
	return append(lessons, steps.few()...), err
}

// few thins out the samples of single decisions, and weighs them as a forecast is weighed.
func (s samples) few() []experience {
	var kept []experience
	for i := 0; i < len(s); i += (len(s) + maxStepwise - 1) / maxStepwise {
		s[i].PolicyWeight = 1 / float32(len(s[i].State.GroupEnds)/fewChanges+fewChanges)
		kept = append(kept, s[i])
	}
	return kept
}

// lesson keeps every variable that changes. Few do, so of the others it keeps some, which stand for all.
func (p player) lesson(posed *policy.State, survey *observe.Survey, best *engine.Incumbent) policy.Sample {
	state := &policy.State{Graph: posed.Graph, Alive: posed.Alive, Features: slices.Clone(posed.Features)}
	sample := policy.Sample{State: state}
	share := min(1, sampledCandidates/float32(len(posed.Candidates)+1))
	width := observe.Features.PairFeatures
	var times []int64
	for _, q := range survey.Questions {
		if time, _ := p.Store.ValueIn(p.SnapshotOf(best), q.X); q.Timed {
			times = append(times, time)
		}
	}
	slices.Sort(times)
	changes := len(times) / fewChanges
	for i, q := range survey.Questions {
		taken := optionOf(p.Store, p.SnapshotOf(best), q.X, q.Options)
		weight := float32(1)
		if taken < 0 && !q.Timed {
			continue
		}
		if !q.Timed && taken != max(q.Current, 0) {
			changes++
		} else {
			weight /= share
			if p.Random.Float32() >= share {
				continue
			}
		}
		to := int(posed.GroupEnds[i])
		from := to - len(q.Options)
		state.Candidates = append(state.Candidates, posed.Candidates[from:to]...)
		state.PairFeatures = append(state.PairFeatures, posed.PairFeatures[from*width:to*width]...)
		state.EndGroup()
		if time, _ := p.Store.ValueIn(p.SnapshotOf(best), q.X); q.Timed {
			late := observe.Rank(times, time)
			sample.Policy = append(sample.Policy, weight*(1-late), weight*late)
		} else {
			sample.Policy = append(sample.Policy, pointTo(taken, len(q.Options), weight)...)
		}
	}
	sample.PolicyWeight = 1 / float32(changes+fewChanges)
	return sample
}

// optionOf returns the option that a solution takes, or -1.
func optionOf(s *kernel.Store, solution kernel.Snapshot, x kernel.Int, options []observe.Option) int {
	value, known := s.ValueIn(solution, x)
	return slices.IndexFunc(options, func(o observe.Option) bool { return known && o.Min <= value && value <= o.Max })
}
