package kernel

import (
	"slices"
	"sort"
)

// A variable's events are linked from the latest back. A wide one may have thousands, so a walk of
// more than longChain steps goes on by bisection, in a list that is made for it.
const longChain = 1 + 24/haste

// chain lists a variable's events, earliest first.
type chain struct {
	v      Var
	events []int32
}

// chainOf brings the list of v up to date.
func (s *Store) chainOf(v Var) []int32 {
	at, known := s.chainAt[v]
	if !known {
		if s.chainAt == nil {
			s.chainAt = map[Var]int{}
		}
		at = len(s.chains)
		s.chainAt[v] = at
		s.chains = append(s.chains, chain{v: v, events: []int32{0}})
	}
	c := &s.chains[at]
	listed := len(c.events)
	for e := s.nodes[v].event; e > c.events[listed-1]; e = s.trail[e].prev {
		c.events = append(c.events, e)
	}
	slices.Reverse(c.events[listed:])
	return c.events[1:]
}

// trimChains drops the events that have left the trail, and the lists that are then empty.
func (s *Store) trimChains() {
	kept := s.chains[:0]
	for _, c := range s.chains {
		end, _ := slices.BinarySearch(c.events, int32(len(s.trail)))
		c.events = c.events[:end]
		if end > 1 {
			s.chainAt[c.v] = len(kept)
			kept = append(kept, c)
		} else {
			delete(s.chainAt, c.v)
		}
	}
	s.chains = kept
}

// lowBefore returns the lower bound that v had before an event, given that it has risen since.
func (s *Store) lowBefore(v Var, event int32) int64 {
	first := &s.trail[s.nodes[v].event]
	if first.v != v { // v is a bound literal, and this the event of its integer
		return s.nodes[v].min - 1
	}
	for range longChain {
		if first.prev < event {
			return first.old
		}
		first = &s.trail[first.prev]
	}
	events := s.chainOf(v)
	at, _ := slices.BinarySearch(events, event)
	return s.trail[events[at]].old
}

// eventOf returns the first event after which a true atom held.
func (s *Store) eventOf(a Atom) int32 {
	e := s.nodes[a.Var].event
	for range longChain {
		if s.trail[e].old < a.Min {
			return e
		}
		e = s.trail[e].prev
	}
	events := s.chainOf(a.Var)
	later := sort.Search(len(events), func(i int) bool { return s.trail[events[i]].old >= a.Min })
	if later == 0 {
		return 0
	}
	return events[later-1]
}
