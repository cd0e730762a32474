package engine

import (
	"sync"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

// Incumbent is a solution. A cost is the objective, negated if that is maximised, and 0 without one.
type Incumbent struct {
	// Values are those of the board's model.
	Values model.Assignment
	Cost   int64
	// Point has the value of each column, if the model has a model.Reals.
	Point []float64

	// Arm names the one that has found it, if any.
	Arm string

	snapshot kernel.Snapshot
	derive   sync.Once
}

// Accept hands in the solution that the store holds, and from then on asks for a better one.
// It returns the solution, even if another worker has just found one as good.
func (w *Worker) Accept() *Incumbent {
	solution := &Incumbent{Values: w.binder.Assignment(), Cost: w.Store.Min(w.Cost)}
	if w.isWithheld() || !w.Board.Enumerate {
		solution.snapshot = w.snapshot()
	}
	w.handIn(solution)
	w.adopt()
	return solution
}

// Offer hands in a solution that was found without the store, and keeps the values.
func (w *Worker) Offer(values model.Assignment) {
	w.handIn(&Incumbent{Values: values, Cost: values.Of(w.Model.Cost())})
}

func (w *Worker) isWithheld() bool { return w.Board.withholding && !w.FollowsModel }

func (w *Worker) handIn(solution *Incumbent) {
	w.Publish()
	solution.Arm = w.Arm
	if w.isWithheld() {
		w.Board.turnAway(solution)
	} else {
		w.Board.offer(solution)
	}
	if w.Board.Best() == solution {
		w.lastGain = w.Board.Elapsed() + w.Clock() - w.turnStart
	}
}

// snapshot returns the values of the variables that all workers have in common.
func (w *Worker) snapshot() kernel.Snapshot {
	snapshot := w.Store.Snapshot(nil)
	return snapshot[:min(len(snapshot), w.loadedVars)]
}

// SnapshotOf returns a solution in the terms of any worker's store. Of one that was found
// without a store, only the model's own variables are right.
func (w *Worker) SnapshotOf(solution *Incumbent) kernel.Snapshot {
	solution.derive.Do(func() {
		if solution.snapshot != nil {
			return
		}
		solution.snapshot = w.snapshot()
		for v, value := range solution.Values {
			if x := w.Var(model.Var(v)); x.Var == w.Store.Owner(x.Var) && x.Var.Index() > 0 {
				solution.snapshot[x.Var.Index()] = value - x.Offset
			}
		}
	})
	return solution.snapshot
}

// Common reports whether x has a value in every worker's snapshot.
func (w *Worker) Common(x kernel.Int) bool { return w.Store.Owner(x.Var).Index() < w.loadedVars }
