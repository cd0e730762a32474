package engine

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

// completionConflicts is the effort to find the store's own variables, given the model's.
const completionConflicts = 50

// Impose assumes an atom in the current level, and reports false if that fails.
func (w *Worker) Impose(a kernel.Atom) bool {
	s := w.Store
	if s.Holds(a) || s.Excluded(a) {
		return s.Holds(a)
	}
	s.Assume(a)
	return w.Propagate() != kernel.Conflict
}

// ImposeAll is Impose for atoms that a solution satisfies, with one propagation for all.
func (w *Worker) ImposeAll(atoms []kernel.Atom) bool {
	for _, a := range atoms {
		w.assume(a)
	}
	return w.Propagate() != kernel.Conflict
}

// assume passes over an atom that is decided.
func (w *Worker) assume(a kernel.Atom) {
	if s := w.Store; !s.Holds(a) && !s.Excluded(a) {
		s.Assume(a)
	}
}

// Keep assumes in a new level that x has a value, unless that is ruled out already: what stands
// in the way of a better solution is thus freed. If the level fails it is undone, and Keep reports false.
func (w *Worker) Keep(x kernel.Int, value int64) bool {
	return w.KeepAll([]kernel.Int{x}, func(kernel.Int) int64 { return value })
}

// KeepAll is Keep for several variables in one level, with one propagation for all.
func (w *Worker) KeepAll(xs []kernel.Int, valueOf func(kernel.Int) int64) bool {
	s, level := w.Store, w.Store.Level()
	for _, x := range xs {
		if s.Fixed(x) || !s.Contains(x, valueOf(x)) {
			continue
		}
		if s.Level() == level {
			if w.overgrown() {
				return false
			}
			s.OpenLevel()
		}
		w.assume(x.AtLeast(valueOf(x)))
		w.assume(x.AtMost(valueOf(x)))
	}
	if s.Level() > level && w.Propagate() == kernel.Conflict {
		s.Backtrack(level)
		return false
	}
	return true
}

// Complete hands in a solution that was found outside the store, and returns it, or nil if that fails.
func (w *Worker) Complete(values model.Assignment) *Incumbent {
	if !w.Restart() {
		return nil
	}
	atoms := make([]kernel.Atom, 0, 2*len(values))
	for v, value := range values {
		x := w.Var(model.Var(v))
		atoms = append(atoms, x.AtLeast(value), x.AtMost(value))
	}
	w.Store.OpenLevel()
	defer w.Store.Backtrack(0)
	if !w.ImposeAll(atoms) {
		return nil
	}
	found, _ := w.Descend(steering{}, completionConflicts, false)
	return found
}

// steering leaves every decision to Worker.Steer.
type steering struct{}

func (steering) Next() (kernel.Atom, bool) { return kernel.Atom{}, false }

// Descend searches under the open levels for so many conflicts, and hands in what it finds. It
// returns the last solution, if any, and whether nothing is left. Unless better is set it stops
// at the first. It forgets what it has learned and returns to the root.
func (w *Worker) Descend(b Brancher, conflicts int64, better bool) (found *Incumbent, finished bool) {
	s := w.Store
	s.BeginScope()
	defer s.EndScope()
	floor, budget := s.Level(), w.Conflicts(conflicts)
	var leap Leap
	for last := s.Max(w.Cost) + 1; ; last = found.Cost {
		outcome := w.Dive(b, floor, budget)
		if outcome != Solved {
			return found, outcome == Failed
		}
		found = w.Accept()
		w.Guide = found.snapshot
		s.Backtrack(floor)
		if !better || !w.Impose(w.Cost.AtMost(found.Cost-1)) {
			return found, true
		}
		leap.Gained(last, found.Cost)
		leap.Take(w)
		budget.Conflicts--
	}
}
