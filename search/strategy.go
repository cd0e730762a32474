package search

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/lns"
	"github.com/seapearl/seapearl-go/search/internal/scatter"
)

var overrides = map[ValueSelection]branch.ValueChoice{LexValues: branch.Least, RandomValues: branch.Random}

func (s *Solver) settings() branch.Settings {
	return branch.Settings{Override: overrides[s.options.ValueSelection],
		Learned: s.learnedChoice, AlwaysLearned: s.options.ValueSelection == LearnedValues}
}

// work runs one worker until the run is over.
func (s *Solver) work(board *engine.Board) {
	defer s.endLearning()
	if isContinuous(s.problem) {
		s.searchMixed(board)
		return
	}
	if s.leavesOrderOpen(board) && !s.learner.guides && isLarge(board) {
		s.searchLarge(board)
		return
	}
	w := engine.NewWorker(board, s.options.Seed)
	defer w.Publish()
	if board.Stopped() {
		return
	}
	plan := branch.NewPlan(w, s.settings())
	if w.Model.Search.OnRestart != nil {
		searchSteered(w, plan, newDiscreteDiver(w, plan))
		return
	}
	if s.searchByMCTS(w, plan) || !w.Restart() {
		return
	}
	free := s.free()
	switch strategy := s.options.Strategy; {
	case strategy == DFS:
		newTree(w, withOutputs(w, plan), false).searchAll()
	case strategy == LDS, w.Model.Search.Discrepancy && !s.options.Free:
		newTree(w, withOutputs(w, plan), false).searchByDiscrepancy()
	case board.Enumerate:
		s.enumerate(w, plan, free)
	case strategy == LNS:
		s.searchMostly(w, plan, func(seed uint64) *engine.Arm { return lns.New(board, seed, s.settings(), lns.DefaultStyle) })
	case board.Optimizes() && (strategy == Scatter || w.Model.Search.Scattered != nil && !s.options.Free):
		s.searchMostly(w, plan, scatter.New(board, s.settings(), s.options.Scatter).Arm)
	case free:
		s.searchFreely(w, plan)
	case board.Optimizes() && !s.fixed():
		if lead(modelArm(w, plan)) {
			s.searchFreely(w, plan)
		}
	default:
		if s.learner.idle() {
			s.warn("the model's own search does not use the weights; add -f")
		}
		s.searchFixed(w, plan)
	}
}

// free reports whether the model's search may be left aside from the start.
func (s *Solver) free() bool {
	return s.options.Free || !s.problem.Search.Branches() || s.threads() > 1 && s.options.Strategy != Fixed
}

// leavesOrderOpen reports whether the run is bound to end in free search, and nothing asks for a special start.
func (s *Solver) leavesOrderOpen(board *engine.Board) bool {
	asked := s.problem.Search
	hinted := slices.ContainsFunc(asked.Steps, func(step model.Step) bool { return step.IsHint })
	special := asked.Discrepancy || asked.Scattered != nil || asked.Chooses(model.TreeSearchValue)
	switch {
	case board.Enumerate || hinted || asked.OnRestart != nil || !slices.Contains([]Strategy{"", Auto, Fixed}, s.options.Strategy):
		return false
	case s.options.Free:
		return true
	}
	return !special && (s.free() || board.Optimizes() && !s.fixed())
}

// fixed reports whether the user has asked for the model's search, or has named a choice of values in it.
func (s *Solver) fixed() bool {
	asked := s.problem.Search
	learned := asked.Chooses(model.LearnedValue) || asked.Chooses(model.TreeSearchValue)
	return s.options.Strategy == Fixed || learned || !slices.Contains([]ValueSelection{"", ModelValues}, s.options.ValueSelection)
}

// withOutputs follows the model's search with one on the output variables, the cost aside.
func withOutputs(w *engine.Worker, plan *branch.Plan) branch.Sequence {
	outputs := slices.DeleteFunc(engine.NewOutputs(w).Vars, func(x kernel.Int) bool { return x.Var.Index() == w.Cost.Var.Index() })
	return append(slices.Clip(plan.Search), plan.NewGroup(outputs, model.FirstFail, plan.ValueOr(branch.Least)))
}
