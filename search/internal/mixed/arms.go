package mixed

import (
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Arms returns a search for each of several threads. They share solutions, bounds and short nogoods, but no tree.
// Every other one gives most of its time to neighbourhoods, and only the first takes the model's search.
func Arms(board *engine.Board, threads int, seed uint64, settings branch.Settings, options Options) []*engine.Arm {
	arms := make([]*engine.Arm, threads)
	for i := range arms {
		own := options
		own.Free = options.Free || i > 0
		start := func(w *engine.Worker) engine.Strategy {
			if !prepareRoot(w) {
				return nil
			}
			m := newSearcher(w, branch.NewPlan(w, settings), own)
			m.improver = i%2 == 1
			return m
		}
		arms[i] = &engine.Arm{Name: "branch and cut", Board: board, Seed: seed + uint64(i), Terms: engine.Fixed(1), Start: start}
	}
	return arms
}

// Promise implements engine.Strategy.
func (*searcher) Promise() float64 { return 1 }
