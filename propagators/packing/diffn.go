package packing

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/builtin"
	"github.com/seapearl/seapearl-go/propagators/post"
	"github.com/seapearl/seapearl-go/propagators/scheduling"
)

// maxSeparated is the most rectangles that get four literals for each pair.
const maxSeparated = 100

// diffnRow is seapearl_diffn(x, y, width, height, strict): of any two rectangles, one ends by
// the start of the other along some axis. Unless strict, one with a side of 0 may be anywhere.
func diffnRow() post.Constraint {
	return post.Constraint{
		Predicate: flatzinc.Predicate{
			Name:   "seapearl_diffn",
			Params: []flatzinc.Param{flatzinc.VarInts, flatzinc.VarInts, flatzinc.VarInts, flatzinc.VarInts, flatzinc.ParBool},
			Shape:  scheduling.Parallel(4),
			Holds:  diffnHolds,
		},
		Post: postDiffn,
	}
}

// diffnHolds compares only the pairs that overlap along x.
func diffnHolds(v flatzinc.Values) bool {
	type box struct{ left, bottom, right, top int64 }
	boxes := make([]box, 0, v.Len(0))
	for i := range v.Len(0) {
		if x, y, width, height := v.At(0, i), v.At(1, i), v.At(2, i), v.At(3, i); v.Bool(4) || width != 0 && height != 0 {
			boxes = append(boxes, box{x, y, arith.Add(x, width), arith.Add(y, height)})
		}
	}
	slices.SortFunc(boxes, func(a, b box) int { return cmp.Compare(a.left, b.left) })
	for i, a := range boxes {
		for _, b := range boxes[i+1:] {
			if b.left >= a.right {
				break
			}
			if a.left < b.right && a.bottom < b.top && b.bottom < a.top {
				return false
			}
		}
	}
	return true
}

type rectangle struct {
	sides   [2]scheduling.Interval
	present kernel.Lit
}

func postDiffn(c *post.Call) {
	s, strict := c.Store, c.Const(4) != 0
	xs, ys := scheduling.Intervals(c.Binder, c.Ints(0), c.Ints(2)), scheduling.Intervals(c.Binder, c.Ints(1), c.Ints(3))
	var rectangles []rectangle
	wide := false
	for i := range xs {
		r := rectangle{[2]scheduling.Interval{xs[i], ys[i]}, kernel.True}
		if !strict {
			r.present = c.And(s.Equals(xs[i].Length, 0).Not(), s.Equals(ys[i].Length, 0).Not())
		}
		if !s.IsFalse(r.present) {
			rectangles = append(rectangles, r)
			wide = wide || xs[i].Wide || ys[i].Wide
		}
	}
	if len(rectangles) > maxSeparated && !wide {
		s.Post(newSeparation(s, rectangles), kernel.Slow)
	} else {
		for i := 0; i < len(rectangles) && !s.Interrupted(); i++ {
			for j := range i {
				separate(c.Binder, &rectangles[j], &rectangles[i])
			}
		}
	}
	if !wide {
		project(c.Binder, rectangles, 0)
		project(c.Binder, rectangles, 1)
	}
}

// separate gives a pair a literal for each side on which one can be of the other.
func separate(b *post.Binder, p, q *rectangle) {
	s := b.Store
	if p.sides[0].Apart(s, &q.sides[0]) || p.sides[1].Apart(s, &q.sides[1]) {
		return
	}
	if s.IsTrue(p.present) && s.IsTrue(q.present) {
		for axis := range p.sides {
			u, v := &p.sides[axis], &q.sides[axis]
			if overlap(s, &p.sides[1-axis], &q.sides[1-axis]) && !u.Wide && !v.Wide {
				b.EitherAtMost(u.End, v.Start, v.End, u.Start)
				return
			}
		}
	}
	ways := append(b.Clause(), p.present.Not(), q.present.Not())
	for axis := range p.sides {
		u, v := &p.sides[axis], &q.sides[axis]
		before, after := u.Precede(b, v), v.Precede(b, u)
		s.AddClause(before.Not(), after.Not())
		ways = append(ways, before, after)
	}
	s.AddClause(ways...)
}

// overlap reports whether neither interval can precede the other.
func overlap(s *kernel.Store, u, v *scheduling.Interval) bool {
	return !u.MayPrecede(s, v) && !v.MayPrecede(s, u)
}

// project posts that the rectangles across any point of an axis fit the extent of the other
// axis. This is redundant, and adds the counting that no pair can do.
func project(b *post.Binder, rectangles []rectangle, axis int) {
	s := b.Store
	var intervals []scheduling.Interval
	var demands, ends []kernel.Int
	floor := int64(post.Modest)
	for _, r := range rectangles {
		along, across := r.sides[axis], r.sides[1-axis]
		if s.Min(along.Length) >= 0 && s.Min(across.Length) >= 0 && b.IsModest(across.Start) {
			intervals, demands, ends = append(intervals, along), append(demands, across.Length), append(ends, across.End)
			floor = min(floor, s.Min(across.Start))
		}
	}
	if len(intervals) < 3 {
		return
	}
	ceiling := floor
	for _, end := range ends {
		ceiling = max(ceiling, s.Max(end))
	}
	top := b.NewInt(floor, ceiling)
	builtin.Maximum(b, top, ends...)
	scheduling.Cumulative(b, intervals, demands, top.Plus(-floor))
}
