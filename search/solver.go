// Package search takes a FlatZinc model to its solutions. It is the Go API of the solver.
package search

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/presolve"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/search/engine"
	"github.com/seapearl/seapearl-go/search/memory"
)

// backlog is how many solutions the search may be ahead of their receiver.
const backlog = 16

// ErrMemory says that a search ended at its memory limit. The solutions that it has yielded stand.
var ErrMemory = memory.ErrLimit

// Solver is one search of one model.
type Solver struct {
	model   *flatzinc.Model
	options Options
	checker *flatzinc.Checker
	warned  sync.Map
	learner *learner

	board     atomic.Pointer[engine.Board]
	pending   atomic.Int64 // solutions found and not yet dealt with
	mutex     sync.Mutex
	started   time.Time
	ended     time.Time
	solutions int64
	objective int64
	status    Status
	err       error
}

// New checks that every constraint is known and has arguments of the right types.
func New(m *flatzinc.Model, options Options) (*Solver, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	checker, err := flatzinc.NewChecker(m, propagators.Predicates())
	if err != nil {
		return nil, err
	}
	learner, err := newLearner(options.Learning)
	if err != nil {
		return nil, err
	}
	return &Solver{model: m, options: options, checker: checker, learner: learner}, nil
}

// Solutions runs the search. It yields each improving solution of an optimisation model, and
// one solution of a satisfaction model, or all of them under Options.Enumerate. When ctx ends
// it still yields the best that was found. Each range over it starts from scratch.
func (s *Solver) Solutions(ctx context.Context) iter.Seq[Solution] {
	return func(yield func(Solution) bool) {
		s.update(func() { s.started, s.ended, s.solutions, s.status, s.err = time.Now(), time.Time{}, 0, Unknown, nil })
		found := make(chan *engine.Incumbent, backlog)
		board := engine.NewBoard(presolve.Run(s.model), func(solution *engine.Incumbent) {
			s.pending.Add(1)
			found <- solution
		})
		board.Enumerate, board.NodeLimit = s.options.Enumerate && !board.Optimizes(), s.options.NodeLimit
		board.Memory = memory.NewLimit(s.options.MemoryLimit)
		ctx, unwatch := board.Memory.Watch(ctx)
		defer unwatch(nil)
		s.board.Store(board)
		defer context.AfterFunc(ctx, board.Stop)()
		if ctx.Err() != nil {
			board.Stop()
		}
		go func() {
			defer close(found)
			defer board.Recover()
			s.work(board)
		}()
		delivered := false
		defer func() {
			board.Stop()
			for range found {
				delivered = false
			}
			s.pending.Store(0)
			s.conclude(board, delivered, context.Cause(ctx))
		}()
		delivered = s.deliver(ctx, board, found, yield)
	}
}

// deliver checks each solution and passes it on. It reports whether it got to the last.
func (s *Solver) deliver(ctx context.Context, board *engine.Board, found <-chan *engine.Incumbent, yield func(Solution) bool) bool {
	for solution := range found {
		if board.Optimizes() && ctx.Err() != nil && len(found) > 0 {
			s.pending.Add(-1)
			continue // time is short, and a better one is waiting
		}
		if err := s.checker.Check(solution.Values); err != nil {
			s.update(func() { s.err = fmt.Errorf("internal fault, a wrong solution was held back: %w", err) })
			return false
		}
		objective := board.Objective(solution.Cost)
		s.update(func() { s.solutions, s.objective, s.status = s.solutions+1, objective, Satisfied })
		if !yield(Solution{solution.Values, objective}) {
			return false
		}
		s.pending.Add(-1)
	}
	return true
}

func (s *Solver) conclude(board *engine.Board, delivered bool, stop error) {
	exhausted, err := board.Result()
	s.update(func() {
		s.ended = time.Now()
		switch {
		case !delivered:
		case exhausted && s.solutions > 0:
			s.status = Complete
		case exhausted:
			s.status = Unsatisfiable
		case errors.Is(stop, ErrMemory):
			s.err = stop
		case errors.Is(err, ErrMemory):
			s.err = err
		case err != nil:
			s.err = fmt.Errorf("%s: %w", s.model.File, err)
		}
	})
}

func (s *Solver) update(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
}

func (s *Solver) warn(message string) {
	if _, again := s.warned.LoadOrStore(message, true); !again && s.options.Warn != nil {
		s.options.Warn(message)
	}
}

// Pending reports whether a solution has been found and is still on its way to the receiver.
// It may be called from any goroutine.
func (s *Solver) Pending() bool { return s.pending.Load() > 0 }

// Status returns what the solutions yielded so far, and the end of the search, establish.
func (s *Solver) Status() (status Status) {
	s.update(func() { status = s.status })
	return status
}

// Err returns why the search failed, if it did. The end of the context is no failure.
func (s *Solver) Err() (err error) {
	s.update(func() { err = s.err })
	return err
}

// Statistics may be called from any goroutine. During the search they lag by a few milliseconds.
func (s *Solver) Statistics() Statistics {
	board := s.board.Load()
	if board == nil {
		return Statistics{}
	}
	t := board.Tally()
	stats := Statistics{
		Nodes: t.Nodes, Failures: t.Conflicts, Restarts: t.Restarts,
		Propagations: t.Propagations, Nogoods: t.Nogoods, Backjumps: t.Backjumps, PeakDepth: t.PeakDepth,
		IntVariables: t.Ints, BoolVariables: t.Bools, Propagators: t.Propagators, Device: s.learner.deviceName(),
	}
	if bound := board.Bound(); board.Optimizes() && -engine.NoCost < bound && bound < engine.NoCost {
		stats.ObjectiveBound, stats.HasBound = board.Objective(bound), true
	}
	s.update(func() {
		stats.Solutions, stats.Objective = s.solutions, s.objective
		now := s.ended
		if now.IsZero() {
			now = time.Now()
		}
		if t.Loaded.IsZero() {
			t.Loaded = now
		}
		stats.InitTime, stats.SolveTime = t.Loaded.Sub(s.started), now.Sub(t.Loaded)
	})
	return stats
}
