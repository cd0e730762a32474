// Package relaxed is the arm of free search that keeps the linear relaxation solved at each
// node, and steers by its solution.
package relaxed

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

const (
	restartScale = 50
	// Cutting stops after so many rounds in a row that each close less than leastGain of the gap.
	patience  = 4
	leastGain = 0.005
	// firstRootTicks is how long cutting may put off the first dive.
	firstRootTicks = 1 << 25
)

type arm struct {
	board    *engine.Board
	seed     uint64
	settings branch.Settings

	w          *engine.Worker
	relaxation *lp.Relaxation
	off        bool
	brancher   engine.Brancher
	restarts   int64
	diving     bool
	budget     engine.Budget

	root
	yield
}

// root is the state of the rounds at the root.
type root struct {
	bound                float64 // the LP's cost
	stalled              int     // rounds of cuts in a row that gained little
	rootTicks, diveTicks int64
}

// New returns the arm. It has no weight on a model that it cannot relax.
func New(board *engine.Board, seed uint64, settings branch.Settings) engine.Arm {
	return &arm{board: board, seed: seed, settings: settings}
}

func (a *arm) Turn(ticks int64) int64 {
	var start int64
	if a.w != nil {
		start = a.w.Store.Ticks
	} else {
		a.prepare()
	}
	w, s := a.w, a.w.Store
	if a.off {
		return s.Ticks - start
	}
	before := a.mark()
	for deadline := s.Ticks + ticks; s.Ticks < deadline && !a.board.Stopped(); {
		if a.diving {
			a.dive(deadline)
		} else if w.Restart() {
			a.tighten(deadline)
		}
	}
	a.measure(before, s.Ticks-start)
	w.Publish()
	return s.Ticks - start
}

func (a *arm) prepare() {
	w := engine.NewWorkerAs(a.board, engine.Prover, a.seed, lp.Record)
	if a.w, a.off = w, true; a.board.Stopped() {
		return
	}
	// The rows are read before the first restart, which brings in the nogoods of other workers.
	if w.Propagate() == kernel.Conflict {
		w.Exhausted()
	}
	if a.board.Stopped() {
		return
	}
	a.trivial = float64(w.Store.Min(w.Cost))
	a.relaxation = lp.New(w.Binder, w.Cost)
	if a.relaxation == nil {
		return
	}
	a.off, a.bound = false, a.trivial
	a.brancher = rounding{w.Store, a.relaxation, branch.NewPlan(w, a.settings).Guided()}
}

// tighten is one round at the root. It starts a dive once rounds no longer pay.
func (a *arm) tighten(deadline int64) {
	s, r := a.w.Store, a.relaxation
	start := s.Ticks
	// After the first dive, cuts get a tenth of the time.
	cuts := a.restarts == 0 && a.stalled < patience || a.restarts > 0 && 10*a.rootTicks < a.diveTicks
	progress := r.Tighten(max(deadline-start, 1<<12), cuts)
	a.rootTicks += s.Ticks - start
	if progress != lp.Unsolved {
		if gap := math.Min(float64(s.Max(a.w.Cost))+1-a.bound, math.Abs(a.bound)+1); r.Objective()-a.bound > leastGain*gap {
			a.stalled = 0
		} else {
			a.stalled++
		}
	}
	a.bound = max(a.bound, r.Objective())
	overdue := a.rootTicks > a.diveTicks && (a.restarts > 0 || progress == lp.Cut && a.rootTicks > firstRootTicks)
	if (progress == lp.Settled || overdue) && a.w.Restart() {
		if a.restarts == 0 {
			a.rootTicks = 0
		}
		a.diving, a.budget = true, a.w.Conflicts(branch.Luby(restartScale)(a.restarts))
		a.restarts++
	}
}

func (a *arm) dive(deadline int64) {
	w, s := a.w, a.w.Store
	start := s.Ticks
	outcome := w.Dive(a.brancher, 0, a.budget.Until(deadline))
	if outcome == engine.Solved {
		w.Accept()
	}
	a.diving = outcome == engine.Paused && s.Conflicts < a.budget.Conflicts
	a.diveTicks += s.Ticks - start
}
