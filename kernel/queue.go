package kernel

import "math/bits"

// Propagator narrows domains, and says why when asked.
type Propagator interface {
	// Attach subscribes to the changes that can make it narrow.
	Attach(w Watcher)
	// Propagate reports false on conflict. It runs once after posting, and again after
	// each change that it subscribed to, its own included. Once its variables are fixed
	// it must fail unless the constraint holds.
	Propagate(s *Store) bool
	// Explain appends atoms that were true in the past and imply need. need is on the
	// Var that was given to Set with this hint, and may be weaker than what was set.
	Explain(past Past, need Atom, hint int32, why []Atom) []Atom
}

// Eager is embedded by propagators that give their premises at once and never call Set.
type Eager struct{}

// Explain is never reached.
func (Eager) Explain(Past, Atom, int32, []Atom) []Atom {
	panic("kernel: an Eager propagator called Set")
}

// Priority orders the queue: a propagator waits until all cheaper ones are done.
type Priority uint8

// The priorities, by the cost of one run.
const (
	Fast Priority = iota
	Linear
	Slow
	Slowest
	priorities
)

// Outcome is how propagation ended.
type Outcome uint8

// The outcomes.
const (
	Fixpoint Outcome = iota
	Conflict
	// Creeping means that a bound keeps moving in small steps; see Store.Bisection.
	Creeping
	Interrupted
)

const noTag = -1

type slot struct {
	propagator Propagator
	changes    []int32
	next       int32 // in the queue
	priority   Priority
	queued     bool
	kind       uint8
}

type wake struct {
	slot, tag int32
	guard     Lit
}

// slackTerm keeps a cell at a constant minus a weighted sum of lower bounds.
type slackTerm struct {
	weight, wakeBelow int64
	cell              Cell
	slot              int32
	guard             Lit
}

type listeners struct {
	wakes []wake
	terms []slackTerm
}

type queue struct {
	profile
	slots       []slot // from 1 on
	first, last [priorities]int32
	waiting     uint8 // a bit for each priority that is not empty
	running     int32
	changes     []int32
	// postponed is work that was still queued when a level was opened above it.
	postponed []wake
	creeper   Var
}

// Post adds a propagator at the root.
func (s *Store) Post(p Propagator, priority Priority) {
	id := int32(len(s.slots))
	s.slots = push(s.slots, slot{propagator: p, priority: priority, kind: s.kind})
	s.enqueue(id)
	p.Attach(Watcher{s, wake{id, noTag, True}})
}

// NumPropagators counts the propagators posted.
func (s *Store) NumPropagators() int { return len(s.slots) - 1 }

// Retire stops the running propagator from ever being woken again. It is for the root only.
func (s *Store) Retire() { s.slots[s.running].queued = true }

// Changes returns the tags of the subscriptions that fired since the running propagator
// last ran. On its first run that is all of them. A tag may repeat, or come without a change.
func (s *Store) Changes() []int32 { return s.changes }

// Watcher subscribes one propagator.
type Watcher struct {
	store *Store
	wake  wake
}

// Tagged returns a watcher whose subscriptions report a tag, 0 or more, in Store.Changes.
func (w Watcher) Tagged(tag int32) Watcher {
	w.wake.tag = tag
	w.store.wake(w.wake)
	return w
}

// Guarded returns a watcher whose subscriptions are silent while guard is false.
func (w Watcher) Guarded(guard Lit) Watcher {
	w.wake.guard = guard
	return w
}

func (w Watcher) listeners(index *int32) *listeners {
	s := w.store
	if *index == 0 {
		*index = int32(len(s.listeners))
		s.listeners = push(s.listeners, listeners{})
	}
	return &s.listeners[*index]
}

func (w Watcher) subscribe(x Int, index *int32) {
	if !w.store.Fixed(x) {
		l := w.listeners(index)
		l.wakes = append(l.wakes, w.wake)
	}
}

// OnMin wakes the propagator when the lower bound of x rises.
func (w Watcher) OnMin(x Int) { w.subscribe(x, &w.store.nodes[x.Var].listeners) }

// OnMax wakes the propagator when the upper bound of x falls.
func (w Watcher) OnMax(x Int) { w.OnMin(x.Neg()) }

// OnTrue wakes the propagator when l becomes true.
func (w Watcher) OnTrue(l Lit) { w.OnMin(l.Int()) }

// OnBounds wakes the propagator when either bound of x moves.
func (w Watcher) OnBounds(x Int) {
	w.OnMin(x)
	w.OnMax(x)
}

// OnFix wakes the propagator when x is left with one value.
func (w Watcher) OnFix(x Int) {
	if w.store.IsBool(x.Var) {
		w.OnBounds(x)
	} else {
		w.subscribe(x, &w.store.domainOf(x.Var).onFix)
	}
}

// OnDomain wakes the propagator when x loses any value.
func (w Watcher) OnDomain(x Int) {
	w.OnBounds(x)
	if !w.store.IsBool(x.Var) {
		w.subscribe(x, &w.store.domainOf(x.Var).onHole)
	}
}

// OnSlack lowers a cell by weight for each step that v's lower bound rises. It wakes the
// propagator when the cell is negative, or is under wakeBelow while the guard is true.
func (w Watcher) OnSlack(slack Cell, v Var, weight, wakeBelow int64) {
	l := w.listeners(&w.store.nodes[v].listeners)
	l.terms = append(l.terms, slackTerm{weight, wakeBelow, slack, w.wake.slot, w.wake.guard})
}

func (s *Store) notify(index int32, rise int64) {
	l := &s.listeners[index]
	s.Ticks += int64(len(l.wakes)+len(l.terms)) >> 2
	for _, w := range l.wakes {
		if s.truth[w.guard] >= 0 {
			s.wake(w)
		}
	}
	for i := range l.terms {
		t := &l.terms[i]
		// A false guard stays false for as long as this rise stands, so the cell may lag.
		if guard := s.truth[t.guard]; guard >= 0 {
			slack := s.Load(t.cell) - t.weight*rise
			s.Save(t.cell, slack)
			if slack < t.wakeBelow*int64(guard) {
				s.wake(wake{t.slot, noTag, True})
			}
		}
	}
}

func (s *Store) wake(w wake) {
	p := &s.slots[w.slot]
	if w.tag != noTag {
		p.changes = append(p.changes, w.tag)
	}
	if !p.queued {
		s.enqueue(w.slot)
	}
}

func (s *Store) enqueue(id int32) {
	p := &s.slots[id]
	p.queued, p.next = true, 0
	level := p.priority % priorities
	if s.waiting&(1<<level) == 0 {
		s.waiting |= 1 << level
		s.first[level] = id
	} else {
		s.slots[s.last[level]].next = id
	}
	s.last[level] = id
}

func (s *Store) dequeue() *slot {
	level := Priority(bits.TrailingZeros8(s.waiting)) % priorities
	s.running = s.first[level]
	p := &s.slots[s.running]
	p.queued = false
	if s.first[level] = p.next; p.next == 0 {
		s.waiting &^= 1 << level
	}
	return p
}

// postponeQueue notes the queue's content, so that a level left short of its fixpoint is
// finished when the search comes back to it.
func (s *Store) postponeQueue() {
	for level, id := range s.first {
		for ; s.waiting&(1<<level) != 0 && id != 0; id = s.slots[id].next {
			s.postponed = append(s.postponed, wake{id, noTag, True})
			for _, tag := range s.slots[id].changes {
				s.postponed = append(s.postponed, wake{id, tag, True})
			}
		}
	}
}

// restoreQueue replaces the queue by a stretch of the postponed work.
func (s *Store) restoreQueue(from, to int) {
	for s.waiting != 0 {
		p := s.dequeue()
		p.changes = p.changes[:0]
	}
	for _, w := range s.postponed[from:to] {
		s.wake(w)
	}
	s.postponed = s.postponed[:from]
}

// Propagate runs clauses and propagators until nothing changes.
func (s *Store) Propagate() Outcome {
	if s.refuted {
		s.conflict = s.conflict[:0]
		return Conflict
	}
	outcome := s.propagate()
	if outcome == Conflict {
		s.Conflicts++
		if checked {
			s.checkConflict()
		}
		if s.anyUnbounded {
			s.auditPremises(s.conflict)
		}
		if s.level == 0 {
			s.refute()
		}
	}
	return outcome
}

func (s *Store) propagate() Outcome {
	if s.factsStale && !s.assertFacts() {
		return Conflict
	}
	start := len(s.trail)
	inspectAt := start + firstInspection
	for {
		if s.head < len(s.trail) && !s.propagateClauses() {
			return Conflict
		}
		if s.interrupted.Load() {
			return Interrupted
		}
		if s.waiting == 0 {
			return Fixpoint
		}
		if len(s.trail) > inspectAt {
			if outcome := s.inspectCreep(int32(start)); outcome != Fixpoint {
				return outcome
			}
			inspectAt += min(inspectAt-start, lastInspection)
		}
		p := s.dequeue()
		s.changes = s.changes[:0]
		if len(p.changes) > 0 {
			s.changes, p.changes = append(s.changes, p.changes...), p.changes[:0]
		}
		s.Propagations++
		s.Ticks += propagationTicks
		var holds bool
		if s.Spent == nil {
			holds = p.propagator.Propagate(s)
		} else {
			holds = s.runCounted(p)
		}
		if !holds {
			return Conflict
		}
	}
}
