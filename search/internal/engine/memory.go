package engine

const (
	// bytesPerLoadTick turns the time that posting takes into the least memory that it takes.
	bytesPerLoadTick      = 6
	nogoodsPerMemoryCheck = 256
)

// Starved is what a worker panics with if its store cannot grow. The worker is of no use afterwards.
type Starved struct{ Err error }

// Starve ends the board's search for lack of memory. The run goes on without an inner board.
func (b *Board) Starve(cause Starved) {
	if b.Inner() {
		b.Stop()
	} else {
		b.Fail(cause.Err)
	}
}

// WorkerBytes estimates, on the low side, the memory of a new worker.
func (b *Board) WorkerBytes() int64 { return bytesPerLoadTick * b.LoadTicks() }

// Crowded reports whether the run, with so many bytes more, would be near its memory limit.
func (b *Board) Crowded(bytes int64) bool { return b.run().Memory.Near(bytes) }

// reserve is asked before the worker's store allocates so many bytes.
func (w *Worker) reserve(bytes int64) {
	b := w.Board
	for {
		err := b.run().Memory.Check(bytes)
		if err == nil {
			return
		}
		if !w.seat.first || b.MakeRoom == nil || !b.MakeRoom() {
			panic(Starved{err})
		}
	}
}

// economize gives up nogoods, once, when memory is nearly used up.
func (w *Worker) economize() {
	if !w.frugal && w.Board.Crowded(0) {
		w.frugal = true
		w.Store.Economize()
	}
}

// overgrown reports whether the trail is out of all proportion, as when each decision moves every
// other bound. A dive then starts over, unless the run depends on it for a solution. The limit
// grows with the run, so that every dive ends at last.
func (w *Worker) overgrown() bool {
	const leastEvents, eventsPerVariable, ticksPerEvent = 1 << 19, 4, 1 << 9
	events := int64(w.Store.Events())
	if events < leastEvents || w.FollowsModel || w.Board.Best() == nil || !w.Board.Optimizes() {
		return false
	}
	return events > leastEvents+eventsPerVariable*int64(w.Store.NumVars())+(w.Board.Elapsed()+w.Clock())/ticksPerEvent
}
