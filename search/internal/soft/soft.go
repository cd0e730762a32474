// Package soft is the arm of free search for costs from tables: branch and bound, with costs moved
// between the tables at each node. Its nogoods are long, so the other arms go without that bound.
package soft

import (
	"github.com/seapearl/seapearl-go/propagators/costs"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	firstRestart  = 100
	restartGrowth = 2
	// headStart is how many times as long as tabulating takes the other arms have to themselves.
	headStart = 2
	// leadingWeight is that on trial where the model is little else than its functions.
	leadingWeight = 3
	// decodeConflicts is the effort to complete a decoded assignment.
	decodeConflicts = 10
	// treeWorth is the promise of a search that has refuted all of its tree.
	treeWorth = 2
)

var terms = engine.Terms{Needs: engine.AnObjective, Least: 0.02, Most: 6, OnTrial: 0.3, Trial: engine.Span{Ticks: 1 << 19, Loads: 3}}

type search struct {
	w     *engine.Worker
	bound *costs.Bound
	// rest decides what the bound leaves open.
	brancher, rest engine.Brancher
	restarts       int64
	budget         engine.Budget
}

// New returns the arm, which has no weight unless the cost adds up functions of several variables.
func New(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	arm := &engine.Arm{Name: "soft", Board: board, Seed: seed}
	outline := costs.Find(board.Model)
	if outline == nil {
		return arm
	}
	arm.Terms = terms
	arm.Terms.HeadStart.Ticks = headStart * outline.Effort()
	if outline.IsMostOfModel() {
		arm.Terms.OnTrial = leadingWeight
		arm.Terms.Leads = true
	}
	arm.Start = func(w *engine.Worker) engine.Strategy {
		bound := w.BoundCosts(outline)
		rest := branch.NewPlan(w, settings).Guided()
		return &search{w: w, bound: bound, brancher: branch.Sequence{bound, rest}, rest: rest}
	}
	return arm
}

func (a *search) Search(deadline int64) {
	w := a.w
	for w.Busy(deadline) {
		if w.Store.Conflicts >= a.budget.Conflicts {
			if !w.Restart() || a.restarts == 0 && !a.decode() {
				return
			}
			a.budget = w.Conflicts(branch.Geometric(restartGrowth, firstRestart)(a.restarts))
			a.restarts++
			a.bound.Restart()
		}
		switch w.Dive(a.brancher, 0, a.budget.Until(deadline)) {
		case engine.Stopped:
			return
		case engine.Solved:
			w.Accept()
			a.budget.Conflicts = 0
			a.restarts = 0
		}
	}
}

// decode tries the values that the root's costs point to, all at once: a dive through a large network is slow.
// It reports false when the run is over.
func (a *search) decode() bool {
	w := a.w
	w.Store.OpenLevel()
	if w.ImposeAll(a.bound.Decode()) {
		w.Descend(a.rest, decodeConflicts, false)
	}
	return w.Restart()
}

// Promise rises with the bound's share of the conflicts, and with the share of the gap that moving
// costs closes at the root, or else that of the tree which is refuted.
func (a *search) Promise() float64 {
	board := a.w.Board
	if board.Cost() == engine.NoCost {
		return 0
	}
	unmoved, moved := a.bound.AtRoot()
	closed := min(max(float64(moved-unmoved)/max(float64(board.Cost())-float64(unmoved), 1), 0), 1)
	pruned := float64(a.bound.Conflicts+1) / float64(a.w.Store.Conflicts+1)
	return pruned * max(closed*closed*pruned, treeWorth*a.bound.Refuted())
}
