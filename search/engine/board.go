// Package engine is what every search strategy stands on: a Worker, which owns one store and
// dives in it, and the Board, on which the workers of one run put their results.
package engine

import (
	"errors"
	"fmt"
	"math"
	"path"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/presolve"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/memory"
)

// NoCost is the cost before any solution, and its negation the bound before any is proved.
const NoCost = math.MaxInt64

// ErrRange says that a search ended without a proof because values are limited.
var ErrRange = errors.New("no proof: the model may need integers beyond ±2^62; give its unbounded variables bounds")

// Incumbent is a solution. A cost is the objective, negated if that is maximised, and 0 without one.
type Incumbent struct {
	Values flatzinc.Assignment
	Cost   int64
	// Snapshot is the solution in the terms of any worker's store, or nil if it is listed under Enumerate.
	Snapshot kernel.Snapshot
}

// Board is shared by the workers of one run, and is safe for concurrent use.
type Board struct {
	Model *presolve.Reduced
	// Enumerate says that a solution does not end the search of a satisfaction model.
	Enumerate bool
	// NodeLimit stops the run after so many nodes, if positive.
	NodeLimit int64
	// TickLimit stops a portfolio after so many ticks, if positive.
	TickLimit int64
	// Trading makes the provers pass on units and short nogoods. Those that rest on a
	// forbidden solution would be wrong for the others, so enumeration ends it at the first.
	Trading bool
	// Memory is what the run may use.
	Memory *memory.Limit
	// MakeRoom, if set, frees memory for the first worker, and reports whether it had any to free.
	MakeRoom func() bool

	found     func(*Incumbent)
	best      atomic.Pointer[Incumbent]
	bound     atomic.Int64
	stopped   atomic.Bool
	nodes     atomic.Int64 // counted only under a NodeLimit
	exchange  exchange
	loadTicks func() int64
	elapsed   atomic.Int64
	lastGain  atomic.Int64

	withholding bool
	withheld    atomic.Pointer[Incumbent]

	outer *Board // see Within

	offering  sync.Mutex // held while found runs, which may block
	mutex     sync.Mutex
	seats     []*seat
	inner     []*Board
	closed    Tally // of the inner boards that are gone
	exhausted bool
	err       error
}

// NewBoard returns a board that passes each new solution to found, one at a time and in
// order of falling cost.
func NewBoard(m *presolve.Reduced, found func(*Incumbent)) *Board {
	b := &Board{Model: m, found: found}
	b.bound.Store(-NoCost)
	b.loadTicks = sync.OnceValue(b.estimateLoad)
	return b
}

// Elapse adds to the ticks that all arms have spent.
func (b *Board) Elapse(ticks int64) {
	if b.elapsed.Add(ticks) >= b.TickLimit && b.TickLimit > 0 {
		b.Stop()
	}
}

// LastGain returns what had elapsed when the best solution was found.
func (b *Board) LastGain() int64 { return b.lastGain.Load() }

// Elapsed returns the ticks that all arms have spent.
func (b *Board) Elapsed() int64 { return b.elapsed.Load() }

// LoadTicks estimates what a new worker costs.
func (b *Board) LoadTicks() int64 { return b.loadTicks() }

func (b *Board) estimateLoad() int64 {
	const perVariable, perConstraint, perItem = 15, 30, 5
	ticks := perVariable * len(b.Model.Variables)
	for _, c := range b.Model.Constraints {
		ticks += perConstraint
		for _, e := range c.Args {
			if e.Kind == flatzinc.Array {
				ticks += perItem * len(b.Model.Array(e))
			}
		}
	}
	return int64(ticks)
}

// Optimizes reports whether the model has an objective.
func (b *Board) Optimizes() bool { return b.Model.Solve.Goal != flatzinc.Satisfy }

// Objective turns a cost into the model's objective, and back.
func (b *Board) Objective(cost int64) int64 {
	if b.Model.Solve.Goal == flatzinc.Maximize {
		return -cost
	}
	return cost
}

// Best returns the best solution so far, or nil.
func (b *Board) Best() *Incumbent { return b.best.Load() }

// Cost returns the cost of the best solution so far.
func (b *Board) Cost() int64 {
	if best := b.Best(); best != nil {
		return best.Cost
	}
	return NoCost
}

// Bound returns a cost that no solution is below.
func (b *Board) Bound() int64 { return min(b.bound.Load(), b.Cost()) }

// raiseBound records that no solution better than the best so far is below cost.
func (b *Board) raiseBound(cost int64) {
	for old := b.bound.Load(); cost > old && !b.bound.CompareAndSwap(old, cost); {
		old = b.bound.Load()
	}
}

func (b *Board) offer(solution *Incumbent) {
	b.offering.Lock()
	defer b.offering.Unlock()
	if solution.Cost < b.Cost() || b.Enumerate {
		// Passing it on comes first: a proof that rests on it must not overtake it.
		b.found(solution)
		b.best.Store(solution)
		b.lastGain.Store(b.Elapsed())
	}
	if !b.Optimizes() && !b.Enumerate {
		b.Stop()
	}
}

// Stop makes every worker return soon.
func (b *Board) Stop() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.stopped.Store(true)
	for _, seat := range b.seats {
		seat.interrupt()
	}
	for _, inner := range b.inner {
		inner.Stop()
	}
}

// Stopped reports whether the run is over, for whatever reason.
func (b *Board) Stopped() bool { return b.stopped.Load() }

// Fail stops the run with an error. The first one is kept.
func (b *Board) Fail(err error) {
	b = b.run()
	b.mutex.Lock()
	if b.err == nil && !b.exhausted {
		b.err = err
	}
	b.mutex.Unlock()
	b.Stop()
}

// Recover is deferred by each thread of a run. It turns a panic into the run's error, so that
// a fault in one strategy does not lose the solutions already found.
func (b *Board) Recover() {
	switch fault := recover().(type) {
	case nil:
	case Starved:
		b.Starve(fault)
	default:
		b.Fail(fmt.Errorf("internal fault in %s: %v", faultSite(), fault))
	}
}

// RecoverArm is Recover for the turn of an arm. It leaves a lack of memory to the caller.
func (b *Board) RecoverArm(starved **Starved) {
	switch fault := recover().(type) {
	case nil:
	case Starved:
		*starved = &fault
	default:
		b.Fail(fmt.Errorf("internal fault in %s: %v", faultSite(), fault))
	}
}

// faultSite names the innermost function of the solver on a panicking stack.
func faultSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	frame, more := frames.Next()
	for more && strings.HasPrefix(frame.Function, "runtime.") {
		frame, more = frames.Next()
	}
	return fmt.Sprintf("%s:%d", path.Base(frame.Function), frame.Line)
}

func (b *Board) exhaust() {
	b.mutex.Lock()
	b.exhausted = b.err == nil
	b.mutex.Unlock()
	b.raiseBound(b.Cost())
	b.Stop()
}

// Result reports whether it is proved that no solution, or no better one, is left.
func (b *Board) Result() (exhausted bool, err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.exhausted, b.err
}
