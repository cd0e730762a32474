package lns

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// A search has stalled after stallAfter neighbourhoods without a gain, and at least as many as led to its last.
	stallAfter = 150
	// kickConflicts is the effort to complete what a kick keeps.
	kickConflicts = 300
)

// excursions take turns with the best solution once that has stalled. Each starts from a
// kick, which forgets a part of it whatever that costs, and descends until it stalls too.
type excursions struct {
	// steps counts the neighbourhoods since the search set out or came home, and gained is that count at its last gain.
	steps, gained int
	// failures is the count to come home to.
	failures int
}

// travel is called after each neighbourhood.
func (a *Improver) travel(hasGained bool) {
	e := &a.excursions
	e.steps++
	if hasGained {
		e.gained = e.steps
	}
	isAway := a.adopted != nil
	switch {
	case isAway && a.adopted == a.w.Board.Best():
		a.adopted = nil
	case e.steps-e.gained < max(stallAfter, e.gained):
	case isAway:
		a.Adopt(nil)
		a.failures = e.failures
		e.steps, e.gained = 0, 0
	default:
		e.failures = a.failures
		if start := a.kick(); start != nil {
			a.Adopt(start)
		}
		e.steps, e.gained = 0, 0
	}
}

// kick returns a solution in which a random share of the decisions is steered at random, or nil.
func (a *Improver) kick() *engine.Incumbent {
	w, s := a.w, a.w.Store
	if !w.Restart() {
		return nil
	}
	pool, strength := w.Decisions().Ints, w.Random.Float64()
	if len(pool) == 0 {
		return nil
	}
	w.Guide = w.SnapshotOf(a.best)
	defer s.Backtrack(0)
	s.OpenLevel()
	if !w.Impose(a.unordered.Atom()) {
		return nil
	}
	free := make([]bool, len(pool))
	byPosition(a, pool, share(strength*strength, len(pool)), free)
	var scattered []kernel.Int
	for i, x := range pool {
		if free[i] {
			scattered = append(scattered, x)
		}
	}
	w.Random.Shuffle(len(scattered), func(i, j int) { scattered[i], scattered[j] = scattered[j], scattered[i] })
	// Values are drawn from the solution, as a wide domain is mostly far from any good one.
	for _, x := range scattered {
		value, _ := s.ValueIn(w.Guide, scattered[w.Random.IntN(len(scattered))])
		w.Keep(x, value)
	}
	found, _ := w.Descend(a.ways[0], kickConflicts, false)
	return found
}
