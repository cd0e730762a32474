package scheduling

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/builtin"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var cumulativeRule = post.Rule[*model.Cumulative]{
	Post: func(c *post.Call, r *model.Cumulative) {
		intervals := Intervals(c.Binder, c.Ints(r.Starts), nonNegative(c.Store, c.Ints(r.Lengths)))
		Cumulative(c.Binder, intervals, nonNegative(c.Store, c.Ints(r.Demands)), c.Int(r.Capacity))
	},
	Relax:     relaxCumulative,
	Violation: cumulativeViolation,
}

// cumulativeViolation is the area by which the tasks exceed the resource.
func cumulativeViolation(m *post.Meter, r *model.Cumulative) (area int64) {
	capacity, changes := m.Of(r.Capacity), m.Changes(2*len(r.Starts))
	for i := range r.Starts {
		start, length, demand := m.Of(r.Starts[i]), m.Of(r.Lengths[i]), m.Of(r.Demands[i])
		area += arith.Bit(min(length, demand, capacity) < 0)
		if length > 0 && demand > 0 {
			changes = append(changes, post.Change{At: start, By: demand}, post.Change{At: arith.Add(start, length), By: -demand})
		}
	}
	m.Ticks += int64(5 * len(changes))
	slices.SortFunc(changes, byTime)
	var height int64
	for i := 0; i+1 < len(changes); i++ {
		height = arith.Add(height, changes[i].By)
		area = arith.Add(area, arith.Mul(post.Excess(height, capacity), post.Gap(changes[i+1].At, changes[i].At)))
	}
	return area
}

func byTime(a, b post.Change) int { return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.By, b.By)) }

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
		table, large := postTimetable(s, tasks, capacity), exclusive(s, tasks, s.Max(capacity))
		if len(large) < len(tasks) {
			check := &overload{table: table}
			s.Post(check, kernel.Slowest)
			postEnergetic(b, check)
		}
		postEdges(s, large)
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

// exclusive returns tasks of which no two fit the resource together. On a small unary one, they may be optional.
func exclusive(s *kernel.Store, tasks []task, capacity int64) []task {
	var large []task
	for _, t := range tasks {
		switch {
		case s.Min(t.Length) == 0:
		case s.Min(t.demand) > capacity/2:
			large = append(large, task{t.Interval, kernel.Const(1)})
		case capacity == 1 && len(tasks) <= maxOrdered:
			large = append(large, task{t.Interval, s.Literal(t.demand.AtLeast(1)).Int()})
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
