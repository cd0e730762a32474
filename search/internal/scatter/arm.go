package scatter

import (
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/lns"
)

const (
	// A model with fewer decision variables is left to complete search.
	fewestVariables = 8
	// An improvement ends after a neighbourhood without gain for every two variables, within these limits.
	leastPatience, mostPatience = 20, 50
	// After so many fruitless trials in a row the arm rests, for as long as the run has lasted.
	maxRejections = 24
)

// arm carries out trials on one thread.
type arm struct {
	search   *Search
	improver *lns.Improver

	w        *engine.Worker
	grammar  *grammar
	brancher engine.Brancher
	patience int // of the trial under way, or 0

	restUntil int64 // on the board's clock
}

// Arm returns an arm that starts with the first solution.
func (s *Search) Arm(seed uint64) *engine.Arm {
	terms := engine.Fixed(1)
	terms.Needs = engine.AnIncumbent
	return &engine.Arm{Name: "scatter", Board: s.board, Role: engine.Explorer, Seed: seed, Terms: terms, Start: s.start}
}

func (s *Search) start(w *engine.Worker) engine.Strategy {
	plan := branch.NewPlan(w, s.settings)
	a := &arm{search: s, w: w, improver: lns.NewImprover(w, plan, lns.DefaultStyle), grammar: newGrammar(w), brancher: plan.Guided()}
	if a.improver == nil || len(a.grammar.vars) < fewestVariables {
		return nil
	}
	return a
}

func (a *arm) Promise() float64 {
	if a.w.Board.Elapsed() < a.restUntil {
		return engine.Resting
	}
	return 1
}

func (a *arm) Search(deadline int64) {
	for a.w.Clock() < deadline && a.Promise() != engine.Resting && a.w.Restart() {
		if a.patience == 0 {
			a.begin(a.search.nextTrial(a.grammar, a.w.Random))
		}
		if solution, stalled := a.improver.Improve(deadline, a.patience); stalled {
			a.finish(solution)
		}
	}
}

func (a *arm) finish(solution *engine.Incumbent) {
	a.patience = 0
	rejections := a.search.finish(a.grammar.read(solution))
	if rejections > 0 && rejections%maxRejections == 0 {
		a.restUntil = 2 * a.w.Board.Elapsed()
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
