package scheduling

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/internal/backoff"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// maxEnergetic is the most tasks that get energetic reasoning.
const maxEnergetic = 128

// energetic is energetic reasoning (Erschler and Lopez, 1990): a task overlaps a window of time no longer than
// the least overlaps of the others leave room for. It tries the windows from each earliest start on, which
// include those of time-table edge finding. A run takes O(n² log n), and O(n) for each window that is nearly full.
type energetic struct {
	*overload
	budget backoff.Budget
	pushes journal[squeeze]
	shapes []shape
	ramps  []ramp
	froms  []int64
}

// shape is a task's bounds when the run began.
type shape struct {
	earliestStart, latestStart, earliestEnd, latestEnd, length, demand int64
	task                                                               int32
}

// ramp is a change in how fast the least energy in a window grows with its end.
type ramp struct{ time, slope int64 }

// squeeze is the hint behind a push: the window, and whether the task left it towards the past.
type squeeze struct {
	from, to int64
	task     int32
	earlier  bool
}

func postEnergetic(b *post.Binder, check *overload) {
	n := len(check.table.tasks)
	if n > maxEnergetic {
		return
	}
	p := &energetic{overload: check, budget: backoff.NewBudget(&b.Budgets, int64(n*n*bits.Len(uint(n))))}
	p.pushes.size = b.Store.NewCell(0)
	b.Store.Post(p, kernel.Slowest)
}

func (p *energetic) Propagate(s *kernel.Store) bool { return p.budget.Run(s, p.filter) }

func (p *energetic) filter(s *kernel.Store) bool {
	if p.table.rewind(s); !p.collect(s) {
		return true
	}
	p.shapes, p.froms = p.shapes[:0], p.froms[:0]
	var largest int64
	for i := range p.table.tasks {
		t := &p.table.tasks[i]
		own := shape{s.Min(t.Start), s.Max(t.Start), s.Min(t.End), s.Max(t.End), s.Min(t.Length), s.Min(t.demand), int32(i)}
		if own.length == 0 || own.demand == 0 {
			continue
		}
		p.shapes = append(p.shapes, own)
		if own.earliestStart < own.latestStart {
			p.froms = append(p.froms, own.earliestStart)
			largest = max(largest, own.demand*min(own.length, own.latestStart-own.earliestStart))
		}
	}
	slices.Sort(p.froms)
	for _, from := range slices.Compact(p.froms) {
		if !p.sweep(s, from, largest) {
			return false
		}
	}
	return true
}

// sweep tries the windows from one time on. No task gains more energy than largest from being shifted into one.
func (p *energetic) sweep(s *kernel.Store, from, largest int64) bool {
	p.ramps = p.ramps[:0]
	for _, t := range p.shapes {
		if reach := min(t.length, t.earliestEnd-from); reach > 0 {
			enters := max(t.latestStart, from)
			p.ramps = append(p.ramps, ramp{enters, t.demand}, ramp{enters + reach, -t.demand})
		}
	}
	slices.SortFunc(p.ramps, func(a, b ramp) int { return cmp.Compare(a.time, b.time) })
	s.Ticks += int64(len(p.shapes)>>1 + len(p.ramps)*bits.Len(uint(len(p.ramps)))>>1)
	last, room, slope := from, int64(0), s.Max(p.table.capacity)
	for _, r := range p.ramps {
		room += slope * (r.time - last)
		slope -= r.slope
		isNew := r.time > last
		last = r.time
		switch {
		case room < 0:
			return p.refute(s, from, r.time)
		case isNew && r.slope < 0 && room < largest && !p.shift(s, from, r.time, room):
			return false
		}
	}
	return true
}

// shift moves each task that would take more of a window than its own least overlap and the room that is left.
func (p *energetic) shift(s *kernel.Store, from, to, room int64) bool {
	s.Ticks += int64(len(p.shapes) >> 1)
	for i := range p.shapes {
		t := &p.shapes[i]
		most := min(t.length, to-from)
		if t.demand*most <= room {
			continue
		}
		longest := room/t.demand + max(0, min(most, t.earliestEnd-from, to-t.latestStart))
		own := &p.table.tasks[t.task]
		if min(most, t.earliestEnd-from) > longest && !p.push(s, own.Start.AtLeast(to-longest), squeeze{from, to, t.task, false}) {
			return false
		}
		if min(most, to-t.latestStart) > longest && !p.push(s, own.End.AtMost(from+longest), squeeze{from, to, t.task, true}) {
			return false
		}
	}
	return true
}

func (p *energetic) push(s *kernel.Store, a kernel.Atom, why squeeze) bool {
	return s.Holds(a) || s.Set(a, p.pushes.push(s, why))
}

// Explain supposes the opposite, under which the task overlaps the window for too long.
func (p *energetic) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	p.budget.Explains(p.table.store)
	e := p.pushes.entries[hint]
	t := &p.table.tasks[e.task]
	v, from, to := t.Interval, e.from, e.to
	if e.earlier {
		v, from, to = v.mirrored(), -to, -from
	}
	overlap := min(to-v.Start.Needed(need)+1, past.Min(v.Length), past.Min(v.End)-from, to-from)
	demand := past.Min(t.demand)
	why = atLeast(atLeast(append(why, v.End.AtLeast(from+overlap)), v.Length, overlap), t.demand, demand)
	p.table.store.Ticks += int64(2 * len(p.table.tasks))
	why, _ = p.explainEnergy(past, e.from, e.to, overlap*demand, e.task, why)
	return why
}
