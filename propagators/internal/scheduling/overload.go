package scheduling

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/internal/backoff"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// overload fails when a window of time cannot hold the compulsory parts in it and the rest of
// the tasks that lie inside it (Vilím, "Timetable edge finding", 2011), in O(n log n).
// It runs after the timetable, whose profile it reads.
type overload struct {
	kernel.Eager
	pacer        backoff.Pacer
	table        *timetable
	starts, ends []timed
	overlaps     []timed
	used         []int64 // by step: the energy of the profile before it
	tree         envelopeTree
	why          []kernel.Atom
}

func (p *overload) Attach(w kernel.Watcher) {
	for i := range p.table.tasks {
		p.table.tasks[i].watch(p.table.store, w)
	}
	w.OnMax(p.table.capacity)
}

func (p *overload) Propagate(s *kernel.Store) bool { return p.pacer.Run(s, p.rewindAndCheck) }

func (p *overload) rewindAndCheck(s *kernel.Store) bool {
	p.table.rewind(s)
	return p.check(s)
}

// freeLength is how much of task i is not in the profile.
func (p *overload) freeLength(s *kernel.Store, i int32) int64 {
	own := &p.table.parts[i]
	return s.Min(p.table.tasks[i].Length) - (own.to - own.from)
}

// collect lists the tasks with energy outside the profile. It reports false if there is none,
// or if energies might overflow.
func (p *overload) collect(s *kernel.Store) bool {
	p.starts, p.ends = p.starts[:0], p.ends[:0]
	var reach, energy int64
	for i := range int32(len(p.table.tasks)) {
		t := &p.table.tasks[i]
		if s.Min(t.demand) == 0 {
			continue
		}
		reach = max(reach, -s.Min(t.Start), s.Max(t.End))
		energy = arith.Add(energy, arith.Mul(s.Min(t.demand), s.Max(t.Length)))
		if p.freeLength(s, i) > 0 {
			p.starts = append(p.starts, timed{s.Min(t.Start), i})
		}
	}
	s.Ticks += int64(len(p.table.tasks))
	return len(p.starts) > 0 && max(energy, arith.Mul(reach, s.Max(p.table.capacity))) <= post.Modest
}

func (p *overload) check(s *kernel.Store) bool {
	if !p.collect(s) {
		return true
	}
	sortByTime(s, p.starts)
	for leaf, e := range p.starts {
		p.ends = append(p.ends, timed{s.Max(p.table.tasks[e.index].End), int32(leaf)})
	}
	sortByTime(s, p.ends)
	steps := p.table.profile
	p.used = append(slices.Grow(p.used[:0], len(steps)), 0, 0)
	for k := 1; k+1 < len(steps); k++ {
		p.used = append(p.used, p.used[k]+steps[k].height*(steps[k+1].from-steps[k].from))
	}
	p.tree.reset(len(p.starts))
	for _, end := range p.ends {
		start := p.starts[end.index]
		energy := p.freeLength(s, start.index) * s.Min(p.table.tasks[start.index].demand)
		p.tree.set(int(end.index), member(p.roomBefore(s, start.time), energy))
		if p.tree[1].envelope > p.roomBefore(s, end.time) {
			return p.refute(s, p.starts[p.tree.critical(1)].time, end.time)
		}
	}
	return true
}

// roomBefore returns the energy that the profile leaves up to a time, from an arbitrary origin.
func (p *overload) roomBefore(s *kernel.Store, time int64) int64 {
	k := p.table.profile.at(time)
	step := p.table.profile[k]
	return s.Max(p.table.capacity)*time - p.used[k] - step.height*(time-step.from)
}

// leastOverlap returns how long a task was sure to run within a window, if that is positive.
func leastOverlap(past kernel.Past, t *task, from, to int64) int64 {
	if past.Min(t.demand) == 0 {
		return 0
	}
	return max(0, min(past.Min(t.Length), to-from, past.Min(t.End)-from, to-past.Max(t.Start)))
}

// refute fails if the least overlaps of the tasks overload a window.
func (p *overload) refute(s *kernel.Store, from, to int64) bool {
	var overloaded bool
	p.why, overloaded = p.explainEnergy(s.Now(), from, to, 0, -1, p.why[:0])
	return !overloaded || s.Fail(p.why...)
}

// explainEnergy appends why the tasks but one leave a window no room for some more energy, and reports whether
// that is so. It spends the excess on leaving tasks out, and then on loosening the others.
func (p *overload) explainEnergy(past kernel.Past, from, to, more int64, except int32, why []kernel.Atom) ([]kernel.Atom, bool) {
	tasks, capacity := p.table.tasks, p.table.capacity
	spare := more - past.Max(capacity)*(to-from) - 1
	p.overlaps = p.overlaps[:0]
	for i := int32(len(tasks)) - 1; i >= 0; i-- {
		if overlap := leastOverlap(past, &tasks[i], from, to); overlap > 0 && i != except {
			p.overlaps = append(p.overlaps, timed{overlap, i})
			spare += overlap * past.Min(tasks[i].demand)
		}
	}
	if spare < 0 || from >= to {
		return why, false
	}
	why = atLeast(why, capacity.Neg(), -past.Max(capacity))
	needed := p.overlaps[:0]
	for _, e := range p.overlaps {
		if energy := e.time * past.Min(tasks[e.index].demand); energy <= spare {
			spare -= energy
		} else {
			needed = append(needed, e)
		}
	}
	for _, e := range needed {
		t := &tasks[e.index]
		demand := past.Min(t.demand)
		overlap := e.time - spare/demand
		spare %= demand
		why = append(why, t.End.AtLeast(from+overlap), t.Start.AtMost(to-overlap))
		why = atLeast(atLeast(why, t.Length, overlap), t.demand, demand)
	}
	return why, true
}
