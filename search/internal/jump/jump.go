// Package jump looks for a first solution by local search: it gives every variable a value, and
// changes one or two at a time so that the weighted violation of the constraints falls.
package jump

import (
	"math"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// gain is the share of the lowest violation that a new one must be under to count.
	gain = 0.8
	// Under a violation of nearly, gains are rare even when a solution is close, so the weight fades slowly.
	nearly = 10
	// repairConflicts is the effort to turn an assignment into a solution.
	repairConflicts = 200
)

var terms = engine.Terms{Needs: engine.NoSolution, HeadStart: engine.Span{Ticks: 1 << 22, Loads: 4}, Least: 0.02, Most: 0.5, OnTrial: 0.5}

type search struct {
	w        *engine.Worker
	brancher engine.Brancher
	walk     *walk // nil once it is given up

	spent    int64
	least    float64 // the lowest violation so far
	lastGain int64   // what was spent when it was reached
}

// New returns the arm, which has weight while a run that has lasted a while has no solution.
func New(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		s := w.Store
		s.Ticks += board.LoadTicks()
		n := newNetwork(w.Model.Model, func(v model.Var) model.Range { return model.Range{Min: s.Min(w.Var(v)), Max: s.Max(w.Var(v))} })
		if n == nil {
			return nil
		}
		a := &search{w: w, brancher: branch.NewPlan(w, settings).Guided(), least: math.Inf(1)}
		a.walk = &walk{state: newState(n, func(v model.Var) int64 { return a.startOf(&n.vars[v]) }), random: w.Random}
		return a
	}
	return &engine.Arm{Name: "local search", Board: board, Role: engine.Explorer, Seed: seed, Terms: terms, Start: start}
}

// Promise fades as the last fall in violation recedes into the arm's past.
func (a *search) Promise() float64 {
	recency := engine.Recency(a.lastGain, a.spent)
	switch {
	case a.walk == nil:
		return engine.Resting
	case a.least <= nearly:
		return math.Cbrt(recency)
	}
	return recency
}

func (a *search) Search(deadline int64) {
	s := a.w.Store
	for s.Ticks < deadline && a.walk != nil && !a.w.Board.Stopped() {
		if len(a.walk.violated) == 0 {
			a.handOver()
			a.walk = nil
			return
		}
		a.walk.step()
		s.Ticks += a.walk.Ticks
		a.spent += a.walk.Ticks
		a.walk.Ticks = 0
		if a.walk.total < gain*a.least {
			a.least, a.lastGain = a.walk.total, a.spent
		}
	}
}

// startOf leaves a Boolean false, as most are in most solutions, and spreads the integers out.
func (a *search) startOf(v *variable) int64 {
	if v.hi-v.lo <= 1 || v.hi-v.lo >= maxValue/2 {
		return 0
	}
	return v.lo + a.w.Random.Int64N(v.hi-v.lo+1)
}

// handOver has the worker fix the searched variables, and hand in the solution that follows.
func (a *search) handOver() {
	w, n := a.w, a.walk.network
	if !w.Restart() {
		return
	}
	w.Store.OpenLevel()
	for _, defined := range [...]bool{false, true} {
		for v, value := range n.Assignment {
			if (n.vars[v].definer != none) == defined {
				w.Keep(w.Var(model.Var(v)), value)
			}
		}
	}
	w.Descend(a.brancher, repairConflicts, false)
}
