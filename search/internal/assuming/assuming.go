// Package assuming searches one store again and again, under changing assumptions.
//
// Assumptions are decisions, so every nogood follows from the model alone and serves the later searches.
package assuming

import (
	"context"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// restartScale is the conflicts in the shortest run. Each restart pays for propagating the assumptions.
	restartScale = 100
	// nearConflicts is how long the search steers by the nearest solution. After that, it would undo its own repairs.
	nearConflicts = 20
	// sliceTicks is the work between two looks at the context. Stopping the board would lose the store.
	sliceTicks = 1 << 18
	// modelEvery gives one run in so many to the model's own search.
	modelEvery = 4
)

// Searcher owns an Explorer, or a Relaxer if there is no objective, on a board that a solution does not stop.
type Searcher struct {
	w        *engine.Worker
	activity engine.Brancher
	told     engine.Brancher
	schedule branch.Schedule
	known    solutions
	assumed  []assumed
	needed   []kernel.Atom
}

// assumed is an assumption that narrowed a domain, with the bound that it led to.
type assumed struct {
	index   int
	reached kernel.Atom
}

// Result is Solved with a solution, Failed with a core, or else Paused or Stopped.
type Result struct {
	Outcome  engine.Outcome
	Solution *engine.Incumbent
	// Core has the positions of assumptions that cannot hold together, in order.
	Core []int
}

// New returns a searcher that first makes the preferred atoms true, as far as the assumptions let it.
func New(w *engine.Worker, preferred []kernel.Atom) *Searcher {
	plan := branch.NewPlan(w, branch.Settings{})
	first := &preference{w.Store, preferred, w.Store.NewCell(0)}
	return &Searcher{
		w: w, schedule: branch.Luby(restartScale),
		activity: branch.Sequence{first, plan.Activity()}, told: branch.Sequence{first, plan.Search, plan.Activity()},
	}
}

// Solve looks for a solution in which the atoms hold, for at most so many more conflicts and ticks.
func (a *Searcher) Solve(ctx context.Context, atoms []kernel.Atom, allowed engine.Budget) Result {
	w, s := a.w, a.w.Store
	w.Guide = a.known.nearest(s, atoms)
	last := w.Conflicts(allowed.Conflicts).Until(s.Ticks + min(allowed.Ticks, math.MaxInt64/2))
	for run := int64(0); ctx.Err() == nil && s.Conflicts < last.Conflicts && s.Ticks < last.Ticks && w.Restart(); run++ {
		brancher, length := a.activity, int64(nearConflicts)
		if run > 0 {
			length = a.schedule(run)
		}
		if run > 0 && !w.Board.Optimizes() {
			w.Guide = nil
		}
		if run%modelEvery == modelEvery-1 {
			brancher = a.told
		}
		var relaxing int64
		if run == 1 && w.Relaxation != nil { // by now an easy set is settled
			relaxing = last.Ticks - s.Ticks
		}
		result := a.attempt(ctx, atoms, brancher, relaxing, w.Conflicts(min(length, last.Conflicts-s.Conflicts)).Until(last.Ticks))
		if result.Outcome == engine.Solved || result.Outcome == engine.Failed {
			return result
		}
	}
	if w.Board.Stopped() {
		return a.stopped()
	}
	return Result{Outcome: engine.Paused}
}

func (a *Searcher) stopped() Result {
	if exhausted, _ := a.w.Board.Result(); exhausted {
		return Result{Outcome: engine.Failed}
	}
	return Result{Outcome: engine.Stopped}
}

// attempt is one run, from the root and back to it. The LP may take so many ticks.
func (a *Searcher) attempt(ctx context.Context, atoms []kernel.Atom, brancher engine.Brancher, relaxing int64, budget engine.Budget) Result {
	w, s := a.w, a.w.Store
	defer s.Backtrack(0)
	s.OpenLevel()
	a.assumed = a.assumed[:0]
	if w.Relaxation != nil {
		w.Relaxation.Rest(true)
	}
	for i, atom := range atoms {
		if s.Excluded(atom) {
			return a.failed([]int{i}, atom.Not())
		}
		if s.Holds(atom) {
			continue
		}
		s.Assume(atom)
		v := s.Canonical(atom).Var
		a.assumed = append(a.assumed, assumed{i, v.AtLeast(s.Low(v))})
	}
	if a.propagationRefutes() || relaxing > 0 && a.relaxationRefutes(ctx, s.Ticks+relaxing) {
		return a.failed(nil, s.ConflictAtoms()...)
	}
	for {
		until := s.Ticks + sliceTicks
		switch outcome := w.Dive(brancher, 1, budget.Until(until)); {
		case outcome == engine.Failed:
			return a.failed(nil, s.ConflictAtoms()...)
		case outcome == engine.Solved:
			solution := w.Accept()
			a.known.add(w.SnapshotOf(solution))
			return Result{Outcome: outcome, Solution: solution}
		case outcome == engine.Stopped || s.Ticks < until || ctx.Err() != nil:
			return Result{Outcome: outcome}
		}
	}
}

// propagationRefutes treats the assumptions as the root that they are to the search.
func (a *Searcher) propagationRefutes() bool {
	s := a.w.Store
	s.Unhurried = true
	outcome := a.w.Propagate()
	s.Unhurried = false
	return outcome == kernel.Conflict
}

// relaxationRefutes solves the LP under the assumptions. That is its only use, as each node below would pay for it.
func (a *Searcher) relaxationRefutes(ctx context.Context, deadline int64) bool {
	w, s := a.w, a.w.Store
	for until := s.Ticks; s.Ticks >= until && until < deadline && ctx.Err() == nil; {
		until = min(s.Ticks+sliceTicks, deadline)
		w.Relaxation.Saturate(until)
	}
	w.Relaxation.Rest(false)
	defer w.Relaxation.Rest(true)
	return w.Propagate() == kernel.Conflict
}

// failed adds to a core the assumptions from which some true atoms follow. The kernel lists those latest first.
func (a *Searcher) failed(core []int, atoms ...kernel.Atom) Result {
	s := a.w.Store
	a.needed = s.Core(a.needed[:0], atoms...)
	if s.LimitUsed() {
		a.w.Board.Fail(engine.ErrRange)
		return Result{Outcome: engine.Stopped}
	}
	rest := a.assumed
	for _, needed := range slices.Backward(a.needed) {
		for rest[0].reached.Var != needed.Var || rest[0].reached.Min < needed.Min {
			rest = rest[1:]
		}
		core = append(core, rest[0].index)
	}
	slices.Sort(core)
	return Result{Outcome: engine.Failed, Core: slices.Compact(core)}
}

// preference decides those of its atoms that are open.
type preference struct {
	store *kernel.Store
	atoms []kernel.Atom
	first kernel.Cell
}

func (p *preference) Next() (kernel.Atom, bool) {
	s := p.store
	i := s.Load(p.first)
	for i < int64(len(p.atoms)) && (s.Holds(p.atoms[i]) || s.Excluded(p.atoms[i])) {
		i++
	}
	s.Save(p.first, i)
	if i == int64(len(p.atoms)) {
		return kernel.Atom{}, false
	}
	return p.atoms[i], true
}
