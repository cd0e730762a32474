package lns

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/picking"
)

type task struct {
	start, duration, demand kernel.Int
	source                  structure.Task
}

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
	p := newSchedule(a.w, tasks, decisions)
	a.unordered = p.on.Not()
	for _, pick := range []picker{atRandom, byValue} {
		a.add(p.neighbourhood(pick, true), p.neighbourhood(pick, false))
	}
	a.windows = &windows{schedule: p}
	a.add(a.windows.neighbourhood(byTime))
	if a.wantsPicker() {
		a.addLearned(picking.OfTasks(a.w.Model, p.sources, a.Picking, a.w.Random), a.windows.neighbourhood(aroundNetwork))
	}
}

// resources returns, for each, the tasks that can move and that a link can speak of.
func resources(w *engine.Worker) [][]task {
	s := w.Store
	var all [][]task
	for _, resource := range w.Model.Resources() {
		var tasks []task
		for _, own := range resource {
			t := task{w.Int(own.Start), w.Int(own.Length), w.Int(own.Demand), own}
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
	on      kernel.Lit
	starts  []kernel.Int
	sources []model.Var  // of the starts
	tails   []kernel.Var // each start, and its negation
	from    [][]link     // by position in tails
	places  map[kernel.Var]int
}

func newLinks(s *kernel.Store, resources [][]task) *links {
	p := &links{on: s.NewBool(), places: map[kernel.Var]int{}}
	for _, t := range slices.Concat(resources...) {
		if _, known := p.places[t.start.Var]; !known {
			p.places[t.start.Var] = len(p.tails)
			p.places[t.start.Var.Neg()] = len(p.tails) + 1
			p.starts = append(p.starts, t.start)
			p.sources = append(p.sources, t.source.Start.Var)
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

// schedule is the tasks of a model. Each has a position in the links' starts.
type schedule struct {
	*links
	*sweeper
	resources [][]task
	modes     []mode
	modesOf   [][]kernel.Int
	optional  [][]task // the shortest first
	kept      []task
}

func newSchedule(w *engine.Worker, resources [][]task, decisions engine.Pool) *schedule {
	p := &schedule{links: newLinks(w.Store, resources), resources: resources}
	p.sweeper = newSweeper(w, p.links)
	p.modes = findModes(w, p.links, resources, decisions)
	p.modesOf, p.optional = make([][]kernel.Int, len(p.starts)), make([][]task, len(p.starts))
	for _, m := range p.modes {
		if m.task != none {
			p.modesOf[m.task] = append(p.modesOf[m.task], m.x)
		}
	}
	s, all := w.Store, slices.Concat(resources...)
	slices.SortStableFunc(all, func(t, u task) int { return cmp.Compare(s.Min(t.duration), s.Min(u.duration)) })
	for _, t := range all {
		if t.isOptional(s) {
			p.optional[p.position(t)] = append(p.optional[p.position(t)], t)
		}
	}
	return p
}

func (p *links) position(t task) int { return p.places[t.start.Var] / 2 }

// neighbourhood keeps the order of the tasks that a picker leaves, and if asked their modes.
func (p *schedule) neighbourhood(pick picker, keepsModes bool) *neighbourhood {
	free := make([]bool, len(p.starts))
	return &neighbourhood{size: startSize, confine: func(a *Improver, size float64) {
		clear(free)
		pick(a, p.starts, share(size, len(free)), free)
		p.keepOrder(a, free)
		if !keepsModes {
			return
		}
		for i, x := range p.starts {
			if free[i] {
				a.freed = append(a.freed, x)
			}
		}
		for _, m := range p.modes {
			if m.isKept(a, free, size) {
				a.kept = append(a.kept, m.x)
			}
		}
	}}
}

// keepOrder links, on each resource, the tasks that are not free.
func (p *schedule) keepOrder(a *Improver, free []bool) {
	for i := range p.from {
		p.from[i] = p.from[i][:0]
	}
	for _, tasks := range p.resources {
		p.kept = slices.DeleteFunc(append(p.kept[:0], tasks...), func(t task) bool { return free[p.position(t)] })
		a.chain(p.links, p.kept)
	}
	a.order = p.impose
}

func (p *schedule) impose(a *Improver) bool { return p.sweep(a) && a.w.Impose(p.on.Atom()) }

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
