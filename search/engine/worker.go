package engine

import (
	"math/rand/v2"
	"time"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// publishEvery is the number of ticks between two updates of the board's statistics.
const publishEvery = 1 << 18

// Worker is one thread's copy of the model. Strategies take turns in it, and so share its nogoods.
type Worker struct {
	*post.Binder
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

	role       Role
	loadedVars int
	trade
	adopted     *Incumbent
	seat        *seat
	frugal      bool // has given up nogoods for memory
	nextPublish int64
}

// Role is what a worker looks for.
type Role uint8

// The roles.
const (
	// Prover rules out all that is no better than the best solution, and so can finish the run.
	// Provers trade what they learn.
	Prover Role = iota
	// Explorer keeps every solution of the model within reach, so that it can pass through
	// worse ones. Only an unsatisfiable model lets it finish the run.
	Explorer
)

// NewWorker returns a Prover.
func NewWorker(b *Board, seed uint64) *Worker { return NewWorkerAs(b, Prover, seed) }

// NewWorkerAs posts the board's model. If the board is stopped meanwhile, so is the worker.
// Each option is applied before anything is posted.
func NewWorkerAs(b *Board, role Role, seed uint64, options ...func(*post.Binder)) *Worker {
	if err := b.run().Memory.Check(b.WorkerBytes()); err != nil {
		panic(Starved{err})
	}
	s := kernel.NewStore(len(b.Model.Variables) + len(b.Model.Variables)/4)
	w := &Worker{Binder: post.NewBinder(s, b.Model), Board: b, Random: rand.New(rand.NewPCG(seed, 0)), Cost: kernel.Const(0), role: role}
	w.seat = b.newSeat(s)
	s.Reserve = w.reserve
	for _, option := range options {
		option(w.Binder)
	}
	propagators.Load(w.Binder)
	if b.Optimizes() {
		if w.Cost = w.IntOf(b.Model.Solve.Objective); b.Objective(1) < 0 {
			w.Cost = w.Cost.Neg()
		}
	}
	w.loadedVars = s.NumVars()
	s.Ticks += b.LoadTicks()
	w.Loaded = time.Now()
	w.Publish()
	return w
}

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

// Accept hands in the solution that the store holds, and from then on asks for a better one.
// It returns the solution, even if another worker has just found one as good.
func (w *Worker) Accept() *Incumbent {
	solution := &Incumbent{Values: w.Assignment(), Cost: w.Store.Min(w.Cost)}
	withheld := w.Board.withholding && !w.FollowsModel
	if withheld || !w.Board.Enumerate {
		solution.Snapshot = w.Snapshot()
	}
	w.Publish()
	if withheld {
		w.Board.turnAway(solution)
	} else {
		w.Board.offer(solution)
	}
	w.adopt()
	return solution
}

// Snapshot returns the values of the variables that all workers have in common, when all is fixed.
func (w *Worker) Snapshot() kernel.Snapshot {
	snapshot := w.Store.Snapshot(nil)
	return snapshot[:min(len(snapshot), w.loadedVars)]
}

// Common reports whether x has a value in every worker's Snapshot.
func (w *Worker) Common(x kernel.Int) bool { return w.Store.Owner(x.Var).Index() < w.loadedVars }

// adopt takes over the board's best solution as the guide and as the cost to beat.
func (w *Worker) adopt() {
	if best := w.Board.Best(); best != w.adopted && w.Board.Optimizes() && w.role == Prover {
		w.adopted, w.Guide = best, best.Snapshot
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

// Restart goes back to the root, trades news with the board and propagates.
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
	if w.role == Prover && !w.Isolated && !s.Refuted() {
		w.receive()
	}
	if w.Propagate() == kernel.Conflict {
		w.Exhausted()
	} else if w.role == Prover {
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
