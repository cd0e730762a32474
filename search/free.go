package search

import (
	"slices"

	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

func searchFreely(w *engine.Worker, plan *branch.Plan) {
	f := newFreeSearch(w, plan)
	for f.next() {
		w.Accept()
	}
}

func findFirst(w *engine.Worker, plan *branch.Plan) bool { return newFreeSearch(w, plan).next() }

// freeSearch takes turns, restart by restart, between activity and the model's own search.
type freeSearch struct {
	w         *engine.Worker
	branchers []engine.Brancher
	restarts  branch.Schedule
	run       int64
}

func newFreeSearch(w *engine.Worker, plan *branch.Plan) *freeSearch {
	activity := branch.Sequence{plan.Activity()}
	f := &freeSearch{w: w, restarts: branch.Luby(100)}
	if len(plan.Groups) > 0 {
		f.branchers = append(f.branchers, slices.Concat(plan.Search, activity))
	}
	f.branchers = append(f.branchers, slices.Concat(plan.WarmStarts, activity))
	return f
}

// next reports whether the store holds a new solution.
func (f *freeSearch) next() bool {
	w, turns := f.w, int64(len(f.branchers))
	for ; w.Restart(); f.run++ {
		if w.Dive(f.branchers[f.run%turns], 0, w.Conflicts(f.restarts(f.run/turns))) == engine.Solved {
			return true
		}
	}
	return false
}
