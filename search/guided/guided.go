// Package guided is the network's arm of free search. It dives by the network's choices. From
// then on it searches the focus: the small part of the model in which the network expects a
// better solution than the best. See docs/training.md.
package guided

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search/advice"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
	"github.com/seapearl/seapearl-go/search/lns"
)

const (
	leastWeight, mostWeight = 0.04, 3
	// A trusted network has these for its first dives, and for the further ones until there is a solution.
	firstWeight, divingWeight = 30, 0.5
	// outrunWeight is what it keeps while the other arms gain faster.
	outrunWeight = 0.5
	// A network that is not trusted waits for so many ticks and so many loads of the model.
	headStartTicks, headStartLoads = 1 << 21, 100
	// lead is how many times the others' rate of gain it must have to count as winning.
	lead = 2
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
	// Model is the one that was read, and Arms returns the arms for a focus of it, given their first worker.
	Model *flatzinc.Model
	Arms  func(w *engine.Worker) []engine.Arm
}

type arm struct {
	Settings
	board *engine.Board
	seed  uint64

	w          *engine.Worker
	forecaster *advice.Forecaster // nil if there is nothing to do
	diver
	focus
	rates
	lastGain int64
}

// New returns the arm.
func New(board *engine.Board, seed uint64, settings Settings) engine.Arm {
	return &arm{Settings: settings, board: board, seed: seed, focus: focus{miss: settings.Miss}, rates: rates{cost: engine.NoCost}}
}

// Weight follows how recent the arm's last gain is. It is the least for a network that is neither trusted nor winning.
func (a *arm) Weight() float64 {
	b := a.board
	recency := float64(a.lastGain) / float64(b.Elapsed()+1)
	earned := mostWeight * recency * recency * recency
	switch {
	case a.w != nil && a.forecaster == nil, b.Best() == nil && a.Dives == 0:
		return 0
	case a.Trusted && a.dives < a.Dives:
		return firstWeight
	case a.Trusted && b.Best() == nil:
		return divingWeight
	case a.Trusted && a.others.beats(a.own, 1):
		return min(a.Boost(), 1) * outrunWeight
	case a.Trusted:
		return a.Boost() * max(1, earned)
	case b.Elapsed() < headStartTicks+headStartLoads*b.LoadTicks():
		return 0
	case a.own.beats(a.others, lead):
		return max(leastWeight, earned)
	}
	return leastWeight
}

func (a *arm) Turn(ticks int64) int64 {
	elapsed, before := a.board.Elapsed(), a.board.Cost()
	a.note(&a.others, before, elapsed)
	var spent int64
	if a.w == nil {
		a.prepare()
		spent = a.w.Store.Ticks
	}
	for diving := a.diving(); spent < ticks && diving == a.diving() && a.forecaster != nil && !a.board.Stopped(); {
		start := a.w.Store.Ticks
		if diving {
			a.dive(start + ticks - spent)
		} else {
			spent += a.searchFocus(ticks - spent)
		}
		spent += a.w.Store.Ticks - start
	}
	a.w.Publish()
	if a.note(&a.own, a.board.Cost(), elapsed+spent); a.cost < before {
		a.lastGain = a.clock
	}
	return spent
}

func (a *arm) prepare() {
	w := engine.NewWorkerAs(a.board, engine.Explorer, a.seed)
	if a.w = w; !w.Restart() {
		return
	}
	a.plan, a.adviser = branch.NewPlan(w, a.Branch), a.Adviser(w)
	w.Store.Ticks += a.board.LoadTicks()
	a.forecaster, a.first = a.adviser.NewForecaster(lns.Pools(w, a.plan)[0]), w.Store.NewCell(0)
}
