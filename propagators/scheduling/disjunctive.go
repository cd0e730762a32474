package scheduling

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// maxOrdered is the most tasks that get a precedence literal for each pair.
const maxOrdered = 120

// disjunctiveRow is seapearl_disjunctive(start, length, present, strict): of any two present
// tasks, one ends by the start of the other. Unless strict, an empty task counts as absent.
func disjunctiveRow() post.Constraint {
	return post.Constraint{
		Predicate: flatzinc.Predicate{
			Name:   "seapearl_disjunctive",
			Params: []flatzinc.Param{flatzinc.VarInts, flatzinc.VarInts, flatzinc.VarBools, flatzinc.ParBool},
			Shape:  Parallel(3),
			Holds:  disjunctiveHolds,
		},
		Post: postDisjunctive,
	}
}

func disjunctiveHolds(v flatzinc.Values) bool {
	spans := make([][2]int64, 0, v.Len(0))
	for i := range v.Len(0) {
		start, length := v.At(0, i), v.At(1, i)
		if length < 0 {
			return false
		}
		if v.At(2, i) != 0 && (length > 0 || v.Bool(3)) {
			spans = append(spans, [2]int64{start, arith.Add(start, length)})
		}
	}
	slices.SortFunc(spans, func(a, b [2]int64) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	for i := 1; i < len(spans); i++ {
		if spans[i-1][1] > spans[i][0] {
			return false
		}
	}
	return true
}

func postDisjunctive(c *post.Call) {
	s, present, strict := c.Store, c.Lits(2), c.Const(3) != 0
	var tasks []task
	for i, v := range Intervals(c.Binder, c.Ints(0), nonNegative(s, c.Ints(1))) {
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
