package engine

import (
	"weak"

	"github.com/seapearl/seapearl-go/kernel"
)

// seat is what the board knows of a worker. It does not keep the worker of a dropped arm alive.
type seat struct {
	store weak.Pointer[kernel.Store]
	// first marks the first worker that posts the model.
	first     bool
	published Tally
}

func (b *Board) newSeat(s *kernel.Store, role Role) *seat {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	taken := &seat{store: weak.Make(s), first: role != Outsider && !b.posted}
	b.posted = b.posted || taken.first
	b.seats = append(b.seats, taken)
	if b.Stopped() {
		s.Interrupt()
	}
	return taken
}

func (s *seat) interrupt() {
	if store := s.store.Value(); store != nil {
		store.Interrupt()
	}
}
