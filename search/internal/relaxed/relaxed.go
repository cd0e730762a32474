// Package relaxed is the arm of free search that keeps the linear relaxation solved at each
// node, and steers by its solution.
package relaxed

import (
	"math"

	"github.com/seapearl/seapearl-go/propagators/lp"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	restartScale = 50
	// Cuts get as much time as dives until patience rounds close less than leastGain of the gap.
	patience  = 4
	leastGain = 0.005
	// firstCutTicks is how long cutting may put off the first dive.
	firstCutTicks = 1 << 20
)

type arm struct {
	follower bool

	w          *engine.Worker
	relaxation *lp.Relaxation
	own, told  engine.Brancher // its own search, and the model's
	restarts   int64
	diving     bool
	budget     engine.Budget

	root
	yield
}

// root is the state of the rounds at the root.
type root struct {
	bound    float64 // the LP's cost
	cutBound float64 // what that was at the last gain from cuts
	stalled  int     // rounds of cuts since then
	cutting  bool    // the model's own rows have once been satisfied
	// rootTicks counts from the last dive, the others from the start.
	rootTicks, cutTicks, diveTicks int64
}

// New returns the arm. It has no weight on a model that it cannot relax.
func New(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	return newArm(board, seed, settings, false)
}

// NewFollower returns the arm for a board that withholds solutions. While there is nothing to
// refute it follows the model's search, with the LP as one more propagator.
func NewFollower(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	return newArm(board, seed, settings, true)
}

func newArm(board *engine.Board, seed uint64, settings branch.Settings, follower bool) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		if w.Relaxation == nil {
			return nil
		}
		a := &arm{follower: follower, w: w, relaxation: w.Relaxation}
		a.trivial = w.Relaxation.TrivialBound
		a.bound = a.trivial
		a.cutBound = a.trivial
		plan := branch.NewPlan(w, settings)
		a.own = rounding{w.Store, a.relaxation, plan.Guided()}
		a.told = branch.Sequence{plan.Search, rounding{w.Store, a.relaxation, plan.Activity()}}
		return a
	}
	return &engine.Arm{Name: "LP", Board: board, Role: engine.Relaxer, Seed: seed, Terms: termsOn(board), Start: start}
}

func (a *arm) Search(deadline int64) {
	w := a.w
	defer a.measure(a.mark())
	for !w.Board.Stopped() {
		if follows := a.follower && w.Board.Irrefutable(); follows != w.FollowsModel {
			w.FollowsModel = follows
			a.diving = false
		}
		switch {
		case !w.Busy(deadline):
			return
		case a.diving:
			a.dive(deadline)
		case w.Restart():
			a.tighten(deadline)
		}
	}
}

// tighten is one round at the root. It starts a dive when there is nothing to add, or when
// the root has had more time since the last dive than all dives together.
func (a *arm) tighten(deadline int64) {
	s, r := a.w.Store, a.relaxation
	start, allowance := s.Ticks, a.diveTicks
	if a.stalled >= patience {
		allowance /= 10
	}
	cuts := a.cutTicks < firstCutTicks && a.stalled < patience || a.cutTicks < allowance
	progress := r.Tighten(max(deadline-start, 1<<12), cuts)
	a.rootTicks += s.Ticks - start
	if cuts && a.cutting {
		a.cutTicks += s.Ticks - start
	}
	if progress != lp.Unsolved && cuts {
		a.cutting = true
		a.stalled++
		if gap := min(float64(s.Max(a.w.Cost))+1-a.cutBound, math.Abs(a.cutBound)+1); r.Objective()-a.cutBound > leastGain*gap {
			a.stalled, a.cutBound = 0, r.Objective()
			r.KeepCuts()
		}
	}
	a.bound = max(a.bound, r.Objective())
	if progress == lp.Settled && a.stalled > 0 {
		r.DropCuts()
	}
	if (progress == lp.Settled || a.restarts > 0 && a.rootTicks > a.diveTicks+firstCutTicks) && a.w.Restart() {
		a.diving = true
		a.budget = a.w.Conflicts(branch.Luby(restartScale)(a.restarts))
		a.rootTicks = 0
		a.restarts++
	}
}

func (a *arm) dive(deadline int64) {
	w, s := a.w, a.w.Store
	start := s.Ticks
	brancher := a.own
	if w.FollowsModel {
		brancher = a.told
	}
	outcome := w.Dive(brancher, 0, a.budget.Until(deadline))
	if outcome == engine.Solved {
		w.Accept()
	}
	a.diving = outcome == engine.Paused && s.Conflicts < a.budget.Conflicts
	a.diveTicks += s.Ticks - start
}
