package lns

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

// minRefusals is how many values may fail to be kept before a neighbourhood counts as empty.
const minRefusals = 4

// search looks for solutions up to a cost in the confined neighbourhood, and makes the last its
// current one. To differ is to change a freed variable; to descend is to go on from the first solution to ever
// better ones. It reports whether the neighbourhood was searched to the end.
func (a *Arm) search(limit int64, differ, descend bool) (finished bool) {
	w, s := a.w, a.w.Store
	w.Guide = a.current.Snapshot
	defer s.Backtrack(0)
	s.OpenLevel()
	if !imposeAll(w, a.assumed) || !Impose(w, a.order.Atom()) || !Impose(w, w.Cost.AtMost(limit)) || differ && !a.changeOne() {
		return true
	}
	w.Random.Shuffle(len(a.kept), func(i, j int) { a.kept[i], a.kept[j] = a.kept[j], a.kept[i] })
	refusals := minRefusals + len(a.freed)/2
	for _, x := range a.kept {
		if !Keep(w, x, a.valueOf(x)) {
			if refusals--; refusals < 0 {
				return true
			}
		}
	}
	effort := 1 + int64(a.Effort*float64(firstConflicts-1+firstConflicts*a.failures/200))
	brancher := a.branchers[w.Random.IntN(len(a.branchers))]
	if a.focus != nil {
		brancher = branch.Sequence{a.focus, brancher}
	}
	found, finished := Descend(w, brancher, effort, descend)
	if found != nil {
		a.current = found
	}
	return finished
}

// changeOne takes its current value from a freed variable.
func (a *Arm) changeOne() bool {
	w, s := a.w, a.w.Store
	for range len(a.freed) {
		if x := a.freed[w.Random.IntN(len(a.freed))]; !s.Fixed(x) {
			value := a.valueOf(x)
			return !s.Contains(x, value) || Impose(w, s.Differs(x, value))
		}
	}
	return false
}

// Impose assumes an atom in the current level, and reports false if that fails.
func Impose(w *engine.Worker, a kernel.Atom) bool {
	s := w.Store
	if s.Holds(a) || s.Excluded(a) {
		return s.Holds(a)
	}
	s.Assume(a)
	return w.Propagate() != kernel.Conflict
}

// imposeAll is Impose for atoms that a solution satisfies, with one propagation for all.
func imposeAll(w *engine.Worker, atoms []kernel.Atom) bool {
	s := w.Store
	for _, a := range atoms {
		if !s.Holds(a) && !s.Excluded(a) {
			s.Assume(a)
		}
	}
	return w.Propagate() != kernel.Conflict
}

// Keep assumes in a new level that x has a value, unless that is ruled out already: what stands
// in the way of a better solution is thus freed. If the level fails it is undone, and Keep reports false.
func Keep(w *engine.Worker, x kernel.Int, value int64) bool {
	s := w.Store
	if s.Fixed(x) || !s.Contains(x, value) {
		return true
	}
	level := s.Level()
	s.OpenLevel()
	if Impose(w, x.AtLeast(value)) && Impose(w, x.AtMost(value)) {
		return true
	}
	s.Backtrack(level)
	return false
}

// Complete hands in the solution with these values of the model's variables, which another board has found.
func Complete(w *engine.Worker, values flatzinc.Assignment) {
	if !w.Restart() {
		return
	}
	var atoms []kernel.Atom
	for v, view := range w.Model.Views {
		if int(view.Root) == v {
			atoms = append(atoms, w.RootOf(v).AtLeast(values[v]), w.RootOf(v).AtMost(values[v]))
		}
	}
	defer w.Store.Backtrack(0)
	if w.Store.OpenLevel(); imposeAll(w, atoms) {
		Descend(w, branch.Sequence{}, firstConflicts, false)
	}
}

// Descend searches under the open levels for so many conflicts, and hands in what it finds. It
// returns the last solution, if any, and whether nothing is left. Unless better is set it stops
// at the first. It forgets what it has learned and returns to the root.
func Descend(w *engine.Worker, b engine.Brancher, conflicts int64, better bool) (found *engine.Incumbent, finished bool) {
	s := w.Store
	s.BeginScope()
	defer s.EndScope()
	floor, budget := s.Level(), w.Conflicts(conflicts)
	var leap engine.Leap
	for last := s.Max(w.Cost) + 1; ; last = found.Cost {
		outcome := w.Dive(b, floor, budget)
		if outcome != engine.Solved {
			return found, outcome == engine.Failed
		}
		found = w.Accept()
		w.Guide = found.Snapshot
		s.Backtrack(floor)
		if !better || !Impose(w, w.Cost.AtMost(found.Cost-1)) {
			return found, true
		}
		leap.Gained(last, found.Cost)
		leap.Take(w)
		budget.Conflicts--
	}
}
