package local

import "github.com/seapearl/seapearl-go/search/internal/engine"

const (
	// keepingPace is the promise of an annealing whose own best is better than the run's was after twice its time.
	keepingPace = 0.3
	// After provenWins best solutions, an annealing keeps the promise proven: its next may take a whole cooling.
	provenWins, proven = 3, 0.15
	// lateProven is added to that in a long run.
	lateProven = 0.2
)

// standing is how an annealing has fared against the other arms.
type standing struct {
	wins    int
	rivalry engine.Rivalry
}

// promise takes nil for a search that has not yet begun to anneal.
func (s *standing) promise(w *engine.Worker, a *annealing) float64 {
	promise := w.GainRecency() * s.rivalry.Lead()
	switch {
	case a == nil:
	case a.isHot() && a.bestCost < w.Board.CostAt(2*w.Clock()):
		return max(promise, keepingPace)
	case a.coolings > 0 && s.wins >= provenWins:
		return max(promise, proven+lateProven*w.Board.Age())
	}
	return promise
}
