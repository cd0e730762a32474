package relaxed

import (
	"math"

	"github.com/seapearl/seapearl-go/propagators/lp"
	"github.com/seapearl/seapearl-go/search/internal/bestfirst"
)

const (
	// Cuts get as much time as dives until patience rounds close less than leastGain of the gap.
	patience  = 4
	leastGain = 0.005
	// stalledShare is the part of that time, inverted, which they get from then on.
	stalledShare = 10
	// firstCutTicks is how long cutting may put off the first dive.
	firstCutTicks = 1 << 20
	// leastRoundTicks is what a round gets at the very end of a turn.
	leastRoundTicks = 1 << 12
)

// root is the state of the rounds at the root.
type root struct {
	bound    float64 // the LP's cost
	uncut    float64 // what that was before any cuts
	cutBound float64 // what that was at the last gain from cuts
	stalled  int     // rounds of cuts since then
	cutting  bool    // the model's own rows have once been satisfied
	// rootTicks counts from the last dive, the others from the start.
	rootTicks, cutTicks, diveTicks int64
}

// tighten is one round at the root. It reports that it is time for a dive when there is nothing
// to add, or when the root has had more time since the last dive than all dives together.
func (a *arm) tighten(deadline int64) bool {
	s, r := a.w.Store, a.relaxation
	start, cuts := s.Ticks, a.cutsAreDue()
	progress := r.Tighten(max(deadline-start, leastRoundTicks), cuts)
	a.rootTicks += s.Ticks - start
	if cuts && a.cutting {
		a.cutTicks += s.Ticks - start
	}
	if progress != lp.Unsolved && cuts {
		a.judgeCuts()
	}
	a.bound = max(a.bound, r.Objective())
	overdue := a.restarts > 0 && a.rootTicks > a.diveTicks+firstCutTicks
	if progress != lp.Settled && !overdue {
		return false
	}
	if a.stalled > 0 && r.DropCuts() {
		a.cutTicks = max(a.cutTicks, firstCutTicks, a.diveTicks)
		return false // the dive needs a solution without them
	}
	a.rootTicks = 0
	return true
}

func (a *arm) cutsAreDue() bool {
	if a.stalled >= patience {
		return a.cutTicks < a.diveTicks/stalledShare
	}
	return a.cutTicks < max(firstCutTicks, a.diveTicks)
}

// judgeCuts keeps the cuts on trial if they have raised the bound enough.
func (a *arm) judgeCuts() {
	r := a.relaxation
	if !a.cutting {
		a.uncut = r.Objective()
	}
	a.cutting = true
	a.stalled++
	gap := min(float64(a.w.Store.Max(a.w.Cost))+1-a.cutBound, math.Abs(a.cutBound)+1)
	if r.Objective()-a.cutBound > leastGain*gap {
		a.stalled = 0
		a.cutBound = r.Objective()
		r.KeepCuts()
	}
}

func (a *arm) cutsPay() bool {
	return a.cutting && bestfirst.CutsPay(a.uncut, a.cutBound, a.relaxation.Cutoff())
}
