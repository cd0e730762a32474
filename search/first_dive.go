package search

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

var firstDiveTerms = engine.Terms{Needs: engine.AnIncumbent, HeadStart: engine.Span{Ticks: 1 << 23, Loads: 8}, Most: 4, OnTrial: 4, Leads: true}

const (
	// A run creeps if its second half has brought so many gains, which add up to this share of the cost.
	creepGains, creepFall = 4, 0.01
	// Any other run of calmAfter ticks gives the dive calmShare of its weight: the others may be stuck far behind it.
	calmShare, calmAfter = 0.1, 1 << 25
	// firstDivePatience is how long a first dive keeps its full promise. Beyond it that falls with the cube.
	firstDivePatience = 1 << 26
	// So it does beyond greedyConflicts: the dive is then a search, which the main one does better.
	greedyConflicts = 1000
)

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
	arm := &engine.Arm{Name: "first dive", Board: board, Role: engine.Explorer, Seed: seed, Terms: firstDiveTerms, Start: start}
	return arm.Boost(func() float64 {
		if board.LateGains() >= creepGains && board.LateFall() >= creepFall {
			return 1
		}
		return calmShare * float64(arith.Bit(board.Elapsed() >= calmAfter))
	})
}

func (d *firstDive) Promise() float64 {
	if d.ended {
		return engine.Finished
	}
	return min(engine.Recency(firstDivePatience, d.w.Clock()), engine.Recency(greedyConflicts, d.w.Store.Conflicts))
}

func (d *firstDive) Search(deadline int64) {
	if !d.ended && d.w.Dive(d.brancher, 0, engine.Unlimited.Until(deadline)) == engine.Solved {
		d.w.Accept()
		d.ended = true
	}
}
