// Package timing gives a model's tasks their earliest times, in any order of priority. It reads the resources,
// precedences and disjunctions that this satisfies, and leaves the other constraints to its caller.
package timing

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

const (
	// None stands for no event.
	None = -1
	// maxValue bounds times and gaps, so that nothing overflows.
	maxValue = 1 << 40
)

// Plan is the part of a model that is about time.
type Plan struct {
	Events []Event
	// Rest is the model without what a Decoder satisfies, and without the Booleans that only spell that out.
	Rest *model.Model
	// Used says, by variable, whether the plan or the rest reads it.
	Used []bool

	links     []link
	resources []resource
}

// Event is a variable that gets a time: the start of a task, or one that only follows others, such as a makespan.
type Event struct {
	Var model.Var
	// Modes are the variables on which its lengths, demands, gaps and conditions depend.
	Modes []model.Var

	domain model.IntSet
	claims []claim
}

// IsTask reports whether the event takes a resource.
func (e *Event) IsTask() bool { return len(e.claims) > 0 }

// claim takes some of a resource, from an offset after its event on.
type claim struct {
	length, demand model.Int
	offset         int64
	resource       int32
}

type resource struct {
	capacity model.Int
	// A machine takes one task after another. Any other resource also fills its gaps.
	isMachine bool
	// fixed are the tasks whose start, the offset, is a constant.
	fixed []claim
}

// arc says that an event is at least a gap after another, or after 0 if that is None.
type arc struct {
	from, to int32
	gap      gap
}

type gap struct {
	terms    []model.Term
	constant int64
}

// link is one arc, or two opposite ones of which the order of priority picks one. It lapses if a literal is true.
type link struct {
	arcs   []arc
	unless []model.Lit
}

type reader struct {
	*Plan
	m       *structure.Structure
	eventOf map[model.Var]int32
	// ends has the sum that each variable such as start + length stands for.
	ends map[model.Var]gap
	// timed says, by variable, whether its definition leads to an event. It is filled on demand.
	timed []verdict
	// covered marks the constraints that the plan satisfies.
	covered []bool
}

type verdict uint8

const (
	unknown verdict = iota
	no
	yes
)

// Read returns the plan of a model with resources.
func Read(m *structure.Structure) *Plan {
	r := &reader{Plan: &Plan{}, m: m, eventOf: map[model.Var]int32{}, ends: map[model.Var]gap{}, covered: make([]bool, len(m.Constraints))}
	for _, t := range slices.Concat(m.Resources()...) {
		if t.Start.Scale == 1 && r.isFree(t.Start.Var) {
			r.addEvent(t.Start.Var)
		}
	}
	r.readEnds()
	r.readFollowers()
	r.timed = make([]verdict, len(m.Variables))
	r.readResources()
	r.readLinks()
	r.noteModes()
	r.cutRest()
	return r.Plan
}

func (r *reader) isFree(v model.Var) bool {
	return r.m.Definitions()[v] == structure.None && r.isSmall(v.Int())
}

func (r *reader) isSmall(x model.Int) bool {
	reach := r.m.RangeOf(x)
	return -maxValue <= reach.Min && reach.Max <= maxValue
}

func (r *reader) isEvent(v model.Var) bool {
	_, is := r.eventOf[v]
	return is
}

func (r *reader) addEvent(v model.Var) {
	if !r.isEvent(v) {
		r.eventOf[v] = int32(len(r.Events))
		r.Events = append(r.Events, Event{Var: v, domain: r.m.Domain(v)})
	}
}

// isTimed reports whether a variable is an event, or is defined from one.
func (r *reader) isTimed(v model.Var) bool {
	for stack := []model.Var{v}; len(stack) > 0; {
		top := stack[len(stack)-1]
		inputs := r.inputsOf(top)
		if r.timed[top] == unknown {
			r.timed[top] = no // which ends a cycle
			stack = append(stack, slices.DeleteFunc(inputs, func(in model.Var) bool { return r.timed[in] != unknown })...)
			continue
		}
		stack = stack[:len(stack)-1]
		_, isEnd := r.ends[top]
		if isEnd || r.isEvent(top) || slices.ContainsFunc(inputs, func(in model.Var) bool { return r.timed[in] == yes }) {
			r.timed[top] = yes
		}
	}
	return r.timed[v] == yes
}

func (r *reader) inputsOf(v model.Var) []model.Var {
	if at := r.m.Definitions()[v]; at != structure.None {
		return r.m.Constraints[at].AppendVars(nil)
	}
	return nil
}

// isMode reports whether an operand is known before any time is.
func (r *reader) isMode(x model.Int) bool {
	if r.timed[x.Var] == unknown {
		r.isTimed(x.Var)
	}
	return r.timed[x.Var] == no && r.isSmall(x)
}

func (r *reader) readResources() {
	tasks := r.m.Resources()
	for i := range r.m.Constraints {
		switch c := r.m.Constraints[i].Relation.(type) {
		case *model.Cumulative:
			r.covered[i] = r.addResource(tasks[0], resource{capacity: c.Capacity})
		case *model.Disjunctive:
			r.covered[i] = r.addResource(tasks[0], resource{capacity: model.Constant(1), isMachine: true})
		default:
			continue
		}
		tasks = tasks[1:]
	}
}

func (r *reader) addResource(tasks []structure.Task, own resource) bool {
	isOdd := func(t structure.Task) bool {
		placed := t.Start.IsConstant() || t.Start.Scale == 1 && r.isEvent(t.Start.Var)
		return !placed || !r.isSmall(t.Start) || !r.isMode(t.Length) || !r.isMode(t.Demand)
	}
	if !r.isMode(own.capacity) || slices.ContainsFunc(tasks, isOdd) {
		return false
	}
	for _, t := range tasks {
		c := claim{t.Length, t.Demand, t.Start.Offset, int32(len(r.resources))}
		if t.Start.IsConstant() {
			own.fixed = append(own.fixed, c)
			own.isMachine = false
		} else {
			e := &r.Events[r.eventOf[t.Start.Var]]
			e.claims = append(e.claims, c)
		}
	}
	r.resources = append(r.resources, own)
	return true
}

func (r *reader) noteModes() {
	r.Used = make([]bool, len(r.m.Variables))
	note := func(event int32, v model.Var) {
		r.Used[v] = true
		if event != None && v != model.One {
			r.Events[event].Modes = append(r.Events[event].Modes, v)
		}
	}
	for _, own := range r.resources {
		note(None, own.capacity.Var)
		for _, c := range own.fixed {
			note(None, c.length.Var)
			note(None, c.demand.Var)
		}
	}
	for _, l := range r.links {
		for _, a := range l.arcs {
			for _, t := range a.gap.terms {
				note(a.from, t.Var)
			}
			for _, lit := range l.unless {
				note(a.to, lit.Var())
			}
		}
	}
	for i := range r.Events {
		e := &r.Events[i]
		r.Used[e.Var] = true
		// Conditions are shared with other events, so they count only where it has no modes of its own.
		conditions := e.Modes
		e.Modes = nil
		for _, c := range e.claims {
			note(int32(i), c.length.Var)
			note(int32(i), c.demand.Var)
		}
		if len(e.Modes) == 0 {
			e.Modes = conditions
		}
	}
}
