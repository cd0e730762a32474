package search

import (
	"fmt"

	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

// ArmName names the kind of an arm, whatever scales its weight.
func ArmName(arm engine.Arm) string {
	if wrapped, is := arm.(scaled); is {
		arm = wrapped.Arm
	}
	if wrapped, is := arm.(refuter); is {
		arm = wrapped.Arm
	}
	return fmt.Sprintf("%T", arm)
}

// FixedArms returns the arms of fixed search, the model's own in the given worker.
func (s *Solver) FixedArms(w *engine.Worker) []engine.Arm {
	search := newModelSearch(w, branch.NewPlan(w, s.settings()))
	return append([]engine.Arm{search}, s.provingArms(w)...)
}

// FreeArms returns the arms of free search, the main one in the given worker.
func (s *Solver) FreeArms(w *engine.Worker) []engine.Arm {
	return s.freeArms(w, branch.NewPlan(w, s.settings()))
}
