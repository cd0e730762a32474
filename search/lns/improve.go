package lns

import (
	"github.com/seapearl/seapearl-go/search/engine"
)

// Worker returns the arm's worker, for a strategy that drives the arm by Adopt and Improve
// in place of Turn. It reports false if there is nothing to search.
func (a *Arm) Worker() (*engine.Worker, bool) {
	if a.w == nil {
		a.prepare()
	}
	return a.w, len(a.neighbourhoods) > 0
}

// Adopt makes the search start from a solution, and keep to it however good the board's is.
func (a *Arm) Adopt(solution *engine.Incumbent) { a.adopted, a.best, a.failures = solution, nil, 0 }

// Improve searches until the store's clock reaches a deadline, or so many neighbourhoods in a row
// have brought nothing. It returns the best solution since Adopt, and whether the latter happened.
func (a *Arm) Improve(deadline int64, patience int) (best *engine.Incumbent, stalled bool) {
	for a.w.Store.Ticks < deadline && a.failures < patience && a.w.Restart() {
		if a.step(); a.current.Cost < a.adopted.Cost {
			a.adopted, a.failures = a.current, 0
		}
	}
	return a.adopted, a.failures >= patience
}
