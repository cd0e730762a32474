package cores

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// attempt searches under assumptions, from the root and back to it. If they fail it returns
// those that do so together. A solution is handed in.
func (a *search) attempt(assumptions []assumption, budget engine.Budget) (engine.Outcome, []assumption) {
	w, s := a.w, a.w.Store
	if w.Propagate() == kernel.Conflict {
		w.Exhausted()
		return engine.Stopped, nil
	}
	defer s.Backtrack(0)
	s.OpenLevel()
	a.assumed = a.assumed[:0]
	for _, c := range assumptions {
		if s.Excluded(c.atom) {
			a.atoms = s.Core(a.atoms[:0], c.atom.Not())
			return engine.Failed, append(a.blamed(), c)
		}
		if !s.Holds(c.atom) {
			s.Assume(c.atom)
			v := s.Canonical(c.atom).Var
			c.reached = v.AtLeast(s.Low(v))
			a.assumed = append(a.assumed, c)
			if w.Propagate() == kernel.Conflict {
				return a.failed()
			}
		}
	}
	outcome := w.Dive(a.brancher, 1, budget)
	switch outcome {
	case engine.Failed:
		return a.failed()
	case engine.Solved:
		w.Accept()
	case engine.Paused, engine.Stopped:
	}
	return outcome, nil
}

func (a *search) failed() (engine.Outcome, []assumption) {
	s := a.w.Store
	a.atoms = s.Core(a.atoms[:0], s.ConflictAtoms()...)
	if len(a.atoms) == 0 {
		a.w.Exhausted()
		return engine.Stopped, nil
	}
	return engine.Failed, a.blamed()
}

// blamed returns the assumptions behind the kernel's core, which lists them latest first, each
// weakened to what the core needs of it.
func (a *search) blamed() []assumption {
	core := make([]assumption, 0, len(a.atoms)+1)
	next := 0
	for _, needed := range slices.Backward(a.atoms) {
		for reached := a.assumed[next].reached; reached.Var != needed.Var || reached.Min < needed.Min; reached = a.assumed[next].reached {
			next++
		}
		c := a.assumed[next]
		if c.atom.Var == needed.Var {
			c.atom.Min = min(c.atom.Min, needed.Min)
		}
		core = append(core, c)
	}
	return core
}

// minimize drops what it cheaply can from a core.
func (a *search) minimize(core []assumption) []assumption {
	for len(core) > 1 {
		slices.Reverse(core)
		outcome, smaller := a.attempt(core, a.polishing(0))
		if outcome != engine.Failed || len(smaller) == len(core) {
			break
		}
		core = smaller
	}
	if len(core) > maxMinimized {
		return core
	}
	for _, c := range slices.Clone(core) {
		rest := slices.DeleteFunc(slices.Clone(core), func(other assumption) bool { return other.term == c.term })
		if len(rest) == len(core) || len(rest) == 0 || a.w.Store.Ticks > a.polishUntil {
			continue
		}
		if outcome, smaller := a.attempt(rest, a.polishing(minimizeConflicts)); outcome == engine.Failed {
			core = smaller
		}
	}
	return core
}
