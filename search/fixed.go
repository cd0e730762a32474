package search

import (
	"time"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/cores"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/portfolio"
	"github.com/seapearl/seapearl-go/search/internal/probe"
	"github.com/seapearl/seapearl-go/search/internal/relaxed"
)

// leadTicks is how long the model's search runs alone. A small model is over by then, with the
// solutions that any other solver gives, and a large one hardly notices.
const leadTicks = 1 << 21

// hintDelay is how long a user waits for a first solution before hearing of free search.
const hintDelay = 3 * time.Second

// lead runs the model's search alone, and reports whether that leaves work for others.
func lead(search *engine.Arm) bool {
	board := search.Board
	board.Elapse(search.Turn(leadTicks))
	return !board.Stopped() && (board.Optimizes() || board.Best() == nil)
}

// searchFixed takes every solution from the model's search. The other arms only prove.
// A satisfaction model's first solution ends it.
func (s *Solver) searchFixed(w *engine.Worker, plan *branch.Plan) {
	board, search := w.Board, modelArm(w, plan)
	if !lead(search) {
		return
	}
	if !board.Optimizes() && !s.fixed() {
		defer time.AfterFunc(hintDelay, s.suggestFreeSearch).Stop()
	}
	arms := []*engine.Arm{search}
	if !s.options.Unaided {
		arms = append(arms, s.provingArms(w)...)
	}
	if isLarge(board) {
		for _, arm := range arms[1:] {
			arm.Boost(waiting(board, otherPostings))
		}
	}
	scheduler := portfolio.New(board, arms)
	scheduler.Until = func() bool { return !board.Optimizes() && board.Best() != nil }
	scheduler.Run(s.threads())
}

func (s *Solver) suggestFreeSearch() {
	s.warn("the model's search annotation has led to no solution yet; -f lets the solver depart from it, which may help")
}

// provingArms prepares the board for the arms that it returns, which aid the model's search in w.
func (s *Solver) provingArms(w *engine.Worker) []*engine.Arm {
	board, seed := w.Board, s.options.Seed
	board.Withhold(true)
	board.SharesClauses = true
	whileRefutable := func() float64 { return float64(arith.Bit(!board.Irrefutable())) }
	arms := []*engine.Arm{
		otherArm(board, seed+1, branch.Settings{}, refuting).Boost(whileRefutable),
		cores.New(board, seed+2, branch.Settings{}).Boost(whileRefutable),
		canonicalArm(board, seed+5).Boost(whileRefutable),
	}
	if !isLarge(board) {
		arms = append(arms, backtrackingArm(board, seed+5, s.settings()))
	}
	if board.Optimizes() {
		return append(arms, relaxed.NewFollower(board, seed+3, s.settings()), probe.New(board, seed+4))
	}
	// What others learn would change the sizes of domains, and so the solution that comes first.
	w.Isolated = true
	return append(arms, relaxed.New(board, seed+3, branch.Settings{}).Boost(whileRefutable), probe.New(board, seed+4).Boost(whileRefutable))
}
