package scheduling

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// timetable enforces a cumulative resource against the profile of compulsory parts, with the
// explanations of Schutt et al., "Explaining the cumulative propagator" (2011). It keeps the
// profile between runs. A run costs a search for each task that moved, and, only if the
// profile grew near the capacity, a pass over the unfixed tasks. The horizon costs nothing.
type timetable struct {
	tasks    []task // by falling demand, so that explanations take few
	capacity kernel.Int
	tallest  int64 // the greatest demand

	profile profile
	parts   []part // by task, as the profile has them
	guesses []guesses
	growths journal[growth]
	pushes  journal[push]

	open     []int32 // the first openSize are the tasks that may still change
	openSize kernel.Cell
	visited  []int64 // by task: the last run that saw it move
	run      int64
	moved    []int32
	covering []cover
	store    *kernel.Store
}

// guesses are the steps that last held a task's latest start and earliest end.
type guesses struct{ start, end int32 }

// growth undoes a change of a task's part.
type growth struct {
	old  part
	task int32
}

type rule uint8

const (
	delayStart rule = iota
	advanceEnd
	lowerDemand
	raiseCapacity
)

// push is the hint behind a bound. For the rules that move a task, time is the edge of the
// step that it ran into, mirrored for advanceEnd.
type push struct {
	time int64
	task int32
	rule rule
}

type cover struct {
	height int64
	task   int32
}

func postTimetable(s *kernel.Store, tasks []task, capacity kernel.Int) *timetable {
	n := len(tasks)
	p := &timetable{
		tasks: slices.Clone(tasks), capacity: capacity, store: s,
		profile: newProfile(), parts: make([]part, n), open: make([]int32, n), visited: make([]int64, n),
		guesses: make([]guesses, n), openSize: s.NewCell(int64(n)),
	}
	p.growths.size, p.pushes.size = s.NewCell(0), s.NewCell(0)
	slices.SortStableFunc(p.tasks, func(a, b task) int { return cmp.Compare(s.Max(b.demand), s.Max(a.demand)) })
	p.tallest = s.Max(p.tasks[0].demand)
	for i := range p.open {
		p.open[i] = int32(i)
	}
	s.Post(p, kernel.Slow)
	return p
}

func (p *timetable) Attach(w kernel.Watcher) {
	for i := range p.tasks {
		p.tasks[i].watch(p.store, w.Tagged(int32(i)))
	}
	w.Tagged(int32(len(p.tasks))).OnMax(p.capacity)
}

func (p *timetable) Propagate(s *kernel.Store) bool {
	p.rewind(s)
	from, to := p.update(s)
	if from < to {
		top, height := p.profile.peak(from, to, &part{})
		if height > max(s.Min(p.capacity), 0) &&
			!p.set(s, p.capacity.AtLeast(height), push{p.profile.middle(top, from, to), -1, raiseCapacity}) {
			return false
		}
		if room := s.Max(p.capacity) - height; room < p.tallest && !p.revisit(s, from, to, room) {
			return false
		}
	}
	for _, i := range p.moved {
		if !p.place(s, i) {
			return false
		}
	}
	return true
}

// rewind takes out of the profile what backtracking has undone.
func (p *timetable) rewind(s *kernel.Store) {
	kept := s.Load(p.growths.size)
	for _, g := range slices.Backward(p.growths.entries[kept:]) {
		p.profile.replace(p.parts[g.task], g.old, &p.guesses[g.task].start)
		p.parts[g.task] = g.old
		s.Ticks += 4
	}
	p.growths.entries = p.growths.entries[:kept]
}

// update brings the profile up to date, and returns the range of times with less room than before.
func (p *timetable) update(s *kernel.Store) (from, to int64) {
	from, to = math.MaxInt64, math.MinInt64
	p.run++
	p.moved = p.moved[:0]
	for _, i := range s.Changes() {
		if int(i) == len(p.tasks) {
			from, to = math.MinInt64, math.MaxInt64
			s.Ticks += int64(len(p.profile) >> 2)
			continue
		}
		if p.visited[i] == p.run {
			continue
		}
		p.visited[i] = p.run
		p.moved = append(p.moved, i)
		t, old := &p.tasks[i], p.parts[i]
		next := part{s.Max(t.Start), s.Min(t.End), s.Min(t.demand)}
		if next.from >= next.to || next.height == 0 || next == old {
			continue
		}
		p.growths.push(s, growth{old, i})
		p.profile.replace(old, next, &p.guesses[i].start)
		p.parts[i] = next
		first, last := next.beyond(old)
		from, to = min(from, first), max(to, last)
		s.Ticks += 6
	}
	return from, to
}

// revisit places the open tasks that may no longer fit where the room between two times has shrunk.
func (p *timetable) revisit(s *kernel.Store, from, to, room int64) bool {
	size := s.Load(p.openSize)
	s.Ticks += size >> 1
	for k := size - 1; k >= 0; k-- {
		i := p.open[k]
		t := &p.tasks[i]
		if p.visited[i] == p.run || s.Max(t.demand) <= room {
			continue
		}
		earliest, latest := s.Min(t.Start), s.Max(t.End)
		if own := &p.parts[i]; own.from == earliest && own.to == latest && own.height == s.Max(t.demand) {
			size--
			p.open[k], p.open[size] = p.open[size], i
		} else if (earliest < to && s.Min(t.End) > from || latest > from && s.Max(t.Start) < to) && !p.place(s, i) {
			return false
		}
	}
	s.Save(p.openSize, size)
	return true
}

// place narrows task i until it fits at both ends of its window.
func (p *timetable) place(s *kernel.Store, i int32) bool {
	t, own := &p.tasks[i], &p.parts[i]
	s.Ticks += 4
	if from, to := s.Max(t.Start), s.Min(t.End); from < to && !s.Fixed(t.demand) {
		top, height := p.profile.peak(from, to, own)
		if room := s.Max(p.capacity) - height; room < s.Max(t.demand) &&
			!p.set(s, t.demand.AtMost(room), push{p.profile.middle(top, from, to), i, lowerDemand}) {
			return false
		}
	}
	demand := s.Min(t.demand)
	if demand == 0 || own.height == demand && own.from == s.Min(t.Start) && own.to == s.Max(t.End) {
		return true
	}
	limit := s.Max(p.capacity) - demand
	return p.delay(s, i, limit) && p.advance(s, i, limit)
}

// delay moves the start of task i past each step above limit, the latest in its way first.
func (p *timetable) delay(s *kernel.Store, i int32, limit int64) bool {
	t, own, steps := &p.tasks[i], &p.parts[i], p.profile
	for {
		start, end := s.Min(t.Start), s.Min(t.End)
		if start >= end {
			return true
		}
		k := steps.near(end-1, &p.guesses[i].end)
		for ; steps.heightBeside(k, own) <= limit; k-- {
			if steps[k].from <= start {
				return true
			}
		}
		next := min(steps[k+1].from, s.Max(t.Start)+1)
		if s.Min(t.Length) == 0 { // an empty task may stay inside the step
			next = min(next, end)
		}
		if !p.set(s, t.Start.AtLeast(next), push{steps[k].from, i, delayStart}) {
			return false
		}
	}
}

// advance is delay for the end.
func (p *timetable) advance(s *kernel.Store, i int32, limit int64) bool {
	t, own, steps := &p.tasks[i], &p.parts[i], p.profile
	for {
		start, end := s.Max(t.Start), s.Max(t.End)
		if start >= end {
			return true
		}
		k := steps.near(start, &p.guesses[i].start)
		for ; steps.heightBeside(k, own) <= limit; k++ {
			if steps[k+1].from >= end {
				return true
			}
		}
		next := max(steps[k].from, s.Min(t.End)-1)
		if s.Min(t.Length) == 0 {
			next = max(next, start)
		}
		if !p.set(s, t.End.AtMost(next), push{-steps[k+1].from, i, advanceEnd}) {
			return false
		}
	}
}

func (p *timetable) set(s *kernel.Store, a kernel.Atom, why push) bool {
	s.Ticks += 3
	return s.Set(a, p.pushes.push(s, why))
}

func (p *timetable) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	e := p.pushes.entries[hint]
	if e.rule == raiseCapacity {
		return p.explainUse(past, part{e.time, e.time + 1, p.capacity.Needed(need)}, -1, why)
	}
	t, capacity := &p.tasks[e.task], past.Max(p.capacity)
	why = atLeast(why, p.capacity.Neg(), -capacity)
	if e.rule == lowerDemand {
		why = append(why, t.Start.AtMost(e.time), t.End.AtLeast(e.time+1))
		return p.explainUse(past, part{e.time, e.time + 1, capacity + t.demand.Neg().Needed(need)}, e.task, why)
	}
	v, demand := t.Interval, past.Min(t.demand)
	if e.rule == advanceEnd {
		v = v.mirrored()
	}
	// The blocked times are a single one if the task reaches that far, else the whole way.
	to := max(v.Start.Needed(need), e.time+1)
	from := min(to, past.Min(v.End)) - 1
	why = atLeast(append(why, v.End.AtLeast(from+1)), t.demand, demand)
	if from+1 < to {
		why = atLeast(why, v.Length, 1)
	}
	if e.rule == advanceEnd {
		from, to = -to, -from
	}
	return p.explainUse(past, part{from, to, capacity - demand + 1}, e.task, why)
}

// explainUse appends why the tasks other than one took at least the given part.
func (p *timetable) explainUse(past kernel.Past, use part, except int32, why []kernel.Atom) []kernel.Atom {
	s, covering, spare := p.store, p.covering[:0], -use.height
	i := int32(0)
	for ; spare < 0; i++ {
		t := &p.tasks[i]
		// The present bounds are quicker to read, and rule out most tasks.
		if s.Max(t.Start) > use.from || s.Min(t.End) < use.to || i == except {
			continue
		}
		if height := past.Min(t.demand); height > 0 && past.Max(t.Start) <= use.from && past.Min(t.End) >= use.to {
			covering = append(covering, cover{height, i})
			spare += height
		}
	}
	p.covering = covering
	s.Ticks += int64(int(i>>2) + 2*len(covering))
	for _, c := range covering {
		if c.height <= spare {
			spare -= c.height
			continue
		}
		t := &p.tasks[c.task]
		why = atLeast(append(why, t.Start.AtMost(use.from), t.End.AtLeast(use.to)), t.demand, c.height)
	}
	return why
}
