// Package numbers reasons on several arithmetic constraints at once, where bounds would move a step at a
// time: by divisibility, by elimination modulo a number, and by exact integer programming. All that it
// posts is redundant.
package numbers

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/commons"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// findings are shared by the stores of a model.
type findings struct {
	clusters   []*cluster
	systems    []*system
	factorings []factoring
	circuitry  circuitry
}

// Post adds to a loaded model.
func Post(b *post.Binder) {
	if b.Store.Refuted() || b.Store.Interrupted() {
		return
	}
	found := commons.Next(b.Linear.Commons, func() findings {
		m := b.Model.Model
		return findings{findClusters(m), findSystems(m), findFactorings(m), findCircuitry(m)}
	})
	for _, f := range found.factorings {
		f.post(b)
	}
	postRunaway(b, found.circuitry)
	sideTicks := new(int64)
	for _, c := range found.clusters {
		postRescue(b, c, sideTicks)
	}
	for _, y := range found.systems {
		postElimination(b, y)
	}
}

// ordinary is a pace that the checked build hastens, so that small models reach the code behind it.
func ordinary(pace, hastened int64) int64 {
	if kernel.Checked {
		return hastened
	}
	return pace
}
