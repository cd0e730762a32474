package portfolio

import (
	"runtime"

	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Near the memory limit, arms are dropped one by one. The first stays to the end.

// admit reports whether an arm may have its turn. One without a worker is dropped if there is no room for that.
func (s *Scheduler) admit(e *entry) bool {
	if !e.started && e != &s.entries[0] && s.board.Crowded(s.board.WorkerBytes()) {
		*e = entry{}
		return false
	}
	e.started = true
	return true
}

// relieve follows the turn of an arm, which may have ended for lack of memory.
func (s *Scheduler) relieve(ran *entry, starved *engine.Starved) {
	switch {
	case starved != nil && ran == &s.entries[0]:
		s.board.Starve(*starved)
	case starved != nil:
		drop(ran)
	case s.board.Crowded(0):
		s.dropWeakest()
	}
}

func (s *Scheduler) makeRoom() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.dropWeakest()
}

// dropWeakest drops the idle arm that deserves the least time, and reports whether there was one.
func (s *Scheduler) dropWeakest() bool {
	var weakest *entry
	for i := 1; i < len(s.entries); i++ {
		e := &s.entries[i]
		if e.started && !e.running && (weakest == nil || e.weight < weakest.weight) {
			weakest = e
		}
	}
	if weakest != nil {
		drop(weakest)
	}
	return weakest != nil
}

func drop(e *entry) {
	*e = entry{}
	runtime.GC() // so that the next look sees what this has freed
}
