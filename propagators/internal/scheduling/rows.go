package scheduling

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const (
	// Rows are for resources of up to maxRelaxed tasks, whose times and amounts are within maxTime and maxAmount.
	maxRelaxed = 500
	maxTime    = 1 << 24
	maxAmount  = 1 << 12
	// supposeTicks is the time that a resource may spend on supposing that its tasks are present.
	supposeTicks = 1 << 18
	// thresholds is how many heads, and how many tails, select the tasks of a row.
	thresholds = 5
)

// load is a task in a relaxation.
type load struct {
	start, length, demand kernel.Int
	// energy is never above its length times its demand.
	energy linear.Term
}

func relaxCumulative(c *post.Call, rows post.Rows, r *model.Cumulative) {
	relaxResource(c.Binder, rows, c.Ints(r.Starts), c.Ints(r.Lengths), c.Ints(r.Demands), c.Int(r.Capacity))
}

func relaxDisjunctive(c *post.Call, rows post.Rows, r *model.Disjunctive) {
	demands := make([]kernel.Int, len(r.Present))
	for i, l := range r.Present {
		demands[i] = c.Lit(l).Int()
	}
	relaxResource(c.Binder, rows, c.Ints(r.Starts), c.Ints(r.Lengths), demands, kernel.Const(1))
}

// relaxResource adds that the energy of the tasks fits before each horizon, and asks for cuts on their starts.
func relaxResource(b *post.Binder, rows post.Rows, starts, lengths, demands []kernel.Int, capacity kernel.Int) {
	s := b.Store
	within := func(x kernel.Int, limit int64) bool { return max(-s.Min(x), s.Max(x)) <= limit }
	if len(starts) > maxRelaxed || !within(capacity, maxAmount) || s.Max(capacity) <= 0 {
		return
	}
	var loads []load
	var sure []post.Work
	for i, start := range starts {
		if !within(start, maxTime) || !within(lengths[i], maxTime) || !within(demands[i], maxAmount) || s.Max(demands[i]) <= 0 {
			continue
		}
		l := load{start: start, length: lengths[i], demand: demands[i]}
		l.energy = linear.Term{Coef: s.Min(l.length), X: l.demand}
		if s.Fixed(l.demand) {
			l.energy = linear.Term{Coef: s.Min(l.demand), X: l.length}
		}
		loads = append(loads, l)
		if s.Min(l.length) > 0 && s.Min(l.demand) > 0 && !s.Fixed(start) {
			sure = append(sure, post.Work{Start: start, Length: s.Min(l.length), Demand: s.Min(l.demand)})
		}
	}
	horizons := b.Horizons()
	deadline := s.Ticks + supposeTicks
	for _, h := range horizons {
		fitBefore(s, rows, h, loads, s.Max(capacity), deadline)
	}
	// Where the cost is not of many tasks, such as a makespan, the cuts only move starts that it does not see.
	if len(sure) > 2 && 2*len(b.Model.CostSum().Terms) > len(sure) {
		rows.Sequence(sure, s.Max(capacity))
	}
}

// placed is the energy of a task that starts from its head on, and ends at least its tail before a horizon.
type placed struct {
	energy     linear.Term
	head, tail int64
}

// fitBefore adds, for some heads and tails, that the tasks between them fit.
func fitBefore(s *kernel.Store, rows post.Rows, h post.Horizon, loads []load, capacity, deadline int64) {
	s.Ticks += int64(2 * len(loads))
	preceding := 0
	for _, l := range loads {
		if _, precedes := h.Tails[l.start.Var]; precedes {
			preceding++
		}
	}
	if 2*preceding <= len(loads) || preceding < 3 {
		return
	}
	var all []placed
	var heads, tails []int64
	for _, l := range loads {
		if p, known := place(s, h, l, deadline); known {
			all = append(all, p)
			heads = append(heads, p.head)
			tails = append(tails, p.tail)
		}
	}
	heads, tails = spaced(heads), spaced(tails)
	for _, head := range heads {
		for _, tail := range tails {
			// The row must also hold if no task is there.
			if head+tail > s.Min(h.X) {
				continue
			}
			terms := []linear.Term{{Coef: -capacity, X: h.X}}
			for _, p := range all {
				if p.head >= head && p.tail >= tail {
					terms = append(terms, p.energy)
				}
			}
			rows.AtMost(-capacity*(head+tail), terms...)
		}
	}
}

// spaced returns the least of some numbers, and others at even steps through their order.
func spaced(numbers []int64) (chosen []int64) {
	slices.Sort(numbers)
	for k := 0; k < thresholds && len(numbers) > 0; k++ {
		chosen = append(chosen, numbers[k*len(numbers)/thresholds])
	}
	return slices.Compact(chosen)
}

// place supposes, until a deadline, that a task is present, to see the length that this gives it. It reports
// false if the task does not precede the horizon.
func place(s *kernel.Store, h post.Horizon, l load, deadline int64) (placed, bool) {
	tail, precedes := h.Tails[l.start.Var]
	if !precedes || s.Propagate() != kernel.Fixpoint {
		return placed{}, false
	}
	present := l.demand.AtLeast(1)
	varies := !s.Fixed(l.length) || len(h.Ends[l.start.Var]) > 0
	if varies && !s.Holds(present) && !s.Excluded(present) && s.Ticks < deadline {
		s.Decide(present)
		defer s.Backtrack(0)
		if s.Propagate() == kernel.Conflict {
			return placed{}, false
		}
		l.energy = linear.Term{Coef: s.Min(l.length), X: l.demand}
	}
	tail -= s.Max(l.length)
	for _, end := range h.Ends[l.start.Var] {
		if end.Length == l.length.Var {
			tail = max(tail, end.Tail-l.length.Offset)
		}
		tail = max(tail, end.Tail+s.Low(end.Length)-s.Max(l.length))
	}
	tail -= l.start.Offset
	return placed{l.energy, s.Min(l.start), tail}, max(tail, -tail) <= maxTime
}
