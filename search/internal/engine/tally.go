package engine

import (
	"time"

	"github.com/seapearl/seapearl-go/kernel"
)

// Tally counts the work of a worker, or of all.
type Tally struct {
	kernel.Counters
	Nodes, Restarts, PeakDepth     int64
	IntVars, BoolVars, Propagators int64
	// Loaded is when the model was posted, or zero before that.
	Loaded time.Time
}

// Publish shows the worker's counts on the board. Dives do so from time to time.
func (w *Worker) Publish() {
	s := w.Store
	w.Counters = s.Counters
	w.IntVars = int64(s.NumInts())
	w.BoolVars = int64(s.NumVars() - s.NumInts() - 1)
	w.Propagators = int64(s.NumPropagators())
	w.Board.mutex.Lock()
	defer w.Board.mutex.Unlock()
	w.seat.published = w.Tally
	w.chargeKinds()
}

// Tally adds up the work that the workers have published. Sizes are those of the first.
func (b *Board) Tally() Tally {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	var sum Tally
	for _, seat := range b.seats {
		own := seat.published
		sum.add(own)
		if seat.first {
			sum.IntVars, sum.BoolVars, sum.Propagators = own.IntVars, own.BoolVars, own.Propagators
		}
		if sum.Loaded.IsZero() {
			sum.Loaded = own.Loaded
		}
	}
	for _, inner := range b.inner {
		sum.add(inner.Tally())
	}
	sum.add(b.closed)
	return sum
}

func (t *Tally) add(other Tally) {
	t.Nodes += other.Nodes
	t.Restarts += other.Restarts
	t.Conflicts += other.Conflicts
	t.Propagations += other.Propagations
	t.Nogoods += other.Nogoods
	t.Backjumps += other.Backjumps
	t.Ticks += other.Ticks
	t.PeakDepth = max(t.PeakDepth, other.PeakDepth)
}
