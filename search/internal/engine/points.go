package engine

import (
	"math"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/continuous"
)

// Continuous posts the LP of a model with continuous variables. See continuous.New.
func (w *Worker) Continuous(system *model.Reals, split []int32) *continuous.Program {
	return continuous.New(w.binder, system, split, w.Board.ForgoProof)
}

// Learn turns the last conflict into a nogood, for a search that does not use Dive.
func (w *Worker) Learn(floor int) { w.learn(floor) }

// AcceptPoint is Accept for a model with continuous variables, which have their values in the point.
// The cost is what later solutions must beat.
func (w *Worker) AcceptPoint(point []float64, cost int64) {
	w.handIn(&Incumbent{Values: w.binder.Assignment(), Point: point, Cost: cost, snapshot: w.snapshot()})
	w.adopt()
}

// RaiseBound records that no solution better than the best so far is below cost.
func (w *Worker) RaiseBound(cost int64) {
	if !w.Store.LimitUsed() {
		w.Board.raiseBound(cost)
	}
}

// ForgoProof says that a part of the search space has been passed over. The run claims no more bounds, and no proof.
func (b *Board) ForgoProof() { b.PassOver(math.MinInt64) }

// PassOver is ForgoProof for a part in which nothing costs less than floor. A solution that is as good restores the proof.
func (b *Board) PassOver(floor int64) {
	old := b.passedOver.Load()
	for floor < old && !b.passedOver.CompareAndSwap(old, floor) {
		old = b.passedOver.Load()
	}
}

// ForwentProof reports whether a part that was passed over may hold a better solution.
func (b *Board) ForwentProof() bool { return b.passedOver.Load() < b.Cost() }
