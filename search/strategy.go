package search

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
	"github.com/seapearl/seapearl-go/search/lns"
	"github.com/seapearl/seapearl-go/search/scatter"
)

var overrides = map[ValueSelection]branch.ValueChoice{LexValues: branch.Least, RandomValues: branch.Random}

func (s *Solver) settings() branch.Settings {
	return branch.Settings{Override: overrides[s.options.ValueSelection], Warn: s.warn,
		Learned: s.learnedChoice, AlwaysLearned: s.options.ValueSelection == LearnedValues}
}

// work runs one worker until the run is over.
func (s *Solver) work(board *engine.Board) {
	w := engine.NewWorker(board, s.options.Seed)
	defer w.Publish()
	defer s.endLearning()
	if board.Stopped() {
		return
	}
	plan := branch.NewPlan(w, s.settings())
	if s.searchByMCTS(w, plan) || !w.Restart() {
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
	case strategy == LNS:
		s.searchMostly(w, plan, func(seed uint64) engine.Arm { return lns.New(board, seed, s.settings()) })
	case board.Optimizes() && (strategy == Scatter || plan.Scattered != nil && !s.options.Free):
		s.searchMostly(w, plan, scatter.New(board, s.settings(), s.options.Scatter).Arm)
	case free, s.threads() > 1:
		s.searchFreely(w, plan)
	default:
		if s.learner.idle() {
			s.warn("the model's own search does not use the weights; add -f")
		}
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
	schedule := plan.Restarts
	if schedule == nil && plan.Relaxation != nil {
		schedule = branch.Luby(restartScale)
	}
	for run := int64(0); w.Restart(); run++ {
		conflicts := int64(math.MaxInt64)
		if schedule != nil {
			conflicts = schedule(run)
		}
		// Every eighth run keeps nothing, so that the search can still end in a proof.
		if plan.Relaxation != nil && w.Guide != nil && run%8 != 0 {
			lns.Reconstruct(w, plan.Relaxation, brancher, conflicts)
		} else if w.Dive(brancher, 0, w.Conflicts(conflicts)) == engine.Solved {
			w.Accept()
		}
	}
}

// enumerate lists all solutions. Free search is kept to finding the first, as its restarts
// would need a clause for each.
func enumerate(w *engine.Worker, plan *branch.Plan, free bool) {
	if free {
		if !newMainSearch(w, plan, styles[0]).next(math.MaxInt64) {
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
