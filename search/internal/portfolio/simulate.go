package portfolio

import (
	"cmp"
	"math"
	"slices"
)

// lane is a simulated thread: its clock, and the turn that ends there.
type lane struct {
	clock int64
	entry *entry
	spent int64
}

// simulate runs the turns of several threads one after another, always on the thread that is furthest
// behind. An arm stays taken until that thread's clock has come to the end of its turn.
func (s *Scheduler) simulate(threads int) {
	lanes := make([]*lane, threads)
	for i := range lanes {
		lanes[i] = &lane{clock: s.board.Elapsed()}
	}
	byClock := func(a, b *lane) int { return cmp.Compare(a.clock, b.clock) }
	for s.goesOn(math.MaxInt64) {
		l := slices.MinFunc(lanes, byClock)
		if l.entry != nil {
			l.entry.running = false
			s.settle(l.entry, l.spent)
		}
		l.entry, l.spent = s.richest(), shortestTurn
		switch {
		case l.entry != nil:
			l.entry.running = true
			l.spent, _ = s.turn(l.entry.arm, s.turnLength())
		case !s.anyRunning():
			s.board.Elapse(shortestTurn)
		}
		l.clock += max(l.spent, 1)
	}
	s.board.SetSlowest(slices.MaxFunc(lanes, byClock).clock)
}
