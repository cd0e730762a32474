package engine

import (
	"maps"
	"time"
)

// spending is where a run's work has gone, by name.
type spending struct{ arms, kinds map[string]int64 }

func (b *Board) chargeArm(name string, spent time.Duration) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.spending.arms[name] += int64(spent)
}

// chargeKinds moves what a worker's propagators have spent to the run. The board's mutex is held.
func (w *Worker) chargeKinds() {
	for kind, ticks := range w.Store.Spent {
		w.Board.spending.kinds[w.Store.KindName(kind)] += ticks
	}
	clear(w.Store.Spent)
}

// Spending returns the nanoseconds of each arm, and under Profiles the ticks of each kind of propagator.
func (b *Board) Spending() (arms, kinds map[string]int64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return maps.Clone(b.spending.arms), maps.Clone(b.spending.kinds)
}
