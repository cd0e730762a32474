package construct

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/internal/queue"
	"github.com/seapearl/seapearl-go/model"
)

// event is a variable that list scheduling gives a time: a start, or one that follows starts.
type event struct {
	v          model.Var
	claims     []claim
	successors []successor
	waiting    int   // predecessors without a time
	ready      int64 // the earliest time that those with one allow
	// tail is the longest way from it to the end of the schedule.
	tail int64
}

type successor struct {
	event *event
	gap   int64
}

// claim takes some of a resource, from an offset after its event on.
type claim struct {
	resource               *resource
	offset, length, demand int64
}

// resource is filled from left to right: no task starts before one that came earlier.
type resource struct {
	room, clock int64
	running     queue.Queue[release]
}

type release struct{ end, demand int64 }

func newResource(capacity int64) *resource {
	return &resource{room: capacity, clock: -arith.Huge, running: queue.New(func(a, b release) int { return cmp.Compare(a.end, b.end) })}
}

// firstFit returns the earliest start for a demand.
func (r *resource) firstFit(demand int64) int64 {
	for r.room < demand && r.running.Len() > 0 {
		done := r.running.Pop()
		r.room += done.demand
		r.clock = max(r.clock, done.end)
	}
	return r.clock
}

// plan is the events of a model, in the order in which they were met.
type plan struct {
	*draft
	events []*event
	byVar  map[model.Var]*event
}

// schedule is list scheduling: of the tasks whose predecessors have times, the one that is ready
// first goes next, and among equals the one with the most work behind it.
func (d *draft) schedule() {
	p := plan{draft: d, byVar: map[model.Var]*event{}}
	p.readResources()
	if len(p.events) == 0 {
		return
	}
	p.readPrecedences()
	p.measureTails()
	eligible := queue.New(func(a, b *event) int { return cmp.Or(cmp.Compare(a.ready, b.ready), cmp.Compare(b.tail, a.tail)) })
	for _, e := range p.events {
		if e.waiting == 0 {
			eligible.Push(e)
		}
	}
	for eligible.Len() > 0 {
		e := eligible.Pop()
		time := p.start(e)
		for _, next := range e.successors {
			next.event.ready = max(next.event.ready, arith.Add(time, next.gap))
			next.event.waiting--
			if next.event.waiting == 0 {
				eligible.Push(next.event)
			}
		}
		d.ticks += int64(60 + 4*len(e.successors))
	}
}

func (p *plan) start(e *event) int64 {
	time := e.ready
	for _, c := range e.claims {
		time = max(time, arith.Add(c.resource.firstFit(c.demand), -c.offset))
	}
	time = p.Domain(e.v).Ceiling(time)
	p.place(e.v.Int(), time)
	for _, c := range e.claims {
		r := c.resource
		r.clock = arith.Add(time, c.offset)
		r.room -= c.demand
		r.running.Push(release{arith.Add(r.clock, c.length), c.demand})
	}
	return time
}

func (p *plan) eventOf(v model.Var) *event {
	e := p.byVar[v]
	if e == nil {
		e = &event{v: v, ready: p.reach(v.Int()).Min}
		p.byVar[v] = e
		p.events = append(p.events, e)
	}
	return e
}

func (p *plan) readResources() {
	add := func(r *resource, start, length model.Int, demand int64) {
		c := claim{r, start.Offset, p.placeLeast(length), min(demand, maxValue)}
		if start.Scale == 1 && !p.placed[start.Var] && c.length > 0 && c.demand > 0 {
			e := p.eventOf(start.Var)
			e.claims = append(e.claims, c)
			e.tail = max(e.tail, c.length)
		}
	}
	for i := range p.Constraints {
		switch r := p.Constraints[i].Relation.(type) {
		case *model.Cumulative:
			p.place(r.Capacity, p.reach(r.Capacity).Max)
			shared := newResource(p.values.Of(r.Capacity))
			for k, start := range r.Starts {
				add(shared, start, r.Lengths[k], p.placeLeast(r.Demands[k]))
			}
		case *model.Disjunctive:
			machine := newResource(1)
			for k, start := range r.Starts {
				add(machine, start, r.Lengths[k], p.values.Of(r.Present[k].Int()))
			}
		}
	}
}

// readPrecedences takes each plain x + gap <= y, where the gap may be a sum of what is placed.
func (p *plan) readPrecedences() {
	for i := range p.Constraints {
		l := p.Constraints[i].PlainSum()
		if l == nil || l.Comparison != model.AtMost {
			continue
		}
		var open []model.Term
		gap := -l.Constant
		for _, t := range l.Terms {
			if p.placed[t.Var] {
				gap = arith.Add(gap, arith.Mul(t.Coef, p.values[t.Var]))
			} else {
				open = append(open, t)
			}
		}
		slices.SortFunc(open, func(a, b model.Term) int { return cmp.Compare(b.Coef, a.Coef) })
		// A negative gap is a deadline for the other, and would close a cycle.
		if len(open) == 2 && open[0].Coef == 1 && open[1].Coef == -1 && gap >= 0 {
			before, after := p.eventOf(open[0].Var), p.eventOf(open[1].Var)
			before.successors = append(before.successors, successor{after, gap})
			after.waiting++
		}
	}
}

func (p *plan) measureTails() {
	waiting := make(map[*event]int, len(p.events))
	var order []*event
	for _, e := range p.events {
		waiting[e] = e.waiting
		if e.waiting == 0 {
			order = append(order, e)
		}
	}
	for i := 0; i < len(order); i++ {
		for _, next := range order[i].successors {
			waiting[next.event]--
			if waiting[next.event] == 0 {
				order = append(order, next.event)
			}
		}
	}
	for _, e := range slices.Backward(order) {
		for _, next := range e.successors {
			e.tail = max(e.tail, arith.Add(next.gap, next.event.tail))
		}
	}
}
