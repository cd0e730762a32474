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
	return fmt.Sprintf("%T", arm)
}

// FreeArms returns the arms of free search, the main one in the given worker.
func (s *Solver) FreeArms(w *engine.Worker) []engine.Arm {
	return s.freeArms(w, branch.NewPlan(w, s.settings()))
}
