package timing

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// Schedule has, by event, its time and what has held it back.
type Schedule []Slot

// Slot is the place of one event.
type Slot struct {
	Time int64
	// Cause is the event that has held it back, or None. It was a rival if the two could change places.
	Cause   int32
	IsRival bool
	stage   stage
}

type stage uint8

const (
	waiting stage = iota
	begun
	placed
)

// bound is an arc that is in force, at its later event.
type bound struct {
	gap
	from, link int32
	// isChoice says that it holds only if the other event has its time first.
	isChoice bool
}

// Decoder is serial schedule generation: each event in turn gets the earliest time that those before it leave.
type Decoder struct {
	// Ticks counts the work.
	Ticks int64

	plan   *Plan
	values model.Assignment
	// inForce is by link, bounds by event, and conditions lists the links that a variable may let lapse.
	inForce    []bool
	bounds     [][]bound
	conditions [][]int32
	// A machine's profile is only its last step.
	profiles []profile
	schedule Schedule
}

// NewDecoder reads the modes from values, whenever it decodes.
func NewDecoder(plan *Plan, values model.Assignment) *Decoder {
	d := &Decoder{
		plan: plan, values: values, inForce: make([]bool, len(plan.links)), bounds: make([][]bound, len(plan.Events)),
		conditions: make([][]int32, len(values)), profiles: make([]profile, len(plan.resources)),
	}
	for i, l := range plan.links {
		for _, lit := range l.unless {
			d.conditions[lit.Var()] = append(d.conditions[lit.Var()], int32(i))
		}
		d.review(int32(i))
	}
	return d
}

// Notice must be told of each variable that has changed.
func (d *Decoder) Notice(v model.Var) {
	for _, i := range d.conditions[v] {
		d.review(i)
	}
}

func (d *Decoder) review(i int32) {
	l := &d.plan.links[i]
	d.Ticks++
	inForce := !slices.ContainsFunc(l.unless, d.values.IsTrue)
	if inForce == d.inForce[i] {
		return
	}
	d.inForce[i] = inForce
	for _, a := range l.arcs {
		bounds := d.bounds[a.to]
		if inForce {
			d.bounds[a.to] = append(bounds, bound{a.gap, a.from, i, len(l.arcs) > 1})
			continue
		}
		at := slices.IndexFunc(bounds, func(b bound) bool { return b.link == i })
		bounds[at] = bounds[len(bounds)-1]
		d.bounds[a.to] = bounds[:len(bounds)-1]
		d.Ticks += int64(1 + at>>3)
	}
}

// Decode fills a schedule, taking the events in an order but each after its predecessors. It reports false if
// one finds no time in its domain, or the precedences form a cycle.
func (d *Decoder) Decode(order []int32, into Schedule) bool {
	d.schedule = into
	clear(into)
	for i, own := range d.plan.resources {
		d.profiles[i] = d.profiles[i].emptied()
		for _, c := range own.fixed {
			d.take(&c, 0, None)
		}
	}
	for _, e := range order {
		if into[e].stage == waiting && !d.place(e) {
			return false
		}
	}
	return true
}

func (d *Decoder) place(e int32) bool {
	event, slot, bounds := &d.plan.Events[e], &d.schedule[e], d.bounds[e]
	*slot = Slot{Time: event.domain.Min(), Cause: None, stage: begun}
	d.Ticks += int64(1 + len(bounds)>>3 + len(event.claims)>>2)
	for i := range bounds {
		b := &bounds[i]
		if !b.isChoice && b.from != None && d.schedule[b.from].stage != placed && (d.schedule[b.from].stage == begun || !d.place(b.from)) {
			return false
		}
	}
	for i := range bounds {
		d.follow(slot, &bounds[i])
	}
	if !d.fit(event, slot) {
		return false
	}
	for i := range event.claims {
		d.take(&event.claims[i], slot.Time, e)
	}
	slot.stage = placed
	return true
}

func (d *Decoder) follow(slot *Slot, b *bound) {
	time := b.constant
	if b.from != None {
		from := &d.schedule[b.from]
		if from.stage != placed {
			return
		}
		time += from.Time
	}
	for _, t := range b.terms {
		time += t.Coef * d.values[t.Var]
	}
	if time > slot.Time {
		slot.Time, slot.Cause, slot.IsRival = time, b.from, b.isChoice
	}
}

// fit delays a slot until its domain and all its resources have room.
func (d *Decoder) fit(event *Event, slot *Slot) bool {
	for tried := int64(math.MinInt64); tried != slot.Time; {
		if slot.Time > event.domain.Max() {
			return false
		}
		if len(event.domain) > 1 {
			slot.Time = event.domain.Ceiling(slot.Time)
		}
		tried = slot.Time
		for i := range event.claims {
			if !d.fitClaim(&event.claims[i], slot) {
				return false
			}
		}
	}
	return true
}

func (d *Decoder) fitClaim(c *claim, slot *Slot) bool {
	demand, length := d.values.Of(c.demand), d.values.Of(c.length)
	if demand <= 0 || length <= 0 {
		return true
	}
	own, p := &d.plan.resources[c.resource], d.profiles[c.resource]
	fit := p[0]
	if !own.isMachine {
		most := d.values.Of(own.capacity) - demand
		if most < 0 {
			return false
		}
		var read int
		fit, read = p.fit(slot.Time+c.offset, length, most)
		d.Ticks += int64(1 + read>>3)
	}
	if fit.time > slot.Time+c.offset {
		slot.Time, slot.Cause, slot.IsRival = fit.time-c.offset, fit.ended, true
	}
	return true
}

func (d *Decoder) take(c *claim, time int64, e int32) {
	demand, length := d.values.Of(c.demand), d.values.Of(c.length)
	switch {
	case demand <= 0 || length <= 0:
	case d.plan.resources[c.resource].isMachine:
		d.profiles[c.resource][0] = step{time: time + c.offset + length, ended: e}
	default:
		d.profiles[c.resource] = d.profiles[c.resource].add(time+c.offset, length, demand, e)
		d.Ticks += 2
	}
}
