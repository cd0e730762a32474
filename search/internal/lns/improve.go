package lns

import (
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Adopt makes the search start from a solution, and keep to it however good the board's is.
func (a *Improver) Adopt(solution *engine.Incumbent) {
	a.adopted = solution
	a.best = nil
	a.failures = 0
}

// Improve searches until the store's clock reaches a deadline, or so many neighbourhoods in a row
// have brought nothing. It returns the best solution since Adopt, and whether the latter happened.
func (a *Improver) Improve(deadline int64, patience int) (best *engine.Incumbent, stalled bool) {
	for a.w.Store.Ticks < deadline && a.failures < patience && a.w.Restart() {
		a.step()
		if a.current.Cost < a.adopted.Cost {
			a.adopted, a.failures = a.current, 0
		}
	}
	return a.adopted, a.failures >= patience
}
