package guided

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	diveConflicts = 100
	// pickTicks is what sorting costs for each option.
	pickTicks = 12
)

// pick is an option of one question, or in a focus, of all in turn.
type pick struct {
	key              float32
	question, option int32
}

func (a *arm) sortPicks() {
	slices.SortFunc(a.picks, func(p, q pick) int { return cmp.Compare(q.key, p.key) })
	a.w.Store.Ticks += int64(pickTicks * len(a.picks))
}

// diver looks for a first solution, or for a better one than the other arms began with.
type diver struct {
	plan    *branch.Plan
	adviser *advice.Adviser
	first   kernel.Cell  // the first pick that may be open
	timed   []kernel.Int // the earliest first, as expected

	picks    []pick
	dives    int
	brancher engine.Brancher // nil between dives
	budget   engine.Budget
}

func (a *arm) diving() bool {
	return a.Dives > 0 && (a.board.Best() == nil || a.dives < a.Dives)
}

func (a *arm) dive(deadline int64) {
	w := a.w
	if a.brancher == nil {
		if !w.Restart() {
			return
		}
		a.brancher, a.budget = a.nextBrancher(), w.Conflicts(branch.Luby(diveConflicts)(int64(a.dives)))
	}
	outcome := w.Dive(a.brancher, 0, a.budget.Until(deadline))
	if outcome == engine.Solved {
		w.Accept()
	}
	if outcome != engine.Paused || w.Store.Conflicts >= a.budget.Conflicts {
		a.brancher = nil
		a.dives++
	}
}

// nextBrancher asks the network at growing intervals. Between them, search by activity goes on
// from the phases that the last such dive left.
func (a *arm) nextBrancher() engine.Brancher {
	switch {
	case a.Dives > 1 && a.dives == 1:
		return branch.Sequence{a.adviser.NewOrder(a.plan), a.plan.Activity()}
	case a.dives&(a.dives-1) == 0:
		a.rank(a.dives > 0)
		return branch.Sequence{likeliestFirst{a}, dispatch{a}, a.plan.Search, a.plan.Activity()}
	}
	return a.plan.Guided()
}

// rank orders the options by how likely they are. The dear value of a two-valued variable is
// left to propagation: it is the likelier one of most, and would be taken for all.
func (a *arm) rank(shaken bool) {
	priors := a.forecaster.Forecast(nil)
	a.picks = a.picks[:0]
	for i, q := range a.forecaster.Questions {
		for k, key := range priors[:len(q.Options)] {
			if shaken {
				key *= 1 + a.w.Random.Float32()
			}
			if k != q.Dear && (k == 0 || !q.Timed) {
				a.picks = append(a.picks, pick{key, int32(i), int32(k)})
			}
		}
		priors = priors[len(q.Options):]
	}
	a.sortPicks()
	a.timed = a.timed[:0]
	a.picks = slices.DeleteFunc(a.picks, func(p pick) bool {
		q := &a.forecaster.Questions[p.question]
		if q.Timed {
			a.timed = append(a.timed, q.X)
		}
		return q.Timed
	})
	a.w.Store.Save(a.first, 0)
}

type likeliestFirst struct{ *arm }

func (b likeliestFirst) Next() (kernel.Atom, bool) {
	s := b.w.Store
	for i := s.Load(b.first); i < int64(len(b.picks)); i++ {
		q := &b.forecaster.Questions[b.picks[i].question]
		if value := q.Options[b.picks[i].option].Min; !s.Fixed(q.X) && s.Contains(q.X, value) {
			s.Save(b.first, i)
			return branch.Assign(s, q.X, value), true
		}
		s.Ticks++
	}
	s.Save(b.first, int64(len(b.picks)))
	return kernel.Atom{}, false
}

// dispatch starts the task that can start soonest, and among equals the one that is expected first.
type dispatch struct{ *arm }

func (b dispatch) Next() (kernel.Atom, bool) {
	s := b.w.Store
	s.Ticks += int64(len(b.timed) / 4)
	var next kernel.Int
	found := false
	for _, x := range b.timed {
		if !s.Fixed(x) && (!found || s.Min(x) < s.Min(next)) {
			next, found = x, true
		}
	}
	if !found {
		return kernel.Atom{}, false
	}
	return next.AtMost(s.Min(next)), true
}
