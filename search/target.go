package search

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

var targetTerms = engine.Terms{Needs: engine.NoSolution, HeadStart: engine.Span{Ticks: 1 << 24, Loads: 12}, Least: 1, Most: 1}

const (
	targetRestartScale = 100
	// The record lapses after rephaseConflicts, then after twice as many, and so on. One time in forgetEvery the target goes too.
	rephaseConflicts, forgetEvery = 500, 3
)

// targetSearch looks for a first solution. It steers towards the fullest assignment that has had no
// conflict (target phases: Biere and Fleury, 2020).
type targetSearch struct {
	w        *engine.Worker
	brancher engine.Brancher
	budget   engine.Budget

	// reached counts the events before the last decision, and record the most at a conflict.
	reached, record    int
	restarts, rephases int64
	nextRephase        int64
}

func targetArm(board *engine.Board, seed uint64) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		t := &targetSearch{w: w, brancher: branch.NewPlan(w, branch.Settings{}).Guided()}
		w.OnConflict = t.remember
		return t
	}
	return &engine.Arm{Name: "target", Board: board, Seed: seed, Terms: targetTerms, Start: start}
}

func (t *targetSearch) Promise() float64 {
	if t.w.Board.Best() != nil {
		return engine.Finished
	}
	return 1
}

// Next implements engine.Brancher.
func (t *targetSearch) Next() (kernel.Atom, bool) {
	t.reached = t.w.Store.Events()
	return t.brancher.Next()
}

// remember moves the target into the present bounds, if the search has come further than before.
func (t *targetSearch) remember() {
	w, s := t.w, t.w.Store
	if t.reached <= t.record || w.Board.Best() != nil {
		return
	}
	t.record = t.reached
	target := s.Snapshot(nil)
	for _, v := range s.Primaries() {
		value, guided := s.ValueIn(w.Guide, v.Int())
		if !guided {
			value = s.LastValue(v)
		}
		target[v.Index()] = min(max(value, s.Min(v.Int())), s.Max(v.Int()))
	}
	s.Ticks += int64(len(target))
	w.Guide = target
}

func (t *targetSearch) Search(deadline int64) {
	w := t.w
	for w.Busy(deadline) && w.Board.Best() == nil && !w.Board.Stopped() {
		if w.Store.Conflicts >= t.budget.Conflicts && !t.restart() {
			return
		}
		if w.Dive(t, 0, t.budget.Until(deadline)) == engine.Solved {
			w.Accept()
		}
	}
}

func (t *targetSearch) restart() bool {
	w := t.w
	if w.Store.Conflicts >= t.nextRephase {
		t.rephases++
		t.nextRephase = w.Store.Conflicts + rephaseConflicts*t.rephases
		t.record = 0
		if t.rephases%forgetEvery == 0 {
			w.Guide = nil
		}
	}
	t.budget = w.Conflicts(branch.Luby(targetRestartScale)(t.restarts))
	t.restarts++
	return w.Restart()
}
