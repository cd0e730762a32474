package engine

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
)

// Brancher makes decisions.
type Brancher interface {
	// Next returns an atom that is neither true nor false, or false if it has nothing to decide.
	Next() (kernel.Atom, bool)
}

// Outcome is how a dive ended.
type Outcome uint8

// The outcomes.
const (
	// Solved means that the store holds a solution, for Accept.
	Solved Outcome = iota
	// Failed means that the levels up to the floor have no solution. The store holds their conflict.
	Failed
	// Paused means that the budget is spent. The dive can be taken up again as it stands.
	Paused
	// Stopped means that the run is over.
	Stopped
)

// Budget limits a dive by the values that the store's counters may reach.
type Budget struct{ Conflicts, Ticks int64 }

// Unlimited is the budget that never runs out.
var Unlimited = Budget{math.MaxInt64, math.MaxInt64}

// Conflicts returns the budget of so many more conflicts.
func (w *Worker) Conflicts(n int64) Budget {
	return Budget{w.Store.Conflicts + min(n, math.MaxInt64/2), math.MaxInt64}
}

// Until limits a budget by the clock as well.
func (b Budget) Until(ticks int64) Budget { return Budget{b.Conflicts, min(b.Ticks, ticks)} }

// maxOverrun is how many ticks past its budget a run of conflicts may keep a dive from pausing.
const maxOverrun = 1 << 22

// Dive searches with clause learning, and never undoes the levels up to floor. What the
// brancher leaves open is fixed by Steer. A failure at the root ends the run with its proof.
func (w *Worker) Dive(b Brancher, floor int, budget Budget) Outcome {
	s := w.Store
	for {
		switch w.Propagate() {
		case kernel.Conflict:
			level := s.ConflictLevel()
			if level == 0 {
				w.Exhausted()
				return Stopped
			}
			if level <= floor {
				return Failed
			}
			w.learn(floor)
			if s.Conflicts >= budget.Conflicts {
				budget = budget.Until(s.Ticks)
			}
			if s.Ticks-maxOverrun >= budget.Ticks {
				return Paused
			}
		case kernel.Interrupted:
			return Stopped
		case kernel.Creeping:
			w.Decide(s.Bisection())
		case kernel.Fixpoint:
			if s.Conflicts >= budget.Conflicts || s.Ticks >= budget.Ticks {
				return Paused
			}
			if w.overgrown() {
				s.Backtrack(floor)
				return Paused
			}
			a, open := w.Choose(b)
			if !open {
				return Solved
			}
			w.Decide(a)
		}
	}
}

// Choose returns the brancher's decision, or else one on the first variable that is left.
// It reports false when all is fixed.
func (w *Worker) Choose(b Brancher) (kernel.Atom, bool) {
	if a, ok := b.Next(); ok {
		return w.Store.Vet(a), true
	}
	v, open := w.Store.FirstUnfixed()
	if !open {
		return kernel.Atom{}, false
	}
	return w.Store.Vet(w.Steer(v.Int())), true
}

// Steer returns a decision that takes an unfixed x towards its value in the guide, or else
// towards the value that it last had. The cost is always steered down.
func (w *Worker) Steer(x kernel.Int) kernel.Atom {
	s := w.Store
	v := x.Var.Positive()
	target, guided := s.ValueIn(w.Guide, v.Int())
	switch owner := s.Owner(v); {
	case v == w.Cost.Var.Positive():
		return Lowest(s, w.Cost)
	case owner == w.Cost.Var:
		target = s.ValueUnder(v, -kernel.Limit)
	case owner == w.Cost.Var.Neg():
		target = s.ValueUnder(v, kernel.Limit)
	case !guided:
		target = s.LastValue(v)
	}
	return Towards(s, v.Int(), target)
}

// Lowest returns the decision that an unfixed x has its least value. An unbounded x has
// none, so it is first given a lower bound: 0, or one that doubles each time.
func Lowest(s *kernel.Store, x kernel.Int) kernel.Atom {
	if floor := 2 * min(0, s.Max(x)); s.Endless(x.Var) && floor > s.Min(x) {
		return x.AtLeast(floor)
	}
	return x.AtMost(s.Min(x))
}

// Towards returns a bound that brings an unfixed x closer to being target.
func Towards(s *kernel.Store, x kernel.Int, target int64) kernel.Atom {
	if hi := s.Max(x); target >= hi {
		return x.AtLeast(hi)
	}
	return x.AtMost(max(target, s.Min(x)))
}
