package scheduling

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/internal/backoff"
)

// edges reasons about sets of tasks on a unary resource, in one direction of time: overload
// checking, edge finding and detectable precedences, each in O(n log n) (Vilím, "Global
// constraints in scheduling", 2007). Edge finding only raises a task's end, which makes the
// precedences detectable that then raise its start; so each explanation has one window.
type edges struct {
	pacer backoff.Pacer
	tasks []task
	store *kernel.Store

	// The leaves are the tasks that may be present. The other lists index them.
	leaves       []leaf
	first, other []timed
	tree         envelopeTree
	pushes       journal[window]
	chosen       []timed
	why          []kernel.Atom
}

// leaf is a task's bounds when the run began.
type leaf struct {
	start, length int64
	task          int32
	present       bool
}

// window is the hint behind a push: the tasks that start from one time on and, by another,
// have started (if the push is on a start) or ended (if it is on an end).
type window struct {
	from, by int64
	task     int32
	onEnd    bool
	absent   bool // the push left the task no room
}

// postEdges adds the rules for both directions. Two tasks gain nothing from them.
func postEdges(s *kernel.Store, tasks []task) {
	if len(tasks) < 3 {
		return
	}
	mirrored := make([]task, len(tasks))
	for i, t := range tasks {
		mirrored[i] = task{t.mirrored(), t.demand}
	}
	for _, direction := range [][]task{tasks, mirrored} {
		s.Post(&edges{tasks: direction, store: s, pushes: journal[window]{size: s.NewCell(0)}}, kernel.Slowest)
	}
}

func (p *edges) Attach(w kernel.Watcher) {
	for i := range p.tasks {
		p.tasks[i].watch(p.store, w)
	}
}

func (p *edges) Propagate(s *kernel.Store) bool { return p.pacer.Run(s, p.filter) }

func (p *edges) filter(s *kernel.Store) bool {
	p.collect(s)
	return p.findEdges(s) && p.detectPrecedences(s)
}

func (p *edges) collect(s *kernel.Store) {
	p.first, p.leaves = p.first[:0], p.leaves[:0]
	for i := range p.tasks {
		if t := &p.tasks[i]; s.Max(t.demand) > 0 && !s.Endless(t.Start.Var) {
			p.first = append(p.first, timed{s.Min(t.Start), int32(i)})
		}
	}
	sortByTime(s, p.first)
	for _, e := range p.first {
		t := &p.tasks[e.index]
		p.leaves = append(p.leaves, leaf{e.time, s.Min(t.Length), e.index, s.Min(t.demand) > 0})
	}
}

func (p *edges) findEdges(s *kernel.Store) bool {
	p.tree.reset(len(p.leaves))
	tree, ends := p.tree, p.first[:0]
	for k, l := range p.leaves {
		tree[tree.leaves()+k] = candidate(l.start, l.length)
		if l.present {
			tree[tree.leaves()+k] = member(l.start, l.length)
		}
		ends = append(ends, timed{s.Max(p.tasks[l.task].End), int32(k)})
	}
	tree.joinAll()
	sortByTime(s, ends)
	for _, end := range slices.Backward(ends) {
		if tree[1].envelope > end.time {
			w := window{from: p.leaves[tree.critical(1)].start, by: end.time, task: -1, onEnd: true}
			p.why = p.explainEnd(s.Now(), w, end.time+1, p.why[:0])
			return s.Fail(p.why...)
		}
		for tree[1].envelopeWith > end.time {
			first, last := tree.criticalWith()
			if !p.raise(s, tree[1].envelopeWith, window{from: p.leaves[first].start, by: end.time, task: p.leaves[last].task, onEnd: true}) {
				return false
			}
			tree.set(last, vacant)
		}
		if l := p.leaves[end.index]; l.present {
			tree.set(int(end.index), candidate(l.start, l.length))
		}
	}
	return true
}

func (p *edges) detectPrecedences(s *kernel.Store) bool {
	ends, starts := p.first[:0], p.other[:0]
	for k, l := range p.leaves {
		t := &p.tasks[l.task]
		if !l.present || !s.Fixed(t.Start) {
			ends = append(ends, timed{s.Min(t.End), int32(k)})
		}
		if l.present {
			starts = append(starts, timed{s.Max(t.Start), int32(k)})
		}
	}
	p.other = starts
	sortByTime(s, ends)
	sortByTime(s, starts)
	p.tree.reset(len(p.leaves))
	tree := p.tree
	for _, end := range ends {
		for ; len(starts) > 0 && starts[0].time < end.time; starts = starts[1:] {
			l := p.leaves[starts[0].index]
			tree.set(int(starts[0].index), member(l.start, l.length))
		}
		k, l := int(end.index), p.leaves[end.index]
		if tree[1].envelope <= l.start {
			continue
		}
		own := tree[tree.leaves()+k]
		tree.set(k, vacant)
		if bound := tree[1].envelope; bound > l.start &&
			!p.raise(s, bound, window{from: p.leaves[tree.critical(1)].start, by: end.time - 1, task: l.task}) {
			return false
		}
		tree.set(k, own)
	}
	return true
}

func (p *edges) target(w window) kernel.Int {
	if w.onEnd {
		return p.tasks[w.task].End
	}
	return p.tasks[w.task].Start
}

// raise lifts a bound of a present task, and makes an undecided one absent if it cannot follow.
func (p *edges) raise(s *kernel.Store, bound int64, w window) bool {
	a, present := p.target(w).AtLeast(bound), p.tasks[w.task].demand.AtLeast(1)
	if !s.Holds(present) {
		if !s.Excluded(a) {
			return true
		}
		a, w.absent = present.Not(), true
	}
	return s.Holds(a) || s.Set(a, p.pushes.push(s, w))
}

func (p *edges) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	w := p.pushes.entries[hint]
	x := p.target(w)
	bound := x.Needed(need)
	if w.absent {
		bound = past.Max(x) + 1
		why = append(why, x.AtMost(bound-1))
	} else {
		why = atLeast(why, p.tasks[w.task].demand, 1)
	}
	if w.onEnd {
		return p.explainEnd(past, w, bound, why)
	}
	from := bound - p.choose(past, w, bound, 0)
	started := int64(never)
	for _, c := range p.chosen {
		started = max(started, past.Max(p.tasks[c.index].Start))
	}
	for _, c := range p.chosen {
		why = append(p.explainWork(c, from, why), p.tasks[c.index].Start.AtMost(started))
	}
	return append(why, p.tasks[w.task].End.AtLeast(started+1))
}

// explainEnd appends why the window's task, if it has one, cannot end before bound.
func (p *edges) explainEnd(past kernel.Past, w window, bound int64, why []kernel.Atom) []kernel.Atom {
	bound = max(bound, w.by+1)
	var own int64
	if w.task >= 0 {
		own = past.Min(p.tasks[w.task].Length)
	}
	from := bound - p.choose(past, w, bound, own)
	for _, c := range p.chosen {
		why = append(p.explainWork(c, from, why), p.tasks[c.index].End.AtMost(bound-1))
	}
	if w.task >= 0 {
		why = atLeast(append(why, p.tasks[w.task].Start.AtLeast(from)), p.tasks[w.task].Length, own)
	}
	return why
}

// choose lists other tasks of the window, with their lengths, until the work reaches bound.
func (p *edges) choose(past kernel.Past, w window, bound, work int64) int64 {
	p.chosen = p.chosen[:0]
	p.store.Ticks += int64(len(p.tasks))
	for i := range int32(len(p.tasks)) {
		t := &p.tasks[i]
		edge := t.Start
		if w.onEnd {
			edge = t.End
		}
		if i == w.task || past.Max(edge) > w.by || past.Min(t.Start) < w.from || past.Min(t.demand) == 0 {
			continue
		}
		length := past.Min(t.Length)
		p.chosen = append(p.chosen, timed{length, i})
		if work += length; w.from+work >= bound {
			break
		}
	}
	return work
}

func (p *edges) explainWork(chosen timed, from int64, why []kernel.Atom) []kernel.Atom {
	t := &p.tasks[chosen.index]
	return atLeast(atLeast(append(why, t.Start.AtLeast(from)), t.Length, chosen.time), t.demand, 1)
}
