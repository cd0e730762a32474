package search

import (
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

// FreeArms returns the arms of free search, the main one in the given worker.
func (s *Solver) FreeArms(w *engine.Worker) []engine.Arm {
	return s.freeArms(w, branch.NewPlan(w, s.settings()))
}
