package mcts

import (
	"testing"

	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// stingy rollouts mostly end at once, and else at their first conflict, so the tree has to do the work.
type stingy struct {
	w     *engine.Worker
	order *advice.Order
}

func (r stingy) Roll(floor int, _ int64) (engine.Outcome, bool) {
	if _, open := r.order.Select(); open && r.w.Random.IntN(4) > 0 {
		return engine.Paused, r.w.Random.IntN(2) == 0
	}
	return r.w.Dive(branch.Sequence{}, floor, r.w.Conflicts(1)), true
}

func TestRebuiltTreesProveOptima(t *testing.T) {
	armtest.Prove(t, func(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
		tree := Default()
		tree.Opening = int64(seed%3) * 50
		tree.Lifetime = 1 + int(seed)
		start := func(w *engine.Worker) engine.Strategy {
			plan, adviser := branch.NewPlan(w, settings), advice.New(w, nil, 0)
			return Regrow(tree, w, plan, adviser, stingy{w, adviser.NewOrder(plan)})
		}
		return &engine.Arm{Board: board, Seed: seed, Terms: engine.Fixed(1), Start: start}
	})
}
