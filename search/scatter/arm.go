package scatter

import (
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
	"github.com/seapearl/seapearl-go/search/lns"
)

const (
	// A model with fewer decision variables is left to complete search.
	fewestVariables = 8
	// An improvement ends after a neighbourhood without gain for every two variables, within these limits.
	leastPatience, mostPatience = 20, 50
	// After so many fruitless trials in a row the arm rests, for as long as the run has lasted.
	maxRejections = 24
	// A reserve starts when the best solution has stood for half of the run, and for so many ticks.
	stallTicks = 1 << 29

	leastWeight, mostWeight = 0.1, 3
)

// arm carries out trials on one thread.
type arm struct {
	search   *Search
	seed     uint64
	improver *lns.Arm

	w        *engine.Worker
	grammar  *grammar // nil if the model is too small
	brancher engine.Brancher
	patience int // of the trial under way, or 0

	// These are readings of the board's clock.
	lastGain, restUntil int64
}

// Arm returns an arm that starts with the first solution.
func (s *Search) Arm(seed uint64) engine.Arm { return s.newArm(seed) }

func (s *Search) newArm(seed uint64) *arm {
	return &arm{search: s, seed: seed, improver: lns.New(s.board, seed, s.settings)}
}

// Weight fades as the arm's last gain recedes into the run's past.
func (a *arm) Weight() float64 {
	board := a.search.board
	switch {
	case !board.Optimizes() || board.Best() == nil || a.w != nil && a.grammar == nil || board.Elapsed() < a.restUntil:
		return 0
	case a.w == nil:
		return 1
	}
	recency := float64(a.lastGain) / float64(board.Elapsed()+1)
	return max(leastWeight, mostWeight*recency*recency*recency)
}

func (a *arm) Turn(ticks int64) int64 {
	board := a.search.board
	var start int64
	if a.w != nil {
		start = a.w.Store.Ticks
	} else {
		a.prepare()
		a.lastGain = board.Elapsed() * 3 / 4
	}
	s := a.w.Store
	for deadline := s.Ticks + ticks; s.Ticks < deadline && a.Weight() > 0 && a.w.Restart(); {
		before := board.Best()
		if a.patience == 0 {
			a.begin(a.search.nextTrial(a.grammar, a.w.Random))
		}
		solution, stalled := a.improver.Improve(deadline, a.patience)
		if solution != before && solution == board.Best() {
			a.lastGain = board.Elapsed()
		}
		if stalled {
			a.patience = 0
			if rejections := a.search.finish(a.grammar.read(solution)); rejections > 0 && rejections%maxRejections == 0 {
				a.restUntil = 2 * board.Elapsed()
			}
		}
	}
	a.w.Publish()
	return s.Ticks - start
}

func (a *arm) prepare() {
	w, searchable := a.improver.Worker()
	if a.w = w; !searchable || !w.Restart() {
		return
	}
	plan := branch.NewPlan(w, a.search.settings)
	if g := newGrammar(w, plan); len(g.vars) >= fewestVariables {
		a.grammar, a.brancher = g, plan.Guided()
	}
}

func (a *arm) begin(t trial) {
	start := t.base.Incumbent
	if t.donor != nil || t.shake > 0 {
		start = a.combine(t)
	}
	a.improver.Adopt(start)
	a.patience = t.effort * min(max(len(a.grammar.vars)/2, leastPatience), mostPatience)
}

// reserve is an arm that costs nothing until the others have stalled.
type reserve struct {
	*arm
	best  *engine.Incumbent
	since int64
}

// Reserve returns an arm for free search.
func (s *Search) Reserve(seed uint64) engine.Arm { return &reserve{arm: s.newArm(seed)} }

func (r *reserve) Weight() float64 {
	board := r.search.board
	if best := board.Best(); best != r.best {
		r.best, r.since = best, board.Elapsed()
	}
	if r.w == nil && board.Elapsed()-r.since < max(stallTicks, r.since) {
		return 0
	}
	return r.arm.Weight()
}
