package counting

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/backoff"
)

const unmatched = -1

// matching makes all_different domain consistent (Régin, 1994), in time linear in the domains
// once the matching is repaired. A variable leads to those whose matched values it also has.
// A strongly connected component that leads to no free value is a Hall set: it needs all its values.
type matching struct {
	vars    []matchedVar
	values  []int64
	holders []int32 // by value
	// marks tell the values of the set at hand, by carrying the latest stamp.
	marks []int64
	stamp int64
	pacer backoff.Pacer
	store *kernel.Store

	// sets holds the Hall sets that may yet have to be explained; the first setsEnd entries count.
	// Each is its size, then a variable and its value for each member.
	sets    []int32
	setsEnd kernel.Cell

	visits     int32
	stack      []int32
	finished   []int32 // the variables of Hall sets, each set after those that it leads to
	components []component
}

type matchedVar struct {
	x     kernel.Int
	edges []edge // by ascending value
	match edge
	// The state of the search for components.
	visit, low, component int32
}

// edge has the value unmatched if that is excepted, and so always free.
type edge struct {
	lit   kernel.Lit
	value int32
}

type component struct {
	from, to int32 // in finished
	set      int32 // in sets, or unmatched until it is needed there
}

// The components of a variable that is in no Hall set.
const (
	undecided = -1 - iota
	escapes
)

func newMatching(s *kernel.Store, xs []kernel.Int, except model.IntSet, patience int) *matching {
	values := allValues(s, xs)
	p := &matching{
		vars: make([]matchedVar, len(xs)), values: values, store: s, setsEnd: s.NewCell(0),
		holders: slices.Repeat([]int32{unmatched}, len(values)), marks: make([]int64, len(values)),
		pacer: backoff.Pacer{Patience: patience},
	}
	for i, x := range xs {
		own, lits := s.ValueLits(x)
		edges := make([]edge, len(own))
		for k, v := range own {
			at, _ := slices.BinarySearch(values, v)
			if except.Contains(v) {
				at = unmatched
			}
			edges[k] = edge{lits[k], int32(at)}
		}
		p.vars[i] = matchedVar{x: x, edges: edges, match: noEdge}
	}
	return p
}

var noEdge = edge{kernel.False, unmatched}

func (p *matching) Attach(w kernel.Watcher) {
	for i := range p.vars {
		w.OnDomain(p.vars[i].x)
	}
}

func (p *matching) Propagate(s *kernel.Store) bool { return p.pacer.Run(s, p.narrow) }

func (p *matching) narrow(s *kernel.Store) bool {
	p.sets = p.sets[:s.Load(p.setsEnd)]
	if !p.repair(s) {
		return false
	}
	p.visits, p.stack, p.finished, p.components = 0, p.stack[:0], p.finished[:0], p.components[:0]
	for i := range p.vars {
		if p.vars[i].visit == 0 {
			p.connect(s, int32(i))
		}
	}
	if len(p.components) == 0 {
		return true
	}
	// In this order, a Hall set has lost its other values before it is a reason.
	for _, i := range p.finished {
		if !p.prune(s, &p.vars[i]) {
			return false
		}
	}
	for i := range p.vars {
		if v := &p.vars[i]; v.component == escapes && !p.prune(s, v) {
			return false
		}
	}
	return true
}

func (p *matching) holderOf(e edge) int32 {
	if e.value == unmatched {
		return unmatched
	}
	return p.holders[e.value]
}

// repair matches every variable again, or fails on those that have too few values.
func (p *matching) repair(s *kernel.Store) bool {
	for i := range p.vars {
		v := &p.vars[i]
		v.visit, v.component = 0, undecided
		if s.IsFalse(v.match.lit) {
			if v.match.value != unmatched {
				p.holders[v.match.value] = unmatched
			}
			v.match = noEdge
		}
	}
	s.Ticks += int64(len(p.vars))
	for i := range p.vars {
		if p.vars[i].match != noEdge {
			continue
		}
		p.stamp++
		if p.stack = p.stack[:0]; !p.augment(s, int32(i)) {
			return s.Set(kernel.False.Atom(), p.keep(s, p.stack))
		}
	}
	return true
}

// augment finds variable i a value, moving others if need be. It stacks those that it tries.
func (p *matching) augment(s *kernel.Store, i int32) bool {
	v := &p.vars[i]
	p.stack = append(p.stack, i)
	s.Ticks += int64(len(v.edges) >> 1)
	at := slices.IndexFunc(v.edges, func(e edge) bool { return !s.IsFalse(e.lit) && p.holderOf(e) == unmatched })
	for k := 0; at < 0 && k < len(v.edges); k++ {
		if e := v.edges[k]; !s.IsFalse(e.lit) && p.marks[e.value] != p.stamp {
			if p.marks[e.value] = p.stamp; p.augment(s, p.holders[e.value]) {
				at = k
			}
		}
	}
	if at < 0 {
		return false
	}
	if v.match = v.edges[at]; v.match.value != unmatched {
		p.holders[v.match.value] = i
	}
	return true
}

// connect is Tarjan's search, cut short at a free value: all that is on the stack leads there.
func (p *matching) connect(s *kernel.Store, i int32) {
	v := &p.vars[i]
	p.visits++
	v.visit, v.low = p.visits, p.visits
	bottom := len(p.stack)
	p.stack = append(p.stack, i)
	edges := v.edges
	if s.IsTrue(v.match.lit) && v.match.value != unmatched {
		edges = nil
	}
	s.Ticks += int64(1 + len(edges)>>2)
	for _, e := range edges {
		if s.IsFalse(e.lit) {
			continue
		}
		j := p.holderOf(e)
		if j != unmatched && p.vars[j].visit == 0 {
			p.connect(s, j)
		}
		if j == unmatched || p.vars[j].component == escapes {
			p.close(0, escapes)
			return
		}
		if p.vars[j].component == undecided {
			v.low = min(v.low, p.vars[j].low)
		}
	}
	if v.low == v.visit {
		from := int32(len(p.finished))
		p.finished = append(p.finished, p.stack[bottom:]...)
		p.close(bottom, int32(len(p.components)))
		p.components = append(p.components, component{from, int32(len(p.finished)), unmatched})
	}
}

func (p *matching) close(bottom int, component int32) {
	for _, i := range p.stack[bottom:] {
		p.vars[i].component = component
	}
	p.stack = p.stack[:bottom]
}

// prune takes from a variable the values of the Hall sets that it is not in.
func (p *matching) prune(s *kernel.Store, v *matchedVar) bool {
	if s.IsTrue(v.match.lit) {
		return true
	}
	s.Ticks += int64(len(v.edges) >> 2)
	for _, e := range v.edges {
		if s.IsFalse(e.lit) {
			continue
		}
		j := p.holderOf(e)
		if j == unmatched || p.vars[j].component == escapes || p.vars[j].component == v.component {
			continue
		}
		c := &p.components[p.vars[j].component]
		if c.set == unmatched {
			c.set = p.keep(s, p.finished[c.from:c.to])
		}
		if !s.Set(e.lit.Not().Atom(), c.set) {
			return false
		}
	}
	return true
}

// keep records a set of variables with their values, and returns its hint.
func (p *matching) keep(s *kernel.Store, members []int32) int32 {
	hint := int32(len(p.sets))
	p.sets = append(p.sets, int32(len(members)))
	for _, i := range members {
		p.sets = append(p.sets, i, p.vars[i].match.value)
	}
	s.Save(p.setsEnd, int64(len(p.sets)))
	return hint
}

// Explain says that the members had no value outside the set: by bounds, and by the gaps between.
func (p *matching) Explain(past kernel.Past, _ kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	members := p.sets[hint+1:][:2*p.sets[hint]]
	p.stamp++
	lo, hi := int32(math.MaxInt32), int32(0)
	for k := 1; k < len(members); k += 2 {
		if value := members[k]; value != unmatched {
			p.marks[value] = p.stamp
			lo, hi = min(lo, value), max(hi, value)
		}
	}
	for k := 0; k < len(members); k += 2 {
		v := &p.vars[members[k]]
		if len(members) == 2 {
			return past.Fixing(why, v.x)
		}
		why = append(why, v.x.AtLeast(p.values[lo]), v.x.AtMost(p.values[hi]))
		for _, e := range v.edges {
			if e.value == unmatched || lo < e.value && e.value < hi && p.marks[e.value] != p.stamp {
				why = append(why, e.lit.Not().Atom())
			}
		}
		p.store.Ticks += int64(len(v.edges) >> 2)
	}
	return why
}
