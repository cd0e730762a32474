package packing

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/internal/scheduling"
)

// separation keeps rectangles apart in linear memory: a pair that overlaps along one axis and
// has one order left along the other is put in that order. It costs O(n) for each rectangle
// that moved, and nothing for one that is still too loose to overlap any other.
type separation struct {
	kernel.Eager
	rectangles []rectangle
	longest    [2]int64
	// cores has each side's bounds when its rectangle last moved. Backtracking only loosens
	// the true ones, so the copy is a safe filter, and far quicker to scan.
	cores   [2][]core
	visited []int64 // by rectangle: the last run that saw it move
	run     int64
	why     []kernel.Atom
}

// core is the latest start and the earliest end of a side.
type core struct{ start, end int64 }

func coreOf(s *kernel.Store, side *scheduling.Interval) core {
	return core{s.Max(side.Start), s.Min(side.End)}
}

func (c core) meets(other core) bool { return other.start < c.end && c.start < other.end }

// isFreeOf reports whether both orders are open.
func (c core) isFreeOf(other core) bool { return other.start >= c.end && c.start >= other.end }

func newSeparation(s *kernel.Store, rectangles []rectangle) *separation {
	p := &separation{rectangles: rectangles, visited: make([]int64, len(rectangles))}
	for _, r := range rectangles {
		for axis, side := range r.sides {
			p.longest[axis] = max(p.longest[axis], s.Max(side.Length))
			p.cores[axis] = append(p.cores[axis], coreOf(s, &side))
		}
	}
	return p
}

func (p *separation) Attach(w kernel.Watcher) {
	for i := range p.rectangles {
		r, tagged := &p.rectangles[i], w.Tagged(int32(i))
		tagged.OnTrue(r.present)
		r.sides[0].Watch(tagged.Guarded(r.present))
		r.sides[1].Watch(tagged.Guarded(r.present))
	}
}

func (p *separation) Propagate(s *kernel.Store) bool {
	p.run++
	for _, i := range s.Changes() {
		if p.visited[i] == p.run || s.IsFalse(p.rectangles[i].present) {
			continue
		}
		p.visited[i] = p.run
		if !p.scan(s, i, 0) || !p.scan(s, i, 1) {
			return false
		}
	}
	return true
}

// scan orders rectangle i against those that it must overlap along an axis.
func (p *separation) scan(s *kernel.Store, i int32, axis int) bool {
	r := &p.rectangles[i]
	cores, own := p.cores[axis], coreOf(s, &r.sides[axis])
	if cores[i] = own; own.start >= arith.Add(own.end, p.longest[axis]) {
		return true
	}
	s.Ticks += int64(len(cores) >> 3)
	across, crossCores := &r.sides[1-axis], p.cores[1-axis]
	cross := coreOf(s, across)
	for j, c := range cores {
		if !own.meets(c) || j == int(i) || cross.isFreeOf(crossCores[j]) {
			continue
		}
		q := &p.rectangles[j]
		s.Ticks++
		crossCores[j] = coreOf(s, &q.sides[1-axis])
		if cores[j] = coreOf(s, &q.sides[axis]); own.meets(cores[j]) && !across.Apart(s, &q.sides[1-axis]) &&
			(!p.follow(s, r, q, 1-axis) || !p.follow(s, q, r, 1-axis)) {
			return false
		}
	}
	return true
}

// follow puts second after first along an axis if it cannot come before. They overlap along the other.
func (p *separation) follow(s *kernel.Store, first, second *rectangle, axis int) bool {
	u, v := &first.sides[axis], &second.sides[axis]
	end, start := s.Min(u.End), s.Max(v.Start)
	if v.MayPrecede(s, u) || end <= s.Min(v.Start) && s.Max(u.End) <= start {
		return true
	}
	if !s.IsTrue(first.present) {
		first, second = second, first
	}
	if !s.IsTrue(first.present) || s.IsFalse(second.present) {
		return true
	}
	a, b := &first.sides[1-axis], &second.sides[1-axis]
	p.why = append(p.why[:0], first.present.Atom())
	p.blocked(s, a, b)
	p.blocked(s, b, a)
	p.blocked(s, v, u)
	if end > start {
		p.blocked(s, u, v)
		return s.Imply(second.present.Not().Atom(), p.why...)
	}
	if !s.IsTrue(second.present) {
		return true
	}
	p.why = append(p.why, second.present.Atom(), u.End.AtLeast(end))
	if !s.Endless(u.End.Var) && !s.Imply(v.Start.AtLeast(end), p.why...) {
		return false
	}
	p.why[len(p.why)-1] = v.Start.AtMost(start)
	return s.Endless(v.Start.Var.Neg()) || s.Imply(u.End.AtMost(start), p.why...)
}

// blocked adds the premises that u cannot precede v.
func (p *separation) blocked(s *kernel.Store, u, v *scheduling.Interval) {
	start := s.Max(v.Start)
	p.why = append(p.why, v.Start.AtMost(start), u.End.AtLeast(start+1))
}
