package scheduling

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/builtin"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// cumulativeRow is seapearl_cumulative(start, length, demand, capacity): the tasks that run
// at any time demand no more than the capacity. An absent task is one without demand.
func cumulativeRow() post.Constraint {
	return post.Constraint{
		Predicate: flatzinc.Predicate{
			Name:   "seapearl_cumulative",
			Params: []flatzinc.Param{flatzinc.VarInts, flatzinc.VarInts, flatzinc.VarInts, flatzinc.VarInt},
			Shape:  Parallel(3),
			Holds:  cumulativeHolds,
		},
		Post: func(c *post.Call) {
			intervals := Intervals(c.Binder, c.Ints(0), nonNegative(c.Store, c.Ints(1)))
			Cumulative(c.Binder, intervals, nonNegative(c.Store, c.Ints(2)), c.Int(3))
		},
	}
}

func cumulativeHolds(v flatzinc.Values) bool {
	type change struct{ time, by int64 }
	changes := make([]change, 0, 2*v.Len(0))
	room := v.Int(3)
	for i := range v.Len(0) {
		start, length, demand := v.At(0, i), v.At(1, i), v.At(2, i)
		if length < 0 || demand < 0 || room < 0 {
			return false
		}
		if length > 0 {
			changes = append(changes, change{start, demand}, change{arith.Add(start, length), -demand})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.by, b.by)) })
	for _, c := range changes {
		if room -= c.by; room < 0 {
			return false
		}
	}
	return true
}

// Cumulative posts that the intervals at any time demand no more than the capacity.
// Lengths and demands must not be negative.
func Cumulative(b *post.Binder, intervals []Interval, demands []kernel.Int, capacity kernel.Int) {
	s := b.Store
	if len(intervals) > 0 {
		s.Require(capacity.AtLeast(0))
	}
	var tasks []task
	var total int64
	for i, v := range intervals {
		if s.Max(v.Length) > 0 && s.Max(demands[i]) > 0 {
			tasks = append(tasks, task{v, demands[i]})
			total = arith.Add(total, s.Max(demands[i]))
			limitDemand(b, &tasks[len(tasks)-1], capacity)
		}
	}
	switch {
	case s.Refuted() || len(tasks) < 2 || total <= s.Min(capacity):
	case fitsNatively(b, tasks):
		s.Post(&overload{table: postTimetable(s, tasks, capacity)}, kernel.Slowest)
		postEdges(s, exclusive(s, tasks, s.Max(capacity)))
	default:
		for i := 0; i < len(tasks) && !s.Interrupted(); i++ {
			limitUseAt(b, tasks, tasks[i].Start, capacity)
		}
	}
}

// limitDemand posts that a task fits the resource on its own, unless it is empty.
func limitDemand(b *post.Binder, t *task, capacity kernel.Int) {
	if s := b.Store; s.Max(t.demand) > s.Min(capacity) {
		b.Linear.Precedes(t.demand, 0, capacity, s.Literal(t.Length.AtLeast(1)))
	}
}

// exclusive returns tasks of which no two fit the resource together.
func exclusive(s *kernel.Store, tasks []task, capacity int64) []task {
	var large []task
	for _, t := range tasks {
		if s.Min(t.demand) > capacity/2 && s.Min(t.Length) > 0 {
			large = append(large, task{t.Interval, kernel.Const(1)})
		}
	}
	return large
}

// limitUseAt posts the capacity at one time as linear constraints, which take numbers of any size.
func limitUseAt(b *post.Binder, tasks []task, time, capacity kernel.Int) {
	s := b.Store
	use := []linear.Term{{Coef: -1, X: capacity}}
	for i := range tasks {
		t := &tasks[i]
		started, ended := s.NewBool(), s.NewBool()
		b.Linear.Precedes(t.Start, 0, time, started)
		b.Linear.Precedes(time, 1, t.Start, started.Not())
		b.Linear.AtMost(t.overrun(b, time), 0, ended)
		b.Linear.AtLeast(t.overrun(b, time), 1, ended.Not())
		running := b.And(started, ended.Not()).Int()
		if s.Fixed(t.demand) {
			use = append(use, linear.Term{Coef: s.Min(t.demand), X: running})
			continue
		}
		taken := b.NewInt(0, s.Max(t.demand))
		builtin.Product(b, running, t.demand, taken)
		use = append(use, linear.Term{Coef: 1, X: taken})
	}
	b.Linear.AtMost(use, 0, kernel.True)
}
