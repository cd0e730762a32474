// Package search takes a model, built in Go or read from FlatZinc, to its solutions. It is the Go API of the solver.
package search

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/seapearl/seapearl-go/internal/memory"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// backlog is how many solutions the search may be ahead of their receiver.
const backlog = 16

// ErrMemory says that a search ended at its memory limit. The solutions that it has yielded stand.
var ErrMemory = memory.ErrLimit

// Solver is one search of one model.
type Solver struct {
	problem   *model.Compiled
	presolved *presolve.Result // nil before the first run
	optimizes bool
	options   Options
	warned    sync.Map
	learner   *learner
	hierarchy *hierarchy // nil with at most one objective

	board     atomic.Pointer[engine.Board]
	pending   atomic.Int64 // solutions found and not yet dealt with
	withinGap atomic.Bool
	reporting sync.Mutex // held while a bound is reported
	mutex     sync.Mutex
	started   time.Time
	ended     time.Time
	solutions int64
	last      Solution
	status    Status
	err       error
}

// New takes a *model.Builder as it stands, or a *flatzinc.Model. It returns the first mistake in that, or in the options.
func New(problem model.Problem, options Options) (*Solver, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	compiled, err := compile(problem, options.Tolerance)
	if err == nil && options.Enumerate && compiled.Goal == model.Satisfy && compiled.Whole != nil {
		compiled, err = compiled.Whole()
	}
	if err != nil {
		return nil, err
	}
	learner, err := newLearner(options.Learning)
	if err != nil {
		return nil, err
	}
	s := &Solver{problem: compiled, optimizes: compiled.Goal != model.Satisfy, options: options, learner: learner}
	if compiled.Next != nil {
		s.hierarchy = &hierarchy{first: s.newLevel(compiled)}
		s.hierarchy.level.Store(s.hierarchy.first)
	}
	for _, warning := range compiled.Warnings {
		s.warn(warning)
	}
	return s, nil
}

// Optimizes reports whether the model has an objective, or a hierarchy of them.
func (s *Solver) Optimizes() bool { return s.optimizes }

// atWork returns the solver of the present level.
func (s *Solver) atWork() *Solver {
	if s.hierarchy == nil {
		return s
	}
	return s.hierarchy.level.Load()
}

// Solve runs the search to its end, or to that of ctx. It returns the last solution, if Status says that there is one.
func (s *Solver) Solve(ctx context.Context) (Solution, error) {
	var last Solution
	for solution := range s.Solutions(ctx) {
		last = solution
	}
	return last, s.Err()
}

// Solutions runs the search. It yields each improving solution of an optimisation model, and
// one solution of a satisfaction model, or all of them under Options.Enumerate. When ctx ends
// it still yields the best that was found. Each range over it starts from scratch.
func (s *Solver) Solutions(ctx context.Context) iter.Seq[Solution] {
	return func(yield func(Solution) bool) {
		s.begin()
		if s.hierarchy != nil {
			s.solveLevels(ctx, yield)
			return
		}
		limit := memory.NewLimit(s.options.MemoryLimit)
		ctx, unwatch := limit.Watch(ctx)
		defer unwatch(nil)
		found := make(chan *engine.Incumbent, backlog)
		r := s.newRun(ctx, func(solution *engine.Incumbent) {
			s.pending.Add(1)
			found <- solution
		})
		defer r.release()
		r.Memory = limit
		s.board.Store(r.Board)
		go func() {
			defer close(found)
			defer r.Recover()
			s.work(r.Board)
		}()
		delivered := false
		defer func() {
			r.Stop()
			for range found {
				delivered = false
			}
			s.pending.Store(0)
			s.conclude(r.Board, delivered, context.Cause(ctx))
		}()
		delivered = s.deliver(ctx, r, found, yield)
	}
}

func (s *Solver) begin() {
	s.update(func() {
		s.started = time.Now()
		s.ended = time.Time{}
		s.solutions = 0
		s.status = Unknown
		s.err = nil
		s.withinGap.Store(false)
	})
}

// deliver checks each solution and passes it on. It reports whether it got to the last.
func (s *Solver) deliver(ctx context.Context, r run, found <-chan *engine.Incumbent, yield func(Solution) bool) bool {
	var count int64
	for incumbent := range found {
		if r.Optimizes() && ctx.Err() != nil && len(found) > 0 {
			s.pending.Add(-1)
			continue // time is short, and a better one is waiting
		}
		solution, err := r.solution(incumbent)
		if err != nil {
			s.update(func() { s.err = err })
			return false
		}
		count++
		if r.isUnbounded(ctx, incumbent, count) {
			s.update(func() { s.status = Unbounded })
			return false
		}
		solution.Bound = s.boundOn(r.Board)
		if !s.pass(solution, yield) {
			return false
		}
		s.pending.Add(-1)
		s.stopWithinGap(r.Board)
	}
	return true
}

func (s *Solver) pass(solution Solution, yield func(Solution) bool) bool {
	s.update(func() {
		s.solutions++
		s.last = solution
		s.status = Satisfied
	})
	return yield(solution)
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
			s.err = fmt.Errorf("%s: %w", s.problem.Name, err)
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
func (s *Solver) Pending() bool { return s.atWork().pending.Load() > 0 }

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
