package search

import (
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/portfolio"
)

// enumerate lists all solutions. Up to the first it searches as if no other were wanted, and
// so refutes as fast. From there it walks one tree, as restarts would need a clause for each.
func (s *Solver) enumerate(w *engine.Worker, plan *branch.Plan, free bool) {
	if free {
		s.findFirstFreely(w, plan)
	} else {
		s.searchFixed(w, plan)
	}
	if w.Board.Stopped() {
		return
	}
	w.Board.SharesClauses = false
	newTree(w, append(withOutputs(w, plan), plan.Activity()), true).searchRest(free)
}

// findFirstFreely hands in a solution and leaves it in w's store, whichever arm finds it.
func (s *Solver) findFirstFreely(w *engine.Worker, plan *branch.Plan) {
	board := w.Board
	board.Withhold(true)
	board.SharesClauses = true
	scheduler := portfolio.New(board, s.armsIn(w, plan))
	scheduler.Until = board.Irrefutable
	scheduler.Run(s.threads())
	if board.Stopped() {
		return
	}
	w.Guide = w.SnapshotOf(board.Withheld())
	board.Withhold(false)
	if w.Restart() && w.Dive(branch.Sequence{}, 0, engine.Unlimited) == engine.Solved {
		w.Accept()
	}
	w.Guide = nil
}
