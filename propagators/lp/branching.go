package lp

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// A column with more than narrowSpan steps is a quantity, which is rounded once the choices are made.
	narrowSpan = 64
	// Branching waits for a solution patience times as long as propagation does.
	patience = 4
)

// brancher is the LP's side of reliability branching.
type brancher struct {
	// Rule chooses among what Splits returns.
	Rule   *branching.Rule
	splits []branching.Split
	// taken is the last decision, whose effect the next solve shows unless a conflict comes first.
	taken struct {
		branching.Split
		side      int
		cost      float64
		conflicts int64
		pending   bool
	}
}

// Splits solves the LP at the store's fixpoint, and returns its fractional variables, of which
// quantities only if there are no others. It reports false if it has no solution.
func (r *Relaxation) Splits() ([]branching.Split, bool) {
	r.undo()
	for round := 0; ; round++ {
		r.solve(patience * r.nodeBudget())
		if r.status != simplex.Optimal {
			return nil, false
		}
		// What looks like a solution must first meet the rows that wait in the pool.
		if r.findSplits() || round == nodeRounds || r.problem.Moves == r.separatedAt || !r.separate(false) {
			return r.splits, true
		}
	}
}

// findSplits reports whether any of them is no quantity.
func (r *Relaxation) findSplits() bool {
	s := r.store
	r.splits = r.splits[:0]
	narrowOnly := false
	for j := range int32(len(r.columns)) {
		value := r.problem.Value(j)
		if !isFractional(value) || j == r.costColumn {
			continue
		}
		c := &r.columns[j]
		x, isNarrow := c.v.Int(), c.span() <= narrowSpan
		if value <= float64(s.Min(x)) || value >= float64(s.Max(x)) || narrowOnly && !isNarrow {
			continue
		}
		if isNarrow && !narrowOnly {
			narrowOnly = true
			r.splits = r.splits[:0]
		}
		r.splits = append(r.splits, branching.Split{X: x, Value: value, IsQuantity: !isNarrow, Column: j})
	}
	s.Ticks += int64(len(r.columns)>>2 + len(r.splits))
	return narrowOnly
}

// Probe implements branching.Prober.
func (r *Relaxation) Probe(b *branching.Split, side int) float64 {
	cost, cutoff := r.problem.Objective(), r.cutoff()
	lower, upper := r.bounds(b.Column)
	lower, upper = b.Narrow(side, lower, upper)
	reached := r.problem.Probe(b.Column, lower, upper, cutoff, branching.ProbePivots)
	r.charge()
	if reached == cutoff {
		return math.Inf(1)
	}
	return max(reached-cost, 0)
}

// Take returns the decision that rounds a split, and prepares to learn from its effect.
func (r *Relaxation) Take(b branching.Split, side int) kernel.Atom {
	t := &r.taken
	t.Split = b
	t.cost = r.problem.Objective()
	t.conflicts = r.store.Conflicts
	t.pending = true
	t.side = side
	return b.Round(side)
}

// observeTaken is for after a solve.
func (r *Relaxation) observeTaken() {
	t := &r.taken
	if t.pending && t.conflicts == r.store.Conflicts && r.status != simplex.Infeasible {
		r.Rule.Observe(&t.Split, t.side, r.problem.Objective()-t.cost)
	}
	t.pending = false
}
