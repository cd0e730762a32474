package train

import (
	"context"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// episode is one search of one instance, from which samples are drawn.
type episode struct {
	Settings
	instance  search.Instance
	network   *policy.Network
	seed      uint64
	nodeLimit int64
	// progress runs from 0 to 1 over the training.
	progress float64
}

// player is a worker that is ready to search.
type player struct {
	*engine.Worker
	plan    *branch.Plan
	adviser *advice.Adviser
}

// run gives a new worker to play, unless the root settles the instance, and returns the best solution.
func (e *episode) run(ctx context.Context, play func(player)) (*engine.Incumbent, error) {
	board, release, err := e.instance.NewBoard(ctx, e.nodeLimit)
	if err != nil {
		return nil, err
	}
	defer release()
	w := engine.NewWorker(board, e.seed)
	if board.Stopped() {
		return nil, nil
	}
	adviser := advice.New(w, e.network, e.Tree.Pace)
	defer adviser.Release()
	learned := func(*engine.Worker) branch.ValueChoice { return adviser.Choose }
	plan := branch.NewPlan(w, branch.Settings{Learned: learned})
	if w.Restart() {
		play(player{w, plan, adviser})
	}
	_, err = board.Result()
	return board.Best(), err
}

// brancher takes the variables as MCTS does, and leaves their values to the adviser's Pick.
func (p player) brancher() engine.Brancher {
	return branch.Sequence{p.adviser.NewOrder(p.plan), p.plan.Activity()}
}
