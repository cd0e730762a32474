package search

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// completeRunEvery is how often relax_and_reconstruct keeps nothing, so that it can still end in a proof.
const completeRunEvery = 8

// modelSearch follows the model's annotations, and fixes what they leave by activity.
// The end of a turn does not change its path.
type modelSearch struct {
	w          *engine.Worker
	brancher   engine.Brancher
	schedule   branch.Schedule
	relaxation *branch.Relaxation

	runs   int64
	diving bool
	budget engine.Budget
}

func modelArm(w *engine.Worker, plan *branch.Plan) *engine.Arm {
	m := &modelSearch{w: w, brancher: append(slices.Clip(plan.Search), plan.Activity()), schedule: plan.Restarts, relaxation: plan.Relaxation}
	switch {
	case m.schedule != nil:
	case m.relaxation != nil:
		m.schedule = branch.Luby(restartScale)
	default:
		m.schedule = func(int64) int64 { return math.MaxInt64 }
	}
	w.FollowsModel = true
	return engine.ArmIn("model", w, m)
}

func (m *modelSearch) Promise() float64 { return 1 }

// Search ends early at the solution of a satisfaction model, and leaves it in the store.
func (m *modelSearch) Search(deadline int64) {
	w := m.w
	for w.Clock() < deadline && !w.Board.Stopped() && (w.Board.Optimizes() || w.Board.Best() == nil) {
		if m.diving {
			m.dive(deadline)
		} else if w.Restart() {
			m.beginRun()
		}
	}
}

func (m *modelSearch) beginRun() {
	conflicts := m.schedule(m.runs)
	if m.relaxation != nil && m.w.Guide != nil && m.runs%completeRunEvery != 0 {
		reconstruct(m.w, m.relaxation, m.brancher, conflicts)
	} else {
		m.diving = true
		m.budget = m.w.Conflicts(conflicts)
	}
	m.runs++
}

func (m *modelSearch) dive(deadline int64) {
	outcome := m.w.Dive(m.brancher, 0, m.budget.Until(deadline))
	if outcome == engine.Solved {
		m.w.Accept()
	}
	m.diving = outcome == engine.Paused && m.w.Store.Conflicts < m.budget.Conflicts
}

// reconstruct is one run of relax_and_reconstruct from the root, in a worker that has a guide.
func reconstruct(w *engine.Worker, r *branch.Relaxation, b engine.Brancher, conflicts int64) {
	s := w.Store
	defer s.Backtrack(0)
	for _, x := range r.Vars {
		if value, known := s.ValueIn(w.Guide, x); known && w.Random.Float64() < r.Keep {
			w.Keep(x, value)
		}
	}
	w.Descend(b, conflicts, false)
}
