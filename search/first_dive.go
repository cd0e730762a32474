package search

import (
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

var firstDiveTerms = engine.Terms{Needs: engine.AnIncumbent, HeadStart: engine.Span{Ticks: 1 << 22, Loads: 8}, Least: 0.02, Most: 6, OnTrial: 1}

// firstDivePatience is how long a first dive keeps its full promise. Beyond it that falls with the cube.
const firstDivePatience = 1 << 26

// firstDive is the model's search as it would run alone, up to its first solution. A long greedy
// dive can end far ahead of arms that creep down from a poor solution, and restarts never let it end.
type firstDive struct {
	w        *engine.Worker
	brancher engine.Brancher
	ended    bool
}

func firstDiveArm(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		plan := branch.NewPlan(w, settings)
		return &firstDive{w: w, brancher: append(plan.Search, plan.Activity())}
	}
	return &engine.Arm{Name: "first dive", Board: board, Role: engine.Explorer, Seed: seed, Terms: firstDiveTerms, Start: start}
}

// Promise lasts while the others still gain, which shows that their solution is not a good one yet.
func (d *firstDive) Promise() float64 {
	if d.ended {
		return engine.Finished
	}
	board := d.w.Board
	creeping := engine.Recency(board.LastGain(), board.Elapsed())
	return creeping * min(engine.Recency(firstDivePatience, d.w.Clock()), 1)
}

func (d *firstDive) Search(deadline int64) {
	if !d.ended && d.w.Dive(d.brancher, 0, engine.Unlimited.Until(deadline)) == engine.Solved {
		d.w.Accept()
		d.ended = true
	}
}
