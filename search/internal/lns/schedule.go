package lns

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

type task struct{ start, duration, demand kernel.Int }

// addSchedules adds the neighbourhoods that keep an order of tasks.
func (a *Improver) addSchedules() {
	decisions := a.w.Decisions()
	if d := newDisjunctions(a.w, decisions); d != nil {
		a.add(d.keep(atRandom), d.keep(byValue), d.keep(byPosition))
	}
	tasks := resources(a.w)
	if len(tasks) == 0 {
		return
	}
	links := newLinks(a.w.Store, tasks)
	a.unordered = links.on.Not()
	for _, pick := range []picker{atRandom, byValue} {
		a.add(keepOrder(links, tasks, decisions.Ints, pick), keepOrder(links, tasks, nil, pick))
	}
}

// resources returns, for each, the tasks that can move and that a link can speak of.
func resources(w *engine.Worker) [][]task {
	s := w.Store
	var all [][]task
	for _, resource := range w.Model.Resources() {
		var tasks []task
		for _, own := range resource {
			t := task{w.Int(own.Start), w.Int(own.Length), w.Int(own.Demand)}
			reach := max(-s.Min(t.start), s.Max(t.start), -s.Min(t.duration), s.Max(t.duration))
			if !s.Fixed(t.start) && w.Common(t.start) && w.Common(t.duration) && w.Common(t.demand) && reach < kernel.MaxOffset {
				tasks = append(tasks, t)
			}
		}
		if len(tasks) >= 2 {
			all = append(all, tasks)
		}
	}
	return all
}

// link says that a task starts at least gap after another.
type link struct {
	to  kernel.Var
	gap int64
}

// links enforces precedences that change from one neighbourhood to the next, while a literal
// is true. Fixed start times would leave a schedule no room to contract; an order does.
type links struct {
	kernel.Eager
	on     kernel.Lit
	starts []kernel.Int
	tails  []kernel.Var // each start, and its negation
	from   [][]link     // by position in tails
	places map[kernel.Var]int
}

func newLinks(s *kernel.Store, resources [][]task) *links {
	p := &links{on: s.NewBool(), places: map[kernel.Var]int{}}
	for _, t := range slices.Concat(resources...) {
		if _, known := p.places[t.start.Var]; !known {
			p.places[t.start.Var] = len(p.tails)
			p.places[t.start.Var.Neg()] = len(p.tails) + 1
			p.starts = append(p.starts, t.start)
			p.tails = append(p.tails, t.start.Var, t.start.Var.Neg())
		}
	}
	p.from = make([][]link, len(p.tails))
	s.Post(p, kernel.Fast)
	return p
}

func (p *links) Attach(w kernel.Watcher) {
	w.Tagged(int32(len(p.tails))).OnTrue(p.on)
	for i, v := range p.tails {
		w.Tagged(int32(i)).Guarded(p.on).OnMin(v.Int())
	}
}

func (p *links) Propagate(s *kernel.Store) bool {
	if !s.IsTrue(p.on) {
		return true
	}
	for _, tag := range s.Changes() {
		from, to := int(tag), int(tag)+1
		if from == len(p.tails) {
			from, to = 0, len(p.tails)
		}
		for i := from; i < to; i++ {
			low := s.Low(p.tails[i])
			for _, l := range p.from[i] {
				if !s.Imply(l.to.AtLeast(low+l.gap), p.tails[i].AtLeast(low), p.on.Atom()) {
					return false
				}
			}
		}
	}
	return true
}

func (p *links) add(x, y kernel.Int, gap int64) {
	gap += x.Offset - y.Offset
	tail, head := p.places[x.Var], p.places[y.Var.Neg()]
	p.from[tail] = append(p.from[tail], link{y.Var, gap})
	p.from[head] = append(p.from[head], link{x.Var.Neg(), gap})
}

// keepOrder returns the neighbourhood that keeps, on each resource, the order of the tasks
// that a picker leaves. Of the pool's other variables it keeps as large a share.
func keepOrder(p *links, resources [][]task, pool []kernel.Int, pick picker) *neighbourhood {
	free := make([]bool, len(p.starts))
	var kept []task
	return &neighbourhood{size: startSize, confine: func(a *Improver, size float64) {
		clear(free)
		pick(a, p.starts, share(size, len(free)), free)
		for i := range p.from {
			p.from[i] = p.from[i][:0]
		}
		for _, tasks := range resources {
			kept = slices.DeleteFunc(append(kept[:0], tasks...), func(t task) bool { return free[p.places[t.start.Var]/2] })
			a.chain(p, kept)
		}
		for _, x := range pool {
			if place, isStart := p.places[x.Var]; isStart && free[place/2] {
				a.freed = append(a.freed, x)
			} else if !isStart && a.w.Store.Size(x) <= maxModes && a.w.Random.Float64() > size {
				a.kept = append(a.kept, x)
			}
		}
		a.order = p.on
	}}
}

// maxModes is the largest domain that is taken for a choice, such as of a machine, and not a time.
const maxModes = 32

// chain links each task to those that end last before it starts.
func (a *Improver) chain(p *links, tasks []task) {
	const predecessors = 2
	type placed struct {
		start      kernel.Int
		from, till int64
	}
	byEnd := make([]placed, 0, len(tasks))
	for _, t := range tasks {
		if from, duration := a.valueOf(t.start), a.valueOf(t.duration); duration > 0 && a.valueOf(t.demand) > 0 {
			byEnd = append(byEnd, placed{t.start, from, from + duration})
		}
	}
	slices.SortFunc(byEnd, func(t, u placed) int { return cmp.Compare(t.till, u.till) })
	a.w.Store.Ticks += int64(12 * len(tasks))
	for _, t := range byEnd {
		before, _ := slices.BinarySearchFunc(byEnd, t.from+1, func(u placed, time int64) int { return cmp.Compare(u.till, time) })
		for _, u := range byEnd[max(before-predecessors, 0):before] {
			p.add(u.start, t.start, u.till-u.from)
		}
	}
}
