// Package cores raises the lower bound of the cost. It assumes that each term of the objective
// is at its least, and merges the terms that cannot all be into one (the OLL algorithm, on
// integers and by strata of weight). An objective that is no sum is probed as a whole.
package cores

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

const (
	restartScale = 100
	// A core of up to maxMinimized terms is tried without each of them, for so many conflicts.
	maxMinimized      = 40
	minimizeConflicts = 10
	// liftConflicts is the effort spent on each attempt to raise a merged term further.
	liftConflicts = 100

	leastWeight, startWeight, mostWeight = 0.04, 0.4, 1.5
)

// Arm is core-guided search.
type Arm struct {
	board    *engine.Board
	seed     uint64
	settings branch.Settings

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

// New returns the arm, which has no weight on a satisfaction model.
func New(board *engine.Board, seed uint64, settings branch.Settings) *Arm {
	return &Arm{board: board, seed: seed, settings: settings, step: 1}
}

// Weight follows how much of the gap the arm would close, at its recent rate, in as much time again.
func (a *Arm) Weight() float64 {
	switch {
	case !a.board.Optimizes():
		return 0
	case a.spent < 4*a.board.LoadTicks()+1<<20:
		return startWeight
	}
	closed := a.yield.Rate() * float64(a.spent)
	return min(leastWeight+2*closed*closed, mostWeight)
}

// Turn implements engine.Arm.
func (a *Arm) Turn(ticks int64) int64 {
	var start int64
	if a.w != nil {
		start = a.w.Store.Ticks
	} else if !a.prepare() {
		return 0
	}
	w, s := a.w, a.w.Store
	bound, cost := a.board.Bound(), a.board.Cost()
	// A core is worth finishing, so polishing it may run over.
	for deadline := s.Ticks + ticks; w.Busy(deadline) && w.Restart(); {
		a.polishUntil = deadline + ticks
		if a.isSum {
			a.round()
		} else {
			a.probe()
		}
	}
	spent := s.Ticks - start
	a.spent += spent
	a.yield.Record(a.progress(bound, cost), spent, a.spent/10)
	w.Publish()
	return spent
}

// progress returns the share of the gap that has been closed since it lay between bound and cost.
func (a *Arm) progress(bound, cost int64) float64 {
	const blind = 0.02
	switch {
	case bound == a.board.Bound() && cost == a.board.Cost():
		return 0
	case bound == -engine.NoCost || cost == engine.NoCost:
		return blind
	}
	return 1 - (float64(a.board.Cost())-float64(a.board.Bound()))/(float64(cost)-float64(bound))
}

func (a *Arm) prepare() bool {
	if a.w = engine.NewWorker(a.board, a.seed); !a.w.Restart() {
		return false
	}
	plan := branch.NewPlan(a.w, a.settings)
	a.brancher = plan.Guided()
	if a.cost, a.isSum = spellOut(a.w); a.isSum {
		a.stratum = maxTotal
		a.lowerStratum()
	}
	return true
}

func (a *Arm) nextBudget() engine.Budget {
	a.restarts++
	return a.w.Conflicts(branch.Luby(restartScale)(a.restarts - 1))
}

func (a *Arm) polishing(conflicts int64) engine.Budget {
	return a.w.Conflicts(conflicts).Until(a.polishUntil)
}

// probe asks for a cost near its lower bound, and further from it after each refutation.
func (a *Arm) probe() {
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

func (a *Arm) round() {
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
func (a *Arm) tighten() bool {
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
func (a *Arm) lowerStratum() {
	var next int64
	for _, t := range a.cost.terms {
		if t.weight < a.stratum {
			next = max(next, t.weight)
		}
	}
	a.stratum = next/2 + 1
}

// merge moves the weight that the terms of a core have in common to a new term for their sum.
func (a *Arm) merge(core []assumption) {
	w, s := a.w, a.w.Store
	if w.Board.Stopped() {
		return
	}
	var lo, hi int64
	weight, rise := int64(maxTotal), int64(maxTotal)
	parts, clause := make([]linear.Term, len(core)), make([]kernel.Lit, len(core))
	for i, c := range core {
		t := a.cost.terms[c.term]
		parts[i], clause[i] = linear.Term{Coef: 1, X: t.x}, s.Literal(c.atom.Not())
		weight, rise = min(weight, t.weight), min(rise, max(t.x.Needed(c.atom.Not())-s.Min(t.x), 0))
		lo, hi = lo+s.Min(t.x), hi+s.Max(t.x)
	}
	s.AddClause(clause...)
	total := parts[0].X
	if len(core) > 1 {
		total = w.NewInt(lo+rise, hi)
		w.Linear.AtMost(append(parts, linear.Term{Coef: -1, X: total}), 0, kernel.True)
		for _, c := range core {
			a.cost.terms[c.term].weight -= weight
		}
		a.merged = append(a.merged, term{weight, total})
	}
	a.lift(total)
}

// lift raises the lower bound of x for as long as that is easy.
func (a *Arm) lift(x kernel.Int) {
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
