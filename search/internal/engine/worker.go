package engine

import (
	"math/rand/v2"
	"time"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/lp"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// publishEvery is the number of ticks between two updates of the board's statistics.
const publishEvery = 1 << 18

// Worker is one thread's copy of the model. Strategies take turns in it, and so share its nogoods.
type Worker struct {
	Store *kernel.Store
	Model *structure.Structure
	Tally
	Board  *Board
	Random *rand.Rand
	// Cost is the view to minimise.
	Cost kernel.Int
	// Guide holds the values that decisions steer towards: the best solution known, unless a
	// strategy puts another in its place. It is nil before the first, and never changed in place.
	Guide kernel.Snapshot
	// OnConflict, if set, is called at each conflict, before the store backtracks.
	OnConflict func()
	// FollowsModel says that the dive under way is the model's search. See Board.Withhold.
	FollowsModel bool
	// Isolated keeps out what other workers have learned.
	Isolated bool
	// Relaxation is set in a Relaxer, unless the model is too large for one.
	Relaxation *lp.Relaxation
	// Arm is the name of the arm that had the last turn in it.
	Arm string
	// Delegated counts the ticks of inner boards.
	Delegated int64

	binder     *post.Binder
	role       Role
	loadedVars int
	sharing
	adopted     *Incumbent
	seat        *seat
	frugal      bool // has given up nogoods for memory
	nextPublish int64
	// turnStart is the worker's clock when its turn began, and lastGain the board's when it last found the best solution.
	turnStart, lastGain int64
}

// Role is what a worker looks for.
type Role uint8

// The roles.
const (
	// Prover rules out all that is no better than the best solution, and so can finish the run.
	// Provers share what they learn.
	Prover Role = iota
	// Relaxer is a Prover with the linear relaxation.
	Relaxer
	// Explorer keeps every solution of the model within reach, so that it can pass through
	// worse ones. Only an unsatisfiable model lets it finish the run.
	Explorer
	// Outsider has an empty store, whose ticks are its clock. It hands in solutions by Offer.
	Outsider
)

// NewWorker returns a Prover.
func NewWorker(b *Board, seed uint64) *Worker { return NewWorkerAs(b, Prover, seed) }

// NewWorkerAs posts the board's model. If the board is stopped meanwhile, so is the worker.
func NewWorkerAs(b *Board, role Role, seed uint64) *Worker {
	size := 0
	if role != Outsider {
		size = len(b.Model.Variables) + len(b.Model.Variables)/4
		if err := b.run().Memory.Check(b.WorkerBytes()); err != nil {
			panic(Starved{err})
		}
	}
	s := kernel.NewStore(size)
	w := &Worker{
		Store: s, Model: b.Model, Board: b, Random: rand.New(rand.NewPCG(seed, 0)), role: role, seat: b.newSeat(s, role),
	}
	if role != Outsider {
		w.load()
	}
	w.Loaded = time.Now()
	w.Publish()
	return w
}

func (w *Worker) load() {
	s, b := w.Store, w.Board
	w.lastGain = int64(freshShare * float64(b.Elapsed()))
	s.Reserve = w.reserve
	if b.Profiles {
		s.SetKind(model.KindOf(&model.Linear{}))
	}
	w.binder = post.NewBinder(s, b.Model)
	if w.role == Relaxer {
		lp.Record(w.binder)
	}
	w.binder.Linear.Commons = b.commons.Begin()
	propagators.Load(w.binder)
	w.binder.Linear.Commons = nil
	w.Cost = w.Int(b.Model.Cost())
	w.loadedVars = s.NumVars()
	s.Ticks += b.LoadTicks()
	if w.role == Relaxer {
		w.relax()
	}
}

// relax reads the rows before the first restart, which brings in the nogoods of other workers.
func (w *Worker) relax() {
	if w.Board.Stopped() {
		return
	}
	if !lp.Fits(w.Store, w.Cost) {
		w.adopt() // the best cost may bound the variables too
	}
	switch w.Propagate() {
	case kernel.Conflict:
		w.Exhausted()
	case kernel.Fixpoint: // the rows of elements rely on one
		w.Relaxation = lp.New(w.binder, w.Cost)
	}
}

// Clock returns the ticks that the worker has spent, with those that others have spent for it.
func (w *Worker) Clock() int64 { return w.Store.Ticks + w.Delegated }

// Decide opens a node.
func (w *Worker) Decide(a kernel.Atom) {
	s := w.Store
	s.Decide(a)
	w.Nodes++
	s.Ticks += 4
	w.PeakDepth = max(w.PeakDepth, int64(s.Level()))
	if run := w.Board.run(); run.NodeLimit > 0 && run.nodes.Add(1) >= run.NodeLimit {
		run.Stop()
	}
}

// Propagate is the store's, with the worker's bookkeeping.
func (w *Worker) Propagate() kernel.Outcome {
	s := w.Store
	if s.Ticks >= w.nextPublish {
		w.nextPublish = s.Ticks + publishEvery
		w.Publish()
		w.adopt()
	}
	outcome := s.Propagate()
	if outcome == kernel.Conflict && w.OnConflict != nil {
		w.OnConflict()
	}
	return outcome
}

// adopt takes over the board's best solution as the guide and as the cost to beat.
func (w *Worker) adopt() {
	if best := w.Board.Best(); best != w.adopted && w.Board.Optimizes() && w.role != Explorer {
		w.adopted = best
		w.Guide = w.SnapshotOf(best)
		w.Store.Require(w.Cost.AtMost(best.Cost - 1))
	}
}

// Exhausted ends the run with the claim that no solution, or no better one, is left.
func (w *Worker) Exhausted() {
	if w.Store.LimitUsed() && !w.Board.Inner() {
		w.Board.Fail(ErrRange)
	} else {
		w.Board.exhaust()
	}
}

// Restart goes back to the root, shares news with the board and propagates.
// It reports false when the run is over.
func (w *Worker) Restart() bool {
	s := w.Store
	if w.Board.Stopped() {
		return false // perhaps while the model was posted, which leaves the store incomplete
	}
	if s.Level() > 0 {
		w.Restarts++
		s.Backtrack(0)
	}
	w.adopt()
	if w.role != Explorer && !w.Isolated && !s.Refuted() {
		w.receive()
	}
	if w.Propagate() == kernel.Conflict {
		w.Exhausted()
	} else if w.role != Explorer {
		w.sendRoot()
	}
	w.PublishBound()
	s.Tidy()
	return !w.Board.Stopped()
}

// PublishBound puts the cost's lower bound at the root on the board.
func (w *Worker) PublishBound() {
	s := w.Store
	if low := s.RootMin(w.Cost); w.Board.Optimizes() && !s.LimitUsed() && !s.Interrupted() && low > -kernel.Limit/2 {
		w.Board.raiseBound(low)
	}
}
