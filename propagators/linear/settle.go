package linear

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
)

// Settle moves bounds along the unconditional differences, each after those that it rests on.
// The queue would take n rounds over a chain x1 < x2 < ... < xn, a step in each.
// Cycles, conflicts and bounds near the integer limit are left to it.
func (y *System) Settle() {
	visited := make([]bool, len(y.arcs))
	for v := range y.arcs {
		y.settle(kernel.Var(v), visited)
	}
}

// settle lowers the upper bound of tail, which is the lower bound of its negation.
func (y *System) settle(tail kernel.Var, visited []bool) {
	if int(tail) >= len(y.arcs) || y.arcs[tail] == nil || visited[tail] {
		return
	}
	visited[tail] = true
	s, x := y.store, tail.Int()
	limit := s.Max(x)
	for _, a := range y.arcs[tail].list {
		if !s.IsTrue(a.guard) {
			continue
		}
		y.settle(a.head, visited)
		if high := s.Max(a.head.Int()); max(arith.Abs(high), arith.Abs(high-a.gap)) < kernel.MaxOffset {
			limit = min(limit, high-a.gap)
		}
	}
	if limit >= s.Min(x) {
		s.Require(x.AtMost(limit))
	}
}
