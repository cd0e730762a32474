// Package cores raises the lower bound of the cost. It assumes that each term of the objective
// is at its least, and merges the terms that cannot all be into one (the OLL algorithm, on
// integers and by strata of weight). An objective that is no sum is probed as a whole.
package cores

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/grow"
)

const (
	restartScale = 100
	// A core of up to maxMinimized terms is tried without each of them, for so many conflicts.
	maxMinimized      = 40
	minimizeConflicts = 10
	// liftConflicts is the effort spent on each attempt to raise a merged term further.
	liftConflicts = 100

	// fullClosing is the share of the gap, closed in as much time again, at which the arm has its most weight.
	fullClosing = 0.85
	// blindGain is what a turn counts for that has moved one end of a gap whose other end is unknown.
	blindGain = 0.02
	// The yield is of about the last 1/memoryShare of the arm's time.
	memoryShare = 10
)

var terms = engine.Terms{Needs: engine.AnObjective, Least: 0.04, Most: 1.5, OnTrial: 0.4, Trial: engine.Span{Ticks: 1 << 20, Loads: 5}}

type search struct {
	w           *engine.Worker
	brancher    engine.Brancher
	cost        sum
	isSum       bool
	stratum     int64  // the least weight that is assumed
	merged      []term // new terms, held back until the assumptions without them can be met
	step        int64  // how far above its bound an objective that is no sum is probed
	restarts    int64
	yield       engine.Yield
	spent       int64
	polishUntil int64
	greedy      greedy

	assumed []assumption
	atoms   []kernel.Atom
}

// assumption is an upper bound on a term.
type assumption struct {
	atom kernel.Atom
	term int
	// reached is the bound that assuming it led to, which in a domain with gaps may be further.
	reached kernel.Atom
}

// New returns the arm, which on a satisfaction model only grows graphs.
func New(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	if !board.Optimizes() && board.Model.ChoosesGraph() {
		return newGrowingArm(board, seed, settings)
	}
	return &engine.Arm{Name: "cores", Board: board, Seed: seed, Terms: terms, Start: func(w *engine.Worker) engine.Strategy {
		a := &search{w: w, brancher: branch.NewPlan(w, settings).Guided(), step: 1, stratum: maxTotal}
		a.cost, a.isSum = costSum(w)
		a.greedy = greedy{w: w, grower: grow.New(w), rest: a.brancher}
		a.lowerStratum()
		return a
	}}
}

// Promise follows how much of the gap the arm would close, at its recent rate, in as much time again.
func (a *search) Promise() float64 {
	closing := a.yield.Rate() * float64(a.spent) / fullClosing
	return closing * closing
}

func (a *search) Search(deadline int64) {
	w := a.w
	start, gap := w.Clock(), w.Board.Gap()
	a.polishUntil = deadline + (deadline - start) // a core is worth finishing, so polishing it may run over
	for w.Busy(deadline) && w.Restart() {
		switch {
		case a.greedy.grower != nil && a.greedy.ticks*growShare <= a.spent:
			a.greedy.dive()
		case a.isSum:
			a.round()
		default:
			a.probe()
		}
	}
	gain := gap.ClosedBy(w.Board.Gap())
	if gap.IsOpen() && gap != w.Board.Gap() {
		gain = blindGain
	}
	a.spent += w.Clock() - start
	a.yield.Record(gain, w.Clock()-start, a.spent/memoryShare)
}

// nextBudget limits the time too, as one conflict in a very long sum can take millions of ticks.
func (a *search) nextBudget() engine.Budget {
	const leastTicks = 1 << 25
	a.restarts++
	return a.w.Conflicts(branch.Luby(restartScale)(a.restarts - 1)).Until(a.w.Store.Ticks + leastTicks + a.spent)
}

func (a *search) polishing(conflicts int64) engine.Budget {
	return a.w.Conflicts(conflicts).Until(a.polishUntil)
}

// probe asks for a cost near its lower bound, and further from it after each refutation.
func (a *search) probe() {
	s, cost := a.w.Store, a.w.Cost
	if s.Endless(cost.Var) {
		a.attempt(nil, a.nextBudget())
		return
	}
	a.step = min(a.step, s.Size(cost)/2+1)
	limit := cost.AtMost(s.Min(cost) + a.step - 1)
	if outcome, _ := a.attempt([]assumption{{atom: limit}}, a.nextBudget()); outcome == engine.Failed {
		s.Require(limit.Not())
		a.step *= 2
	} else {
		a.step -= a.step / 2
	}
}

func (a *search) round() {
	if !a.tighten() {
		return
	}
	s := a.w.Store
	var all []assumption
	for i, t := range a.cost.terms {
		if t.weight >= a.stratum {
			all = append(all, assumption{atom: t.x.AtMost(s.Min(t.x)), term: i})
		}
	}
	switch outcome, core := a.attempt(all, a.nextBudget()); {
	case outcome == engine.Failed:
		a.restarts = 0
		a.merge(a.minimize(core))
	case len(a.merged) > 0:
		a.cost.terms, a.merged = append(a.cost.terms, a.merged...), nil
	case outcome == engine.Solved:
		a.lowerStratum()
	}
}

// tighten bounds the cost by the sum, and each term by what the cost leaves for it.
func (a *search) tighten() bool {
	s := a.w.Store
	bound := a.cost.lowerBound(s) + sum{terms: a.merged}.lowerBound(s)
	s.Require(a.w.Cost.AtLeast(bound))
	room := max(min(s.Max(a.w.Cost), 2*maxTotal)-bound, 0)
	var limits []kernel.Atom
	a.cost.terms = slices.DeleteFunc(a.cost.terms, func(t term) bool {
		if t.weight == 0 || s.Fixed(t.x) {
			a.cost.constant += t.weight * s.Min(t.x)
			return true
		}
		limits = append(limits, t.x.AtMost(s.Min(t.x)+room/t.weight))
		return false
	})
	for _, limit := range limits {
		s.Require(limit)
	}
	slices.SortStableFunc(a.cost.terms, func(t, u term) int { return cmp.Compare(u.weight, t.weight) })
	return a.w.Restart()
}

// lowerStratum takes in the heaviest terms that are left out, down to half their weight.
func (a *search) lowerStratum() {
	var next int64
	for _, t := range a.cost.terms {
		if t.weight < a.stratum {
			next = max(next, t.weight)
		}
	}
	a.stratum = next/2 + 1
}

// merge moves the weight that the terms of a core have in common to a new term for their sum.
func (a *search) merge(core []assumption) {
	w, s := a.w, a.w.Store
	if w.Board.Stopped() {
		return
	}
	var lo, hi int64
	weight, rise := int64(maxTotal), int64(maxTotal)
	parts, clause := make([]kernel.Int, len(core)), make([]kernel.Lit, len(core))
	for i, c := range core {
		t := a.cost.terms[c.term]
		parts[i] = t.x
		clause[i] = s.Literal(c.atom.Not())
		weight = min(weight, t.weight)
		rise = min(rise, max(t.x.Needed(c.atom.Not())-s.Min(t.x), 0))
		lo += s.Min(t.x)
		hi += s.Max(t.x)
	}
	s.AddClause(clause...)
	total := parts[0]
	if len(core) > 1 {
		total = w.NewTotal(parts, lo+rise, hi)
		for _, c := range core {
			a.cost.terms[c.term].weight -= weight
		}
		a.merged = append(a.merged, term{weight, total})
	}
	a.lift(total)
}

// lift raises the lower bound of x for as long as that is easy.
func (a *search) lift(x kernel.Int) {
	s := a.w.Store
	for step := int64(1); step > 0 && s.Ticks < a.polishUntil && a.w.Restart() && !s.Fixed(x); {
		limit := x.AtMost(min(s.Min(x)+step, s.Max(x)) - 1)
		if outcome, _ := a.attempt([]assumption{{atom: limit}}, a.polishing(liftConflicts)); outcome == engine.Failed {
			s.Require(limit.Not())
			step *= 2
		} else {
			step /= 4
		}
	}
}
