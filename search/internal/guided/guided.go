// Package guided is the network's arm of free search. It dives by the network's choices. From
// then on it searches the focus: the small part of the model in which the network expects a
// better solution than the best. See docs/learning.md.
package guided

import (
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// A trusted network has these for its first dives, and for the further ones until there is a solution.
	firstWeight, divingWeight = 30, 0.5
	// outrunWeight is what it keeps while the other arms gain faster.
	outrunWeight = 0.5
	// lead is how many times the others' rate of gain it must have to count as winning.
	lead = 2
)

var (
	trustedTerms   = engine.Terms{Least: 1, Most: 3}
	untrustedTerms = engine.Terms{HeadStart: engine.Span{Ticks: 1 << 21, Loads: 100}, Least: 0.04, Most: 3}
)

// Settings say what the arm does, and with what.
type Settings struct {
	// Trusted says that the network was trained and tuned on this model.
	Trusted bool
	// Boost multiplies the weight with which a trusted network searches a focus.
	Boost func() float64
	// Dives is 0 for none, 1 for one by the forecast, and 2 to add one in the model's order,
	// which asks the network at every decision.
	Dives int
	// Miss is the share of the expected changes that the first focus leaves out.
	Miss float64
	// Stay is how long one focus is searched, as a share of the run so far.
	Stay float64

	Branch  branch.Settings
	Adviser func(w *engine.Worker) *advice.Adviser
	// Arms returns the arms for a focus, given their first worker.
	Arms func(w *engine.Worker) []*engine.Arm
}

type arm struct {
	Settings
	board *engine.Board

	w          *engine.Worker
	forecaster *advice.Forecaster
	diver
	focus
	rates
}

// New returns the arm.
func New(board *engine.Board, seed uint64, settings Settings) *engine.Arm {
	a := &arm{Settings: settings, board: board, focus: focus{miss: settings.Miss}, rates: rates{cost: engine.NoCost}}
	terms := untrustedTerms
	if settings.Trusted {
		terms = trustedTerms
	}
	outer := &engine.Arm{Name: "network", Board: board, Role: engine.Explorer, Seed: seed, Terms: terms, Start: a.start}
	return outer.Boost(a.phaseWeight)
}

func (a *arm) start(w *engine.Worker) engine.Strategy {
	a.w = w
	a.plan = branch.NewPlan(w, a.Branch)
	a.adviser = a.Adviser(w)
	w.Store.Ticks += a.board.LoadTicks()
	a.forecaster = a.adviser.NewForecaster(w.Decisions().Ints)
	if a.forecaster == nil {
		return nil
	}
	a.first = w.Store.NewCell(0)
	return a
}

// phaseWeight multiplies the arm's weight by what it is doing.
func (a *arm) phaseWeight() float64 {
	switch unsolved := a.board.Best() == nil; {
	case unsolved && a.Dives == 0:
		return 0
	case !a.Trusted:
		return 1
	case a.dives < a.Dives:
		return firstWeight
	case unsolved:
		return divingWeight
	case a.others.beats(a.own, 1):
		return min(a.Boost(), 1) * outrunWeight
	}
	return a.Boost()
}

// Promise follows how recent the last gain of a focus is, while the network is not outrun, or if it is not trusted, winning.
func (a *arm) Promise() float64 {
	if a.diving() || a.others.beats(a.own, 1) || !a.Trusted && !a.own.beats(a.others, lead) {
		return 0
	}
	return a.w.GainRecency()
}

func (a *arm) Search(deadline int64) {
	w := a.w
	elapsed, start := a.board.Elapsed(), w.Clock()
	a.note(&a.others, a.board.Cost(), elapsed)
	for diving := a.diving(); w.Clock() < deadline && diving == a.diving() && !a.board.Stopped(); {
		if diving {
			a.dive(deadline - w.Delegated)
		} else {
			w.Delegated += a.searchFocus(deadline - w.Clock())
		}
	}
	a.note(&a.own, a.board.Cost(), elapsed+w.Clock()-start)
}
