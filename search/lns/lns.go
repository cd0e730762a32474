// Package lns is large neighbourhood search: it keeps most of a solution and searches the
// rest for a better one. Neighbourhoods are sized, and chosen, by how they have fared.
package lns

import (
	"cmp"
	"math"

	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

const (
	startSize = 0.15
	// firstConflicts is the effort for one neighbourhood. It grows while none brings a gain.
	firstConflicts = 50
	// After so many steps aside without a new best solution, it returns to the best.
	maxDetour = 50

	leastWeight, startWeight, mostWeight = 0.15, 1, 3
)

// neighbourhood is one way to choose what is kept.
type neighbourhood struct {
	// confine fills the arm's kept and freed, leaving a share of about size free.
	confine func(a *Arm, size float64)
	general bool
	size    float64
	tries   int
	yield   engine.Yield
	spent   int64
}

// resize aims at a size that can be searched to the end in half of the tries.
func (n *neighbourhood) resize(finished bool) {
	n.tries++
	factor := 1 + max(1/math.Sqrt(float64(n.tries)+1), 0.1)
	if finished {
		n.size = min(n.size*factor, 1-(1-n.size)/factor)
	} else {
		n.size = max(n.size/factor, 1-(1-n.size)*factor)
	}
	n.size = min(max(n.size, 1e-4), 0.99)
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
}

// DefaultStyle suits most models.
var DefaultStyle = Style{Effort: 1, Patience: 8, General: 1}

// Arm is the search.
type Arm struct {
	Style
	board    *engine.Board
	seed     uint64
	settings branch.Settings

	w              *engine.Worker
	branchers      []engine.Brancher
	neighbourhoods []*neighbourhood
	unordered      kernel.Lit // switches the links off

	best, current *engine.Incumbent
	adopted       *engine.Incumbent // stands in for the board's best solution, if set
	stale, detour int
	logGain       float64 // a running mean, which gives steps aside their scale
	lastGain      int64   // the board's clock when this arm last found the best solution
	failures      int     // neighbourhoods since then
	cooling       cooling

	kept, freed []kernel.Int
	assumed     []kernel.Atom   // hold in the current solution, and are kept whatever they cost
	focus       engine.Brancher // decides first in this neighbourhood, if set
	order       kernel.Lit      // the neighbourhood's setting of the links
	counts      []int32
}

// New returns the arm, which has weight once an optimisation model has a solution.
func New(board *engine.Board, seed uint64, settings branch.Settings) *Arm {
	return &Arm{Style: DefaultStyle, board: board, seed: seed, settings: settings}
}

// Weight fades as the arm's last gain recedes into the run's past.
func (a *Arm) Weight() float64 {
	switch {
	case !a.board.Optimizes() || a.board.Best() == nil || a.w != nil && len(a.neighbourhoods) == 0:
		return 0
	case a.w == nil:
		return startWeight
	}
	recency := float64(a.lastGain) / float64(a.board.Elapsed()+1)
	return max(leastWeight, mostWeight*recency*recency*recency)
}

// Turn implements engine.Arm.
func (a *Arm) Turn(ticks int64) int64 {
	var start int64
	if a.w != nil {
		start = a.w.Store.Ticks
	} else {
		a.prepare()
		a.lastGain = a.board.Elapsed() * 3 / 4
	}
	s := a.w.Store
	for deadline := s.Ticks + ticks; s.Ticks < deadline && len(a.neighbourhoods) > 0 && a.w.Restart(); {
		before := a.board.Best()
		if a.step(); a.board.Best() != before && a.board.Best() == a.current {
			a.lastGain, a.failures = a.board.Elapsed()+s.Ticks-start, 0
		}
	}
	a.w.Publish()
	return s.Ticks - start
}

func (a *Arm) prepare() {
	w := engine.NewWorkerAs(a.board, engine.Explorer, a.seed)
	if a.w = w; !w.Restart() {
		return
	}
	plan := branch.NewPlan(w, a.settings)
	a.branchers = []engine.Brancher{plan.Guided(), branch.Sequence{plan.Search, plan.Activity()}}
	pools, tours := Pools(w, plan), Tours(w)
	if len(tours) == 1 && tours[0].arcs != nil {
		pools = pools[:1] // the other arrays follow from the routes
	}
	if r := plan.Relaxation; r != nil {
		pools = append(pools, decisions(w, r.Vars))
	}
	connected := byConstraints(newGraph(w))
	for _, pool := range pools {
		if len(pool) < 2 {
			continue
		}
		for _, pick := range []picker{atRandom, byPosition, byValue, connected} {
			a.neighbourhoods = append(a.neighbourhoods, keepValues(pool, pick))
		}
	}
	for _, tour := range tours[:min(len(tours), maxPools)] {
		a.neighbourhoods = append(a.neighbourhoods, newRouter(w, tour).neighbourhoods()...)
	}
	if tasks := resources(w); len(tasks) > 0 {
		links := newLinks(w.Store, tasks)
		a.unordered = links.on.Not()
		for _, pick := range []picker{atRandom, byValue} {
			a.neighbourhoods = append(a.neighbourhoods, keepOrder(links, tasks, pools[0], pick), keepOrder(links, tasks, nil, pick))
		}
	}
}

func (a *Arm) valueOf(x kernel.Int) int64 {
	value, _ := a.w.Store.ValueIn(a.current.Snapshot, x)
	return value
}

// choose shares time among the neighbourhoods: half of it evenly, half by their rate of gain.
func (a *Arm) choose() *neighbourhood {
	var rates float64
	for _, n := range a.neighbourhoods {
		rates += n.yield.Rate()
	}
	var chosen *neighbourhood
	earliest := math.Inf(1)
	for _, n := range a.neighbourhoods {
		weight := 1 / float64(len(a.neighbourhoods))
		if rates > 0 {
			weight += 2 * n.yield.Rate() / rates
		}
		if n.general {
			weight *= a.General
		}
		// The first of exponential clocks that run faster with weight and slower with cost.
		cost := float64(n.spent+1) / float64(n.tries+1)
		if at := a.w.Random.ExpFloat64() * cost / weight; at < earliest {
			chosen, earliest = n, at
		}
	}
	return chosen
}

// step searches one neighbourhood of the current solution.
func (a *Arm) step() {
	if best := cmp.Or(a.adopted, a.board.Best()); best != a.best || a.detour > maxDetour && a.current.Cost > best.Cost {
		a.best, a.current, a.stale, a.detour = best, best, 0, 0
	}
	if a.Heat > 0 && a.cooling.left == 0 {
		a.reheat()
	}
	s, n := a.w.Store, a.choose()
	start, from := s.Ticks, a.current
	a.kept, a.freed, a.order = a.kept[:0], a.freed[:0], a.unordered
	a.assumed, a.focus = a.assumed[:0], nil
	n.confine(a, n.size)
	a.stale++
	a.failures++
	switch {
	case a.Heat > 0 && a.stale > a.Patience/4:
		n.resize(a.anneal())
	case a.stale > a.Patience:
		a.stepAside()
		return
	default:
		n.resize(a.search(from.Cost-1, false, true))
	}
	var gain float64
	if a.current.Cost < from.Cost {
		gain, a.stale = 1, 0
		a.logGain += (math.Log(float64(from.Cost)-float64(a.current.Cost)+1) - a.logGain) / 8
	}
	n.spent += s.Ticks - start
	n.yield.Record(gain, s.Ticks-start, n.spent/2)
}

// stepAside moves to a solution that differs in a freed variable. It may be as good as the
// current one at first, and worse the longer none is found.
func (a *Arm) stepAside() {
	from := a.current
	limit := from.Cost
	if tries := a.stale - a.Patience - 1; tries > 0 {
		spread := max(int64(math.Exp(a.logGain)/4), 1)
		limit = max(limit, min(arith.Add(a.best.Cost, arith.Mul(spread, int64(tries))), kernel.Limit))
	}
	if a.search(limit, true, false); a.current != from {
		a.stale = 0
		a.detour++
	}
}
