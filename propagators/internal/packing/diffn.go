package packing

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/builtin"
	"github.com/seapearl/seapearl-go/propagators/internal/scheduling"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// maxSeparated is the most rectangles that get four literals for each pair.
const maxSeparated = 100

var rectanglesRule = post.Rule[*model.Rectangles]{Post: postDiffn, NoRows: post.PostedAsRows, Violation: overlappingPairs}

// overlappingPairs sweeps along the axis on which the rectangles lie further apart.
func overlappingPairs(m *post.Meter, r *model.Rectangles) (pairs int64) {
	along, lengths, across, widths := r.Xs, r.Widths, r.Ys, r.Heights
	if spread(m, across) > spread(m, along) {
		along, across = across, along
		lengths, widths = widths, lengths
	}
	order := m.Changes(len(along))
	for i, x := range along {
		if r.Strict || m.Of(lengths[i]) != 0 && m.Of(widths[i]) != 0 {
			order = append(order, post.Change{At: m.Of(x), By: int64(i)})
		}
	}
	slices.SortFunc(order, func(a, b post.Change) int { return cmp.Compare(a.At, b.At) })
	m.Ticks += int64(6 * len(order))
	startsBeforeEnd := func(starts, sizes []model.Int, i, j int64) bool {
		return m.Of(starts[i]) < arith.Add(m.Of(starts[j]), m.Of(sizes[j]))
	}
	for k, first := range order {
		for _, second := range order[k+1:] {
			i, j := first.By, second.By
			if !startsBeforeEnd(along, lengths, j, i) {
				break
			}
			m.Ticks++
			pairs += arith.Bit(startsBeforeEnd(along, lengths, i, j) && startsBeforeEnd(across, widths, i, j) && startsBeforeEnd(across, widths, j, i))
		}
	}
	return pairs
}

func spread(m *post.Meter, xs []model.Int) int64 {
	if len(xs) == 0 {
		return 0
	}
	values := m.Values(xs)
	return post.Gap(slices.Max(values), slices.Min(values))
}

type rectangle struct {
	sides   [2]scheduling.Interval
	present kernel.Lit
}

func postDiffn(c *post.Call, boxes *model.Rectangles) {
	s, strict := c.Store, boxes.Strict
	xs := scheduling.Intervals(c.Binder, c.Ints(boxes.Xs), c.Ints(boxes.Widths))
	ys := scheduling.Intervals(c.Binder, c.Ints(boxes.Ys), c.Ints(boxes.Heights))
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
			intervals = append(intervals, along)
			demands = append(demands, across.Length)
			ends = append(ends, across.End)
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
