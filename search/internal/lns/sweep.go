package lns

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// sweeper assumes the bounds that an order of tasks gives. Propagation would move each of them
// many times, and wake the resources in between. In the order of a solution, one pass each way is enough.
type sweeper struct {
	links *links
	// times has the starts and the other wide variables of the precedences, in the order of sortedFor.
	times     []time
	sortedFor *engine.Incumbent
}

type time struct {
	x       kernel.Int
	isStart bool
	value   int64
	// pushes has what follows from its least value, and from its greatest.
	pushes [2][]push
}

// push says that to is at least the sum of some operands and a gap.
type push struct {
	to   kernel.Int
	from []kernel.Int
	gap  int64
}

// The two passes. The second works on negations.
const (
	forwards = iota
	backwards
)

func newSweeper(w *engine.Worker, links *links) *sweeper {
	p := &sweeper{links: links}
	positions := map[kernel.Var]int{}
	for i, x := range links.starts {
		positions[x.Var.Positive()] = i
		p.times = append(p.times, time{x: x, isStart: true})
	}
	add := func(own push, from kernel.Int) {
		at, known := positions[from.Var.Positive()]
		if !known {
			at = len(p.times)
			positions[from.Var.Positive()] = at
			p.times = append(p.times, time{x: from.Var.Positive().Int()})
		}
		pass := backwards
		if p.times[at].x.Var == from.Var {
			pass = forwards
		}
		p.times[at].pushes[pass] = append(p.times[at].pushes[pass], own)
	}
	for i := range w.Model.Constraints {
		c := &w.Model.Constraints[i]
		terms, limit := unitSum(w, c)
		if terms == nil {
			continue
		}
		readPushes(w, terms, limit, add)
		if c.Relation.(*model.Linear).Comparison == model.Equal {
			for k, x := range terms {
				terms[k] = x.Neg()
			}
			readPushes(w, terms, -limit, add)
		}
	}
	w.Store.Ticks += int64(len(w.Model.Constraints) + 16*len(p.times))
	return p
}

// unitSum returns the terms and the constant of a short sum that has no coefficients, or nil.
// A conditional one is left to propagation, as there may be one for each pair of tasks.
func unitSum(w *engine.Worker, c *model.Constraint) (terms []kernel.Int, limit int64) {
	const longest = 3
	sum, isSum := c.Relation.(*model.Linear)
	if !isSum || !c.IsPlain() || sum.Comparison == model.Unequal || len(sum.Terms) > longest || arith.Abs(sum.Constant) >= kernel.MaxOffset {
		return nil, 0
	}
	for _, t := range sum.Terms {
		x := w.Var(t.Var)
		if arith.Abs(t.Coef) != 1 || !w.Common(x) || max(-w.Store.Min(x), w.Store.Max(x)) >= kernel.MaxOffset {
			return nil, 0
		}
		if t.Coef < 0 {
			x = x.Neg()
		}
		terms = append(terms, x)
	}
	return terms, sum.Constant
}

// readPushes adds one for each ordered pair of wide terms in a sum that is at most a limit.
func readPushes(w *engine.Worker, terms []kernel.Int, limit int64, add func(own push, from kernel.Int)) {
	for k, to := range terms {
		own := push{to: to.Neg(), from: slices.Delete(slices.Clone(terms), k, k+1), gap: -limit}
		for _, from := range own.from {
			if min(w.Store.Size(from), w.Store.Size(to)) > maxModes {
				add(own, from)
			}
		}
	}
}

// sweep reports false if the order leaves no room. It does not propagate.
func (p *sweeper) sweep(a *Improver) bool {
	s := a.w.Store
	if p.sortedFor != a.current {
		p.sort(a)
	}
	s.Ticks += int64(8 * len(p.times))
	for i := range p.times {
		if !p.pushFrom(s, &p.times[i], forwards) {
			return false
		}
	}
	for i := range slices.Backward(p.times) {
		if !p.pushFrom(s, &p.times[i], backwards) {
			return false
		}
	}
	return true
}

// sort puts an end before the starts that wait for it.
func (p *sweeper) sort(a *Improver) {
	p.sortedFor = a.current
	for i := range p.times {
		p.times[i].value = a.valueOf(p.times[i].x)
	}
	slices.SortFunc(p.times, func(t, u time) int {
		return cmp.Or(cmp.Compare(t.value, u.value), cmp.Compare(arith.Bit(t.isStart), arith.Bit(u.isStart)))
	})
	a.w.Store.Ticks += int64(8 * len(p.times))
}

func (p *sweeper) pushFrom(s *kernel.Store, t *time, pass int) bool {
	for _, own := range t.pushes[pass] {
		low := own.gap
		for _, x := range own.from {
			low += s.Min(x)
		}
		if !assume(s, own.to.AtLeast(low)) {
			return false
		}
	}
	if !t.isStart {
		return true
	}
	place := p.links.places[t.x.Var] + pass
	low := s.Low(p.links.tails[place])
	for _, l := range p.links.from[place] {
		if !assume(s, l.to.AtLeast(low+l.gap)) {
			return false
		}
	}
	return true
}

// assume reports false if the atom is ruled out.
func assume(s *kernel.Store, a kernel.Atom) bool {
	if s.Holds(a) || s.Excluded(a) {
		return s.Holds(a)
	}
	s.Assume(a)
	return true
}
