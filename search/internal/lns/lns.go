// Package lns is large neighbourhood search: it keeps most of a solution and searches the
// rest for a better one. Neighbourhoods are sized, and chosen, by how they have fared.
package lns

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/picking"
)

const (
	startSize = 0.15
	// firstConflicts is the effort for one neighbourhood. It grows while none brings a gain.
	firstConflicts = 50
	// After so many steps aside without a new best solution, it returns to the best.
	maxDetour = 50
	// maxTours limits the tours that get neighbourhoods of their own.
	maxTours = 4
	// latePromise is the least promise in a long run.
	latePromise = 0.3
	// leastLead is what is left of its promise while it only polishes what faster arms find.
	leastLead = 0.2
)

var terms = engine.Terms{Needs: engine.AnIncumbent, Least: 0.15, Most: 3, OnTrial: 1}

// neighbourhood is one way to choose what is kept.
type neighbourhood struct {
	// confine fills the arm's kept and freed, leaving a share of about size free.
	confine func(a *Improver, size float64)
	general bool
	// favour is added to its even share of the time.
	favour float64
	// pinned marks one of windows.
	pinned bool
	size   float64
	looseness
	record
}

// resize aims at a size that can be searched to the end in half of the tries.
func (n *neighbourhood) resize(finished bool) {
	n.tries++
	factor := 1 + max(1/math.Sqrt(float64(n.tries)+1), 0.1)
	if !n.deepen(finished, factor) {
		n.size = min(max(stepped(n.size, factor, finished), 1e-4), 0.99)
	}
}

// stepped moves a share up or down by a factor, or its complement if that is less of a step.
func stepped(share, factor float64, up bool) float64 {
	if up {
		return min(share*factor, 1-(1-share)/factor)
	}
	return max(share/factor, 1-(1-share)*factor)
}

// Style is what training tunes.
type Style struct {
	// Effort multiplies the conflicts that one neighbourhood gets, and so its size.
	Effort float64
	// After Patience neighbourhoods without a gain, the search steps aside to another solution.
	Patience int
	// Heat, if positive, anneals in place of stepping aside. It starts as this share of a typical gain.
	Heat float64
	// General multiplies the time of the neighbourhoods that know nothing of routes or schedules.
	General float64
	// Picking adds a neighbourhood that a network picks, and teaches one.
	Picking picking.Source
}

// DefaultStyle suits most models.
var DefaultStyle = Style{Effort: 1, Patience: 8, General: 1}

// Improver is the search, in an Explorer.
type Improver struct {
	Style
	learned
	w              *engine.Worker
	ways           []*way
	way            *way // of this step
	neighbourhoods []*neighbourhood
	unordered      kernel.Lit // switches the links off
	windows        *windows   // nil without tasks

	best, current *engine.Incumbent
	adopted       *engine.Incumbent // stands in for the board's best solution, if set
	stale, detour int
	logGain       float64 // a running mean, which gives steps aside their scale
	failures      int     // neighbourhoods since it last found the best solution
	cooling       cooling
	excursions    excursions
	rivalry       engine.Rivalry

	kept, freed []kernel.Int
	alsoKept    []kernel.Int           // after kept, and in this order
	assumed     []kernel.Atom          // hold in the current solution, and are kept whatever they cost
	focus       engine.Brancher        // decides first in this neighbourhood, if set
	order       func(a *Improver) bool // imposes an order of tasks, if set
}

// New returns the arm, which has weight once an optimisation model has a solution.
func New(board *engine.Board, seed uint64, settings branch.Settings, style Style) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		if a := NewImprover(w, branch.NewPlan(w, settings), style); a != nil {
			return a
		}
		return nil
	}
	return &engine.Arm{Name: "neighbourhoods", Board: board, Role: engine.Explorer, Seed: seed, Terms: terms, Start: start}
}

// NewImprover returns nil if there is nothing to search.
func NewImprover(w *engine.Worker, plan *branch.Plan, style Style) *Improver {
	a := &Improver{Style: style, w: w, ways: []*way{{Brancher: plan.Guided()}, {Brancher: branch.Sequence{plan.Search, plan.Activity()}}}}
	pools, tours := w.Model.Pools(), w.Model.Tours()
	if len(tours) == 1 && tours[0].Arcs != nil {
		pools = pools[:1] // the other arrays follow from the routes
	}
	if relaxed := w.Model.Search.Relaxed; relaxed != nil {
		pools = append(slices.Clip(pools), w.Model.Decisions(relaxed))
	}
	if len(w.Model.CostSum().Terms) > 1 {
		a.ways = append(a.ways, &way{Brancher: branch.Sequence{newOptimist(w), plan.Guided()}})
	}
	a.way = a.ways[0]
	connections := newConnections(w)
	for _, vars := range pools {
		if pool := w.Pool(vars); len(pool.Ints) >= 2 {
			others := &outside{pool: pool, near: connections}
			for _, pick := range []picker{atRandom, byPosition, byValue, connections.picker(pool.Vars)} {
				n := keepValues(pool.Ints, pick)
				n.outside = others
				a.add(n)
			}
		}
	}
	for _, tour := range tours[:min(len(tours), maxTours)] {
		a.addRoutes(newRouter(w, tour))
	}
	a.addSchedules()
	if pool := w.Decisions(); a.wantsPicker() && len(pool.Ints) >= 2 {
		a.addLearned(picking.OfVariables(w.Model, pool.Vars, a.Picking, w.Random), keepValues(pool.Ints, byNetwork))
	}
	if len(a.neighbourhoods) == 0 {
		return nil
	}
	return a
}

func (a *Improver) add(n ...*neighbourhood) { a.neighbourhoods = append(a.neighbourhoods, n...) }

// Promise fades as the last gain recedes into the run's past. But the longer a run lasts, the less likely is a proof.
func (a *Improver) Promise() float64 {
	return max(a.w.GainRecency()*max(a.rivalry.Lead(), leastLead), latePromise*a.w.Board.Age())
}

// Search implements engine.Strategy.
func (a *Improver) Search(deadline int64) {
	board := a.w.Board
	a.rivalry.Begin(a.w)
	defer a.rivalry.End(a.w)
	for a.w.Clock() < deadline && a.w.Restart() {
		before := board.Best()
		hasGained := a.best != nil && a.best.Cost > a.home().Cost
		a.step()
		if a.adopted != nil && a.current.Cost < a.adopted.Cost {
			a.adopted, a.failures = a.current, 0
		}
		a.travel(hasGained)
		if board.Best() != before && board.Cost() == a.current.Cost {
			a.failures = 0
		}
	}
}

func (a *Improver) valueOf(x kernel.Int) int64 {
	value, _ := a.w.Store.ValueIn(a.w.SnapshotOf(a.current), x)
	return value
}

// home is the solution that the search returns to.
func (a *Improver) home() *engine.Incumbent { return cmp.Or(a.adopted, a.w.Board.Best()) }

// step searches one neighbourhood of the current solution.
func (a *Improver) step() {
	if best := a.home(); best != a.best || a.detour > maxDetour && a.current.Cost > best.Cost {
		a.returnTo(best)
	}
	if a.Heat > 0 && a.cooling.left == 0 {
		a.reheat()
	}
	a.show(0)
	s, n := a.w.Store, a.choose()
	start, from := s.Ticks, a.current
	a.reset()
	a.way = a.chooseWay()
	n.confine(a, n.size)
	if n.depth > 0 {
		a.alsoKept = n.outside.kept(a, n.free, n.depth, a.alsoKept)
	}
	a.stale++
	a.failures++
	switch {
	case a.Heat > 0 && a.stale > a.Patience/4:
		n.resize(a.anneal())
	case a.stale > a.Patience:
		a.stepAside()
		return
	case n.pinned:
		a.searchPinned(n)
	default:
		n.resize(a.search(from.Cost-1, false, true))
	}
	var gain float64
	if a.current.Cost < from.Cost {
		a.contract()
		logFall := math.Log(float64(from.Cost) - float64(a.current.Cost) + 1)
		a.logGain += (logFall - a.logGain) / 8
		gain = math.Exp(logFall - a.logGain)
		a.stale = 0
	}
	a.review(gain)
	a.way.note(gain, s.Ticks-start)
	n.note(gain, s.Ticks-start)
}

// returnTo stays where it is if it has just found that solution itself, and contracted it.
func (a *Improver) returnTo(best *engine.Incumbent) {
	isThere := a.best != nil && a.current.Cost == best.Cost
	a.best = best
	a.stale, a.detour = 0, 0
	if !isThere {
		a.current = best
		a.contract()
	}
}

func (a *Improver) contract() {
	if a.windows != nil {
		a.windows.contracting.try(func() bool { return a.windows.contract(a) })
	}
}

// assume keeps the current value of x, whatever that costs.
func (a *Improver) assume(x kernel.Int) {
	value := a.valueOf(x)
	a.assumed = append(a.assumed, x.AtLeast(value), x.AtMost(value))
}

func (a *Improver) reset() {
	a.kept = a.kept[:0]
	a.alsoKept = a.alsoKept[:0]
	a.freed = a.freed[:0]
	a.assumed = a.assumed[:0]
	a.order = nil
	a.focus = nil
	a.picked = nil
}

// stepAside moves to a solution that differs in a freed variable. It may be as good as the
// current one at first, and worse the longer none is found.
func (a *Improver) stepAside() {
	from := a.current
	limit := from.Cost
	if tries := a.stale - a.Patience - 1; tries > 0 {
		spread := max(int64(math.Exp(a.logGain)/4), 1)
		limit = max(limit, min(arith.Add(a.best.Cost, arith.Mul(spread, int64(tries))), kernel.Limit))
	}
	a.search(limit, true, false)
	if a.current != from {
		a.stale = 0
		a.detour++
	}
}
