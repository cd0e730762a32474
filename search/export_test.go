package search

import (
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/mcts"
)

// FixedArms returns the arms of fixed search, the model's own in the given worker.
func (s *Solver) FixedArms(w *engine.Worker) []*engine.Arm {
	return append([]*engine.Arm{modelArm(w, branch.NewPlan(w, s.settings()))}, s.provingArms(w)...)
}

// LargeArms returns the arms for a large model.
func (s *Solver) LargeArms(w *engine.Worker) []*engine.Arm { return s.largeArms(w.Board) }

// FreeArms returns the arms of free search, the main one in the given worker.
func (s *Solver) FreeArms(w *engine.Worker) []*engine.Arm {
	return s.armsIn(w, branch.NewPlan(w, s.settings()))
}

// Count makes a solver the one that FindConflict turns to when clause learning has failed.
func (s *Incremental) Count() {
	s.dropObjective()
	s.counts = true
}

// TreeArms returns the arms of MCTS, or a main search if the model does not suit it.
func (s *Solver) TreeArms(w *engine.Worker) []*engine.Arm {
	if !w.Restart() || !mcts.Suits(w.Store) {
		return []*engine.Arm{mainArm(w, branch.NewPlan(w, s.settings()), styles[0])}
	}
	return s.treeArms(w, branch.NewPlan(w, s.settings()), *s.learner.Tree)
}
