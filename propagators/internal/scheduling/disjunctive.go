package scheduling

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// maxOrdered is the most tasks that get a precedence literal for each pair.
const maxOrdered = 120

var disjunctiveRule = post.Rule[*model.Disjunctive]{Post: postDisjunctive, Relax: relaxDisjunctive, Violation: disjunctiveViolation}

// disjunctiveViolation adds up by how much each task starts too early for those before it.
func disjunctiveViolation(m *post.Meter, r *model.Disjunctive) (overlap int64) {
	tasks := m.Changes(len(r.Starts))
	for i := range r.Starts {
		length := m.Of(r.Lengths[i])
		overlap += arith.Bit(length < 0)
		if m.IsTrue(r.Present[i]) && (length > 0 || r.Strict) {
			tasks = append(tasks, post.Change{At: m.Of(r.Starts[i]), By: length})
		}
	}
	m.Ticks += int64(6 * len(tasks))
	slices.SortFunc(tasks, byTime)
	free := int64(-arith.Huge)
	for _, t := range tasks {
		overlap = arith.Add(overlap, min(post.Excess(free, t.At), max(t.By, 1)))
		free = max(free, arith.Add(t.At, t.By))
	}
	return overlap
}

func postDisjunctive(c *post.Call, r *model.Disjunctive) {
	s, present, strict := c.Store, c.AppendLits(nil, r.Present), r.Strict
	var tasks []task
	for i, v := range Intervals(c.Binder, c.Ints(r.Starts), nonNegative(s, c.Ints(r.Lengths))) {
		if !strict {
			present[i] = c.And(present[i], s.Literal(v.Length.AtLeast(1)))
		}
		if !s.IsFalse(present[i]) {
			tasks = append(tasks, task{v, present[i].Int()})
		}
	}
	native := fitsNatively(c.Binder, tasks)
	ordered := len(tasks)
	if native && len(tasks) > maxOrdered {
		postTimetable(s, tasks, kernel.Const(1))
		// A timetable cannot see empty tasks, so those of a strict resource keep their literals.
		slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Compare(s.Min(a.Length), s.Min(b.Length)) })
		for ordered = 0; strict && ordered < len(tasks) && s.Min(tasks[ordered].Length) == 0; {
			ordered++
		}
	}
	for i := 0; i < ordered && !s.Interrupted(); i++ {
		for j := i + 1; j < len(tasks); j++ {
			order(c.Binder, &tasks[i], &tasks[j])
		}
	}
	if native {
		postEdges(s, tasks)
	}
}

// order posts that one of two tasks precedes the other if both are present.
func order(b *post.Binder, x, y *task) {
	s := b.Store
	if x.Apart(s, &y.Interval) {
		return
	}
	hasX, hasY := s.Literal(x.demand.AtLeast(1)), s.Literal(y.demand.AtLeast(1))
	if s.IsTrue(hasX) && s.IsTrue(hasY) && !x.Wide && !y.Wide {
		b.EitherAtMost(x.End, y.Start, y.End, x.Start)
		return
	}
	before, after := x.Precede(b, &y.Interval), y.Precede(b, &x.Interval)
	s.AddClause(before, after, hasX.Not(), hasY.Not())
	s.AddClause(before.Not(), after.Not())
	// An absent task leaves the search nothing to decide.
	for _, l := range [...]kernel.Lit{before, after} {
		s.AddClause(l.Not(), hasX)
		s.AddClause(l.Not(), hasY)
	}
}

func nonNegative(s *kernel.Store, xs []kernel.Int) []kernel.Int {
	for _, x := range xs {
		s.Require(x.AtLeast(0))
	}
	return xs
}
