package lns

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/branch"
)

// minRefusals is how many values may fail to be kept before a neighbourhood counts as empty.
const minRefusals = 4

// search looks for solutions up to a cost in the confined neighbourhood, and makes the last its
// current one. To differ is to change a freed variable; to descend is to go on from the first solution to ever
// better ones. It reports whether the neighbourhood was searched to the end.
func (a *Improver) search(limit int64, differ, descend bool) (finished bool) {
	w, s := a.w, a.w.Store
	w.Guide = w.SnapshotOf(a.current)
	defer s.Backtrack(0)
	s.OpenLevel()
	if !a.impose(limit) || differ && !a.changeOne() {
		return true
	}
	w.Random.Shuffle(len(a.kept), func(i, j int) { a.kept[i], a.kept[j] = a.kept[j], a.kept[i] })
	if !a.keepAll(a.kept) {
		return true
	}
	a.keepAll(a.alsoKept)
	effort := 1 + int64(a.Effort*float64(firstConflicts-1+firstConflicts*a.failures/200))
	brancher := a.way.Brancher
	if a.focus != nil {
		brancher = branch.Sequence{a.focus, brancher}
	}
	found, finished := w.Descend(brancher, effort, descend)
	if found != nil {
		a.current = found
	}
	return finished
}

// keepAll keeps the current values of some variables, as Keep would one by one, and reports false if too many are
// refused. Half of those that are left go together while that works, as each propagation may sweep the whole model.
func (a *Improver) keepAll(xs []kernel.Int) bool {
	refusals := minRefusals + len(a.freed)/2
	for batch := len(xs); len(xs) > 0 && refusals >= 0; {
		batch = max(min(batch, len(xs)/2), 1)
		switch kept := a.w.KeepAll(xs[:batch], a.valueOf); {
		case kept:
			xs = xs[batch:]
			batch += (batch + 1) / 2
		case batch > 1:
			batch /= 4
		default:
			xs = xs[1:]
			refusals--
		}
	}
	return refusals >= 0
}

func (a *Improver) impose(limit int64) bool {
	w := a.w
	if a.order == nil {
		return w.ImposeAll(a.assumed) && w.Impose(a.unordered.Atom()) && w.Impose(w.Cost.AtMost(limit))
	}
	return assume(w.Store, w.Cost.AtMost(limit)) && w.ImposeAll(a.assumed) && a.order(a)
}

// changeOne takes its current value from a freed variable.
func (a *Improver) changeOne() bool {
	w, s := a.w, a.w.Store
	for range len(a.freed) {
		if x := a.freed[w.Random.IntN(len(a.freed))]; !s.Fixed(x) {
			value := a.valueOf(x)
			return !s.Contains(x, value) || w.Impose(s.Differs(x, value))
		}
	}
	return false
}
