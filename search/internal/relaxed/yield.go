package relaxed

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// maxLoadTicks is the size beyond which a model is not relaxed, unless it is an integer program.
	maxLoadTicks = 1 << 24
	// Pivots go by rows, so an integer program with at most maxLeadingRows is soon solved, however wide.
	maxLeadingRows = 1 << 14
)

func termsOn(board *engine.Board) engine.Terms {
	switch form := board.Model.Form(); {
	case board.LoadTicks() > maxLoadTicks && form != structure.Linear:
		return engine.Terms{}
	case board.Model.CountedWords() != nil: // only the flow of the words can count what they allow
		return engine.Terms{HeadStart: engine.Span{Ticks: 1 << 22, Loads: 8}, Least: 0.05, Most: 4, OnTrial: 0.5, Trial: engine.Span{Ticks: 3 << 20, Loads: 4}}
	case !board.Optimizes():
		return engine.Terms{Least: 0.02, Most: 4}
	case form == structure.Linear:
		fewRows := len(board.Model.Constraints) <= maxLeadingRows
		return engine.Terms{Least: 0.5, Most: 20, OnTrial: 20, Trial: engine.Span{Ticks: 8 << 20, Loads: 50}, Leads: fewRows}
	case form == structure.Encoded:
		return engine.Terms{HeadStart: engine.Span{Loads: 8}, Least: 0.05, Most: 8, OnTrial: 1}
	case board.Model.ChoosesGraph(): // its cuts take many rounds to pass the bound by propagation
		return engine.Terms{Least: 0.3, Most: 4, OnTrial: 2, Trial: engine.Span{Ticks: 8 << 20, Loads: 17}}
	case len(board.Model.Tours()) == 1: // likewise, but time windows may leave the bound weak
		return engine.Terms{Least: 0.05, Most: 4, OnTrial: 1, Trial: engine.Span{Ticks: 8 << 20, Loads: 17}}
	case pricesQuantities(board.Model):
		return engine.Terms{Needs: engine.AnIncumbent, HeadStart: engine.Span{Loads: 8}, Least: 0.05, Most: 4, OnTrial: 0.5, Trial: engine.Span{Ticks: 8 << 20, Loads: 17}}
	}
	return engine.Terms{Least: 0.02, Most: 4, OnTrial: 0.1, Trial: engine.Span{Ticks: 3 << 20, Loads: 17}}
}

// pricesQuantities reports whether the cost adds up many wide integers. The LP sets them all at once, where propagation creeps.
func pricesQuantities(m *structure.Structure) bool {
	const leastTerms, leastValues = 10, 1000
	wide := 0
	for _, t := range m.CostSum().Terms {
		if m.SizeOf(t.Var.Int()) >= leastValues {
			wide++
		}
	}
	return wide >= leastTerms && !slices.ContainsFunc(m.Constraints, keepsApart)
}

// keepsApart reports whether a constraint leaves quantities to be put in order, which no LP does.
func keepsApart(c model.Constraint) bool {
	switch c.Relation.(type) {
	case *model.Cumulative, *model.Disjunctive, *model.Rectangles:
		return true
	}
	return false
}

// The promise is a sum of three signs that the LP pays, each with its worth. The last two count
// in full only if the LP also has a part in conflicts, and else by their share.
const (
	pruningWorth               = 0.15
	boundWorth, boundAlone     = 0.625, 0.2
	closingWorth, closingAlone = 0.5, 0.1
	// findingWorth is that of finding the best solutions, and faster than the other arms do, provenWins times or more.
	findingWorth, provenWins = 0.4, 3
	// tightness is the power to which the closed share of the gap is raised: only a bound that is nearly exact counts.
	tightness = 16
	// On an integer program, a bound near the best cost is by itself worth up to nearWorth: the LP's dives find good solutions.
	nearWorth, nearPower = 0.5, 6
	// priorConflicts keeps a few conflicts from saying much.
	priorConflicts = 2
)

// yield is what the arm has achieved.
type yield struct {
	trivial float64 // the bound on the cost by propagation alone
	spent   int64
	// The recent rates of conflicts, of those that the LP had a part in, and of closing the gap.
	conflicts, prunings, progress engine.Yield
	rivalry                       engine.Rivalry
	wins                          int
}

// mark is the state before a turn.
type mark struct {
	gap                        engine.Gap
	best                       *engine.Incumbent
	clock, conflicts, prunings int64
}

func (a *arm) mark() mark {
	return mark{a.w.Board.Gap(), a.w.Board.Best(), a.w.Clock(), a.w.Store.Conflicts, a.relaxation.Prunings}
}

func (a *arm) measure(before mark) {
	after := a.mark()
	spent := after.clock - before.clock
	a.rivalry.End(a.w)
	if best := a.w.Board.Best(); best != nil && best != before.best && best.Arm == a.w.Arm {
		a.wins++
	}
	a.spent = after.clock
	a.conflicts.Record(float64(after.conflicts-before.conflicts), spent, a.spent/2)
	a.prunings.Record(float64(after.prunings-before.prunings), spent, a.spent/2)
	a.progress.Record(before.gap.ClosedBy(after.gap), spent, a.spent/4)
}

// Promise rises with the share of conflicts that the LP has a part in, with the share of the
// gap that its root bound closes, and with what the arm would close in as much time again.
func (a *arm) Promise() float64 {
	if a.stale {
		return engine.Stale
	}
	pruned := a.pruned()
	closing := min(a.progress.Rate()*float64(a.spent), 1)
	promise := pruningWorth * pruned * pruned
	promise += boundWorth * math.Pow(a.closed(), tightness) * (boundAlone + pruned)
	promise += closingWorth * closing * closing * (closingAlone + pruned)
	promise += findingWorth * a.w.GainRecency() * a.rivalry.Lead() * min(float64(a.wins)/provenWins, 1)
	if a.w.Model.Form() == structure.Linear {
		promise = max(promise, nearWorth*math.Pow(a.nearness(), nearPower))
	}
	if a.isHopeful() {
		return max(promise, hope)
	}
	return promise
}

// The arm keeps the promise hope while it solves the root of an encoded program, or of a model that may have
// no solution. The former keeps it for the first dives if the bound has closed leastLift of the gap, as until
// then a poor solution hides how good the bound is. One that sets quantities keeps it for the firstRegions, and after each win.
// Any other model needs strongLift for those dives.
const hope, leastLift, strongLift, firstRegions = 0.4, 0.1, 0.6, 2

// A long run gives any root one tick in rootShare, until it is solved.
const rootShare = 12

var (
	rootTrial    = engine.Span{Ticks: 8 << 20, Loads: 4}
	diveTrial    = engine.Span{Ticks: 16 << 20, Loads: 16}
	flowTrial    = engine.Span{Ticks: 96 << 20}
	longUnsolved = engine.Span{Ticks: 32 << 20, Loads: 32}
)

func (a *arm) isHopeful() bool {
	board := a.w.Board
	switch {
	case a.setsQuantities:
		return a.near.closed < firstRegions && a.spent < longUnsolved.On(board) || a.near.current().won
	case !a.cutting && board.Best() == nil && board.Model.CountedWords() != nil:
		return a.spent < flowTrial.On(board)
	case !a.cutting && board.Elapsed() > longUnsolved.On(board) && a.spent < board.Elapsed()/rootShare:
		return true
	case !a.cutting && a.spent < rootTrial.On(board):
		return a.w.Model.Form() == structure.Encoded || board.Best() == nil && board.Elapsed() > longUnsolved.On(board)
	case a.w.Model.Form() != structure.Encoded:
		return a.w.Model.Form() == structure.General && a.closed() > strongLift && a.spent < diveTrial.On(board)
	}
	lifted := a.bound > a.trivial && (board.Cost() == engine.NoCost || a.bound-a.trivial > leastLift*(float64(board.Cost())-a.trivial))
	return lifted && a.spent < diveTrial.On(board)
}

// pruned returns the share of recent conflicts that the LP has a part in.
func (a *arm) pruned() float64 {
	return a.prunings.Rate() / (a.conflicts.Rate() + priorConflicts/float64(a.spent+1))
}

// closed returns the share of the gap that the root's LP closes. A trivial bound that is
// far off counts as no further than the cost is from 0.
func (a *arm) closed() float64 {
	board := a.w.Board
	if !board.Optimizes() || board.Cost() == engine.NoCost {
		return 0
	}
	cost := float64(board.Cost())
	return min(max(1-(cost-a.bound)/max(min(cost-a.trivial, math.Abs(cost)), 1), 0), 1)
}

// nearness returns how near the bound is to the best cost, as a share of their size. Without a solution it is 1.
func (a *arm) nearness() float64 {
	board := a.w.Board
	switch {
	case !board.Optimizes() || a.bound <= a.trivial:
		return 0
	case board.Cost() == engine.NoCost:
		return 1
	}
	cost := float64(board.Cost())
	return min(max(1-(cost-a.bound)/max(math.Abs(cost), math.Abs(a.bound), 1), 0), 1)
}
