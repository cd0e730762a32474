package search

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

var overrides = map[ValueSelection]branch.ValueChoice{LexValues: branch.Least, RandomValues: branch.Random}

// work runs one worker until the run is over.
func (s *Solver) work(board *engine.Board) {
	w := engine.NewWorker(board, s.options.Seed)
	defer w.Publish()
	if board.Stopped() {
		return
	}
	plan := branch.NewPlan(w, branch.Settings{Override: overrides[s.options.ValueSelection], Warn: s.warn})
	if !w.Restart() {
		return
	}
	free := s.options.Free || len(plan.Groups) == 0
	switch strategy := s.options.Strategy; {
	case strategy == DFS:
		newTree(w, withOutputs(w, plan, branch.FirstFail), false).searchAll()
	case strategy == LDS, plan.Discrepancy && !s.options.Free:
		newTree(w, withOutputs(w, plan, branch.FirstFail), false).searchByDiscrepancy()
	case board.Enumerate:
		enumerate(w, plan, free)
	case free:
		searchFreely(w, plan)
	default:
		searchAsTold(w, plan)
	}
}

// withOutputs follows the model's search with one on the output variables, the cost aside.
func withOutputs(w *engine.Worker, plan *branch.Plan, choice branch.VariableChoice) branch.Sequence {
	outputs := slices.DeleteFunc(engine.NewOutputs(w).Vars, func(x kernel.Int) bool { return x.Var.Index() == w.Cost.Var.Index() })
	return append(slices.Clip(plan.Search), plan.NewGroup(outputs, choice, plan.ValueOr(branch.Least)))
}

// searchAsTold follows the model's annotations, and fixes what they leave by activity.
func searchAsTold(w *engine.Worker, plan *branch.Plan) {
	brancher := append(slices.Clip(plan.Search), plan.Activity())
	for run := int64(0); w.Restart(); run++ {
		budget := engine.Unlimited
		if plan.Restarts != nil {
			budget = w.Conflicts(plan.Restarts(run))
		}
		if w.Dive(brancher, 0, budget) == engine.Solved {
			w.Accept()
		}
	}
}

// enumerate lists all solutions. Free search is kept to finding the first, as its restarts
// would need a clause for each.
func enumerate(w *engine.Worker, plan *branch.Plan, free bool) {
	if free {
		if !findFirst(w, plan) {
			return
		}
		w.Accept()
		fixing, _ := engine.NewOutputs(w).Fixing()
		w.Store.Forbid(fixing)
		if !w.Restart() {
			return
		}
	}
	newTree(w, append(withOutputs(w, plan, branch.FirstFail), plan.Activity()), true).searchAll()
}
