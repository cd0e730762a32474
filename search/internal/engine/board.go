// Package engine is what every search strategy stands on: a Worker, which owns one store and
// dives in it, and the Board, on which the workers of one run put their results.
package engine

import (
	"errors"
	"math"
	"sync"
	"sync/atomic"

	"github.com/seapearl/seapearl-go/internal/memory"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators/commons"
)

// NoCost is the cost before any solution, and its negation the bound before any is proved.
const NoCost = math.MaxInt64

// ErrRange says that a search ended without a proof because values are limited.
var ErrRange = errors.New("no proof: the model may need integers beyond ±2^62; give its unbounded variables bounds")

// Board is shared by the workers of one run, and is safe for concurrent use.
type Board struct {
	Model *structure.Structure
	// Enumerate says that a solution does not end the search of a satisfaction model.
	Enumerate bool
	// NodeLimit stops the run after so many nodes, if positive.
	NodeLimit int64
	// TickLimit stops a portfolio after so many ticks, if positive.
	TickLimit int64
	// SharesClauses makes the provers pass on units and short nogoods. Those that rest on a
	// forbidden solution would be wrong for the others, so enumeration ends it at the first.
	SharesClauses bool
	// SimulatesThreads makes a portfolio run its threads in turn on one, which can be repeated.
	SimulatesThreads bool
	// Profiles makes the workers count their ticks by kind of propagator.
	Profiles bool
	// OnBound, if set, is called from any thread after the bound has risen.
	OnBound func()
	// Memory is what the run may use.
	Memory *memory.Limit
	// MakeRoom, if set, frees memory for the first worker, and reports whether it had any to free.
	MakeRoom func() bool

	found      func(*Incumbent)
	best       atomic.Pointer[Incumbent]
	bound      atomic.Int64
	stopped    atomic.Bool
	passedOver atomic.Int64 // the least floor given to PassOver
	nodes      atomic.Int64 // counted only under a NodeLimit
	commons    commons.Commons
	exchange   exchange
	elapsed    atomic.Int64
	slowest    atomic.Int64

	withholding bool
	withheld    atomic.Pointer[Incumbent]

	outer *Board // see Within

	offering  sync.Mutex // held while found runs, which may block
	mutex     sync.Mutex
	seats     []*seat
	posted    bool // a worker has begun to post the model
	inner     []*Board
	gains     []gain
	spending  spending
	closed    Tally // of the inner boards that are gone
	exhausted bool
	err       error
}

// NewBoard returns a board that passes each new solution to found, one at a time and in
// order of falling cost.
func NewBoard(m *structure.Structure, found func(*Incumbent)) *Board {
	b := &Board{Model: m, found: found, spending: spending{map[string]int64{}, map[string]int64{}}}
	b.bound.Store(-NoCost)
	b.passedOver.Store(NoCost)
	return b
}

// Elapse adds to the ticks that all arms have spent.
func (b *Board) Elapse(ticks int64) {
	elapsed := b.elapsed.Add(ticks)
	if elapsed >= b.TickLimit && b.TickLimit > 0 {
		b.Stop()
	}
}

// SetSlowest records the clock of the slowest simulated thread.
func (b *Board) SetSlowest(ticks int64) { b.slowest.Store(ticks) }

// Slowest returns that clock, or 0.
func (b *Board) Slowest() int64 { return b.slowest.Load() }

// Elapsed returns the ticks that all arms have spent.
func (b *Board) Elapsed() int64 { return b.elapsed.Load() }

// LoadTicks estimates what a new worker costs.
func (b *Board) LoadTicks() int64 {
	const perVariable, perConstraint, perItem = 20, 35, 5
	m := b.Model
	return perVariable*int64(len(m.Variables)) + perConstraint*int64(len(m.Constraints)) + perItem*m.Items()
}

// PostingTicks is LoadTicks with the literals of single values that posting makes, and their clauses.
func (b *Board) PostingTicks() int64 {
	const perLiteral = 100
	return b.LoadTicks() + perLiteral*b.Model.Bulk().Literals
}

// Optimizes reports whether the model has an objective.
func (b *Board) Optimizes() bool { return b.Model.Goal != model.Satisfy }

// Objective turns a cost into the model's objective, and back.
func (b *Board) Objective(cost int64) int64 {
	if b.Model.Goal == model.Maximize {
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
	cost = min(cost, b.passedOver.Load())
	old := b.bound.Load()
	for cost > old && !b.bound.CompareAndSwap(old, cost) {
		old = b.bound.Load()
	}
	if cost > old && b.OnBound != nil {
		b.OnBound()
	}
}

func (b *Board) offer(solution *Incumbent) {
	b.offering.Lock()
	defer b.offering.Unlock()
	if solution.Cost < b.Cost() || b.Enumerate {
		// Passing it on comes first: a proof that rests on it must not overtake it.
		b.found(solution)
		b.best.Store(solution)
		b.noteGain(solution.Cost)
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

func (b *Board) exhaust() {
	b.mutex.Lock()
	b.exhausted = b.err == nil && !b.ForwentProof()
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
