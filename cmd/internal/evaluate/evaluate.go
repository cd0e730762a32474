// Package evaluate runs several strategies on the same instances, and compares them.
package evaluate

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/seapearl/seapearl-go/search"
)

// Strategy is a way to search. Its variants, such as networks from several seeds, are pooled.
type Strategy struct {
	Name     string
	Variants []search.Options
}

// Baselines are the strategies without a network. The model's own has the given name.
func Baselines(own string) []Strategy {
	return []Strategy{
		{"random", []search.Options{{ValueSelection: search.RandomValues, Unaided: true}}},
		{"lex", []search.Options{{ValueSelection: search.LexValues, Unaided: true}}},
		{own, []search.Options{{Strategy: search.Fixed, Unaided: true}}},
	}
}

// Limits end each run, where they are positive.
type Limits struct {
	Nodes int64
	Time  time.Duration
}

// Run is one search of one instance.
type Run struct {
	search.Trial
	Instance, Variant int
}

// Results holds the runs of each strategy.
type Results struct {
	Instances  []search.Instance
	Strategies []Strategy
	Runs       [][]Run
	// best is the lowest cost that any run found, and finished says that one of them finished, by instance.
	best     []int64
	finished []bool
}

// brief says that a run is timed three times, and its fastest counts. That includes a run of few
// nodes which may have waited for the processor, as one such wait outweighs a hundred brief runs.
func brief(run search.Effort) bool {
	return run.Time < 5*time.Millisecond || run.Nodes < 500 && run.Time < 100*time.Millisecond
}

// Compare runs one search at a time, so that none slows another. It calls done after each instance.
func Compare(ctx context.Context, instances []search.Instance, strategies []Strategy, limits Limits, done func()) (*Results, error) {
	r := &Results{
		Instances: instances, Strategies: strategies, Runs: make([][]Run, len(strategies)),
		best: slices.Repeat([]int64{search.NoCost}, len(instances)), finished: make([]bool, len(instances)),
	}
	for i, instance := range instances {
		for s, strategy := range strategies {
			for v, options := range strategy.Variants {
				options.Seed += uint64(i)
				trial, err := measure(ctx, instance, options, limits)
				if err != nil {
					return nil, err
				}
				r.Runs[s] = append(r.Runs[s], Run{trial, i, v})
				r.best[i] = min(r.best[i], trial.Cost())
				r.finished[i] = r.finished[i] || trial.Finished
			}
		}
		done()
	}
	return r, nil
}

func measure(ctx context.Context, instance search.Instance, options search.Options, limits Limits) (fastest search.Trial, err error) {
	options.NodeLimit = limits.Nodes
	for attempt := 0; attempt == 0 || attempt < 3 && brief(fastest.Total); attempt++ {
		limited, cancel := ctx, func() {}
		if limits.Time > 0 {
			limited, cancel = context.WithTimeout(ctx, limits.Time)
		}
		trial, err := search.Measure(limited, instance, options)
		cancel()
		if err != nil {
			return trial, err
		}
		if ctx.Err() != nil {
			return trial, errors.New("stopped before every instance was measured")
		}
		if attempt == 0 || trial.Total.Time < fastest.Total.Time {
			fastest = trial
		}
	}
	return fastest, nil
}

// Solved returns the effort until a run finished or, on an instance that no run finished, until it
// reached the best cost found. If it did not get there, that is its whole effort and false.
func (r *Results) Solved(run Run) (search.Effort, bool) {
	if r.finished[run.Instance] {
		return run.Total, run.Finished
	}
	return run.Reach(r.best[run.Instance])
}

// Finished counts the instances that some run finished.
func (r *Results) Finished() (count int) {
	for _, finished := range r.finished {
		if finished {
			count++
		}
	}
	return count
}
