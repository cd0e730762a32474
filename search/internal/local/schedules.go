package local

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/timing"
)

const (
	leastEvents = 2
	// completionConflicts is the effort to find the variables that the sequencing leaves out.
	completionConflicts = 50
	// The search gets searchesPerOffer times what handing in its last schedule took, before it hands in the next.
	searchesPerOffer = 8
	// maxRefusals is how many more schedules the store may refuse than it accepts.
	maxRefusals = 3
	// staleRecency is that of a gain in the first sixth of the run. An arm with no later one is left to the others.
	staleRecency = 1.0 / (6 * 6 * 6)
)

var scheduleTerms = engine.Terms{
	Needs: engine.AnIncumbent, HeadStart: engine.Span{Ticks: 1 << 22, Loads: 4}, Least: 0.02, Most: 4, OnTrial: 1, Trial: engine.Span{Ticks: 1 << 20, Loads: 4},
}

// schedules is the strategy that anneals the order of tasks.
type schedules struct {
	w        *engine.Worker
	q        *sequencing
	brancher engine.Brancher

	adopted *engine.Incumbent
	// best has the times of the annealing's best solution.
	best      timing.Schedule
	nextOffer int64
	refusals  int
	standing
}

// NewSchedules returns the arm for a model with resources.
func NewSchedules(board *engine.Board, seed uint64) *engine.Arm {
	return &engine.Arm{Name: "schedules", Board: board, Role: engine.Explorer, Seed: seed, Terms: scheduleTerms, Start: startSchedules}
}

func startSchedules(w *engine.Worker) engine.Strategy {
	plan := timing.Read(w.Model)
	w.Store.Ticks += w.Board.LoadTicks()
	if len(plan.Events) < leastEvents {
		return nil
	}
	n := newNetwork(structure.Of(plan.Rest), w.Board.Best().Values, false)
	if n == nil {
		return nil
	}
	q := newSequencing(&walk{state: newState(n), random: w.Random}, plan)
	s := &schedules{w: w, q: q, brancher: branch.NewPlan(w, branch.Settings{}).Guided()}
	if !s.restart() {
		return nil
	}
	return s
}

func (s *schedules) restart() bool {
	s.adopted = s.w.Board.Best()
	fits := s.q.restart(s.adopted.Values)
	s.best = append(s.best[:0], s.q.schedule...)
	if !fits {
		s.refusals = maxRefusals + 1
	}
	return fits
}

func (s *schedules) Promise() float64 {
	if s.refusals > maxRefusals {
		return engine.Finished
	}
	if s.wins == 0 || s.w.GainRecency() < staleRecency {
		return 0
	}
	return s.promise(s.w, s.q.annealing)
}

func (s *schedules) Search(deadline int64) {
	w, q := s.w, s.q
	s.rivalry.Begin(w)
	defer s.rivalry.End(w)
	if best := w.Board.Best(); best != s.adopted && best.Cost < q.bestCost && !q.isHot() && !s.restart() {
		return
	}
	for w.Clock() < deadline && !w.Board.Stopped() {
		before := q.bestCost
		q.step()
		if q.bestCost < before {
			copy(s.best, q.schedule)
		}
		w.Store.Ticks += q.Ticks
		q.Ticks = 0
	}
	if q.bestCost < w.Board.Cost() && w.Clock() >= s.nextOffer {
		s.offer()
	}
}

// offer has the store complete the best schedule.
func (s *schedules) offer() {
	w, start := s.w, s.w.Clock()
	if !w.Restart() {
		return
	}
	var atoms []kernel.Atom
	fix := func(v model.Var, value int64) { atoms = append(atoms, w.Var(v).AtLeast(value), w.Var(v).AtMost(value)) }
	for i, e := range s.q.plan.Events {
		fix(e.Var, s.best[i].Time)
	}
	for _, v := range s.q.searched {
		fix(v, s.q.best[v])
	}
	w.Guide = w.SnapshotOf(w.Board.Best())
	w.Store.OpenLevel()
	defer w.Store.Backtrack(0)
	s.refusals++
	if w.ImposeAll(append(atoms, w.Cost.AtMost(s.q.bestCost))) {
		if found, _ := w.Descend(s.brancher, completionConflicts, false); found != nil && found.Cost <= s.q.bestCost {
			s.refusals -= 2
			s.wins++
		}
	}
	s.nextOffer = w.Clock() + searchesPerOffer*(w.Clock()-start)
}
