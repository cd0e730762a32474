// Package jump looks for a first solution by local search: it gives every variable a value, and
// changes one or two at a time so that the weighted violation of the constraints falls.
package jump

import (
	"math"

	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
	"github.com/seapearl/seapearl-go/search/lns"
)

const (
	// The other arms have a head start of so many ticks, and of so many loads of the model.
	headStartTicks, headStartLoads = 1 << 22, 4

	leastWeight, mostWeight = 0.02, 0.5
	// gain is the share of the lowest violation that a new one must be under to count.
	gain = 0.8
	// Under a violation of nearly, gains are rare even when a solution is close, so the weight fades slowly.
	nearly = 10
	// repairConflicts is the effort to turn an assignment into a solution.
	repairConflicts = 200
)

// Arm is the search.
type Arm struct {
	board    *engine.Board
	seed     uint64
	settings branch.Settings

	w        *engine.Worker
	brancher engine.Brancher
	walk     *walk // nil if there is none yet, or it is given up

	spent    int64
	least    float64 // the lowest violation so far
	lastGain int64   // what was spent when it was reached
}

// New returns the arm, which has weight while a run that has lasted a while has no solution.
func New(board *engine.Board, seed uint64, settings branch.Settings) *Arm {
	return &Arm{board: board, seed: seed, settings: settings, least: math.Inf(1)}
}

// Weight fades as the last fall in violation recedes into the arm's past.
func (a *Arm) Weight() float64 {
	switch b := a.board; {
	case b.Best() != nil:
		a.walk = nil
		return 0
	case b.Elapsed() < headStartTicks+headStartLoads*b.LoadTicks() || a.w != nil && a.walk == nil:
		return 0
	}
	recency := float64(a.lastGain+1) / float64(a.spent+1)
	if a.least > nearly {
		recency *= recency * recency
	}
	return max(leastWeight, mostWeight*recency)
}

// Turn implements engine.Arm.
func (a *Arm) Turn(ticks int64) int64 {
	var start int64
	if a.w != nil {
		start = a.w.Store.Ticks
	} else {
		a.prepare()
	}
	s := a.w.Store
	for deadline := s.Ticks + ticks; s.Ticks < deadline && a.walk != nil && !a.board.Stopped(); {
		if len(a.walk.violated) == 0 {
			a.handOver()
			a.walk = nil
			break
		}
		a.walk.step()
		s.Ticks, a.spent, a.walk.ticks = s.Ticks+a.walk.ticks, a.spent+a.walk.ticks, 0
		if a.walk.total < gain*a.least {
			a.least, a.lastGain = a.walk.total, a.spent
		}
	}
	a.w.Publish()
	return s.Ticks - start
}

func (a *Arm) prepare() {
	w := engine.NewWorkerAs(a.board, engine.Explorer, a.seed)
	if a.w = w; !w.Restart() {
		return
	}
	a.brancher = branch.NewPlan(w, a.settings).Guided()
	w.Store.Ticks += a.board.LoadTicks()
	if n := newNetwork(w); n != nil {
		a.walk = &walk{state: newState(n, func(root int32) int64 { return a.startOf(&n.vars[root]) }), random: w.Random}
	}
}

// startOf leaves a Boolean false, as most are in most solutions, and spreads the integers out.
func (a *Arm) startOf(v *variable) int64 {
	if v.hi-v.lo <= 1 || v.hi-v.lo >= maxValue/2 {
		return 0
	}
	return v.lo + a.w.Random.Int64N(v.hi-v.lo+1)
}

// handOver has the worker fix the searched variables, and hand in the solution that follows.
func (a *Arm) handOver() {
	w, n := a.w, a.walk.network
	if !w.Restart() {
		return
	}
	w.Store.OpenLevel()
	for _, defined := range [...]bool{false, true} {
		for v, view := range w.Model.Views {
			if int(view.Root) == v && (n.vars[v].definer != none) == defined {
				lns.Keep(w, w.RootOf(v), n.values[v])
			}
		}
	}
	lns.Descend(w, a.brancher, repairConflicts, false)
}
