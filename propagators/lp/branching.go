package lp

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// A column with more than narrowSpan steps is a quantity, which is rounded once the choices are made.
	narrowSpan = 64
	// Branching waits for a solution patience times as long as propagation does.
	patience = 4
	// probePivots limits each side of a probe.
	probePivots = 25
	// Probing ends after lookahead columns that do not beat the best.
	lookahead = 6
	// A pseudo-cost is trusted after so many observations.
	reliable = 4
	// A column's part in conflicts breaks near ties: it adds up to activityWorth to a score
	// of up to 1, and half of that at busyActivity.
	activityWorth = 0.1
	busyActivity  = 10
)

// pseudoCost is the mean rise of the cost for each unit that a column has been pushed one way.
type pseudoCost struct{ sum, count float64 }

func (c *pseudoCost) mean(otherwise float64) float64 {
	if c.count == 0 {
		return otherwise
	}
	return c.sum / c.count
}

// Split is a variable with a fractional value in the LP's solution.
type Split struct {
	X     kernel.Int
	Value float64
	// Rises holds how far the cost is expected to rise by rounding down, and up.
	Rises [2]float64
	// Fails is set if a probe has found nothing on the side with the greater rise.
	Fails bool
	// IsQuantity says that it has so many values that rounding changes little.
	IsQuantity bool

	column int32
	score  float64
}

// distance returns how far side 0, down, or side 1, up, is from the value.
func (b *Split) distance(side int) float64 {
	return math.Abs(math.Floor(b.Value) + float64(side) - b.Value)
}

// brancher is reliability branching (Achterberg, Koch and Martin).
type brancher struct {
	pseudoCosts         [][2]pseudoCost // by column and side
	choices, quantities pseudoCost      // over all columns of the kind
	splits              []Split
	// taken is the last decision, whose effect the next solve shows unless a conflict comes first.
	taken struct {
		Split
		side      int
		cost      float64
		conflicts int64
		pending   bool
	}
}

func (b *brancher) overall(like *Split) *pseudoCost {
	if like.IsQuantity {
		return &b.quantities
	}
	return &b.choices
}

// Splits solves the LP at the store's fixpoint, and returns its fractional variables, of which
// quantities only if there are no others. It reports false if it has no solution.
func (r *Relaxation) Splits() ([]Split, bool) {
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
		r.splits = append(r.splits, Split{X: x, Value: value, IsQuantity: !isNarrow, column: j})
	}
	s.Ticks += int64(len(r.columns)>>2 + len(r.splits))
	return narrowOnly
}

// Choose returns the split that promises to raise the cost most on both sides. For about so
// many ticks, it probes those of which it knows little. splits must be what Splits has just returned.
func (r *Relaxation) Choose(splits []Split, ticks int64) Split {
	s := r.store
	if r.pseudoCosts == nil {
		r.pseudoCosts = make([][2]pseudoCost, len(r.columns))
	}
	for i := range splits {
		b := &splits[i]
		for side := range b.Rises {
			b.Rises[side] = b.distance(side) * r.pseudoCosts[b.column][side].mean(r.overall(b).mean(1))
		}
		r.score(b)
	}
	s.Ticks += 6 * int64(len(splits))
	slices.SortFunc(splits, func(a, b Split) int { return cmp.Compare(b.score, a.score) })
	best, misses, deadline := 0, 0, s.Ticks+ticks
	for i := 0; i < len(splits) && misses < lookahead && s.Ticks < deadline; i++ {
		b := &splits[i]
		if costs := &r.pseudoCosts[b.column]; min(costs[0].count, costs[1].count) < reliable {
			r.probe(b)
		}
		misses++
		if b.Fails {
			return *b
		}
		if b.score > splits[best].score {
			best, misses = i, 0
		}
	}
	return splits[best]
}

func (r *Relaxation) score(b *Split) {
	const least = 1e-3 // of the mean rise, so that one side counts where the other is flat
	unit := max(r.overall(b).mean(1), integral)
	product := max(b.Rises[0]/unit, least) * max(b.Rises[1]/unit, least)
	activity := r.store.Activity(b.X.Var)
	b.score = product/(1+product) + activityWorth*activity/(busyActivity+activity)
}

func (r *Relaxation) probe(b *Split) {
	cost, cutoff := r.problem.Objective(), r.cutoff()
	lower, upper := r.bounds(b.column)
	for side, bounds := range [...][2]float64{{lower, math.Floor(b.Value)}, {math.Ceil(b.Value), upper}} {
		reached := r.problem.Probe(b.column, bounds[0], bounds[1], cutoff, probePivots)
		b.Rises[side] = max(reached-cost, 0)
		if reached == cutoff {
			b.Fails = true
			b.Rises[side] = math.Inf(1)
			break
		}
		r.observe(b, side, b.Rises[side])
	}
	r.charge()
	r.score(b)
}

func (r *Relaxation) observe(b *Split, side int, rise float64) {
	const shortest = 0.01 // a tiny step says little of a whole unit
	perUnit := max(rise, 0) / max(b.distance(side), shortest)
	for _, c := range [...]*pseudoCost{&r.pseudoCosts[b.column][side], r.overall(b)} {
		c.sum += perUnit
		c.count++
	}
}

// Take returns the decision that rounds a split from Choose, and prepares to learn from its effect.
func (r *Relaxation) Take(b Split, up bool) kernel.Atom {
	t := &r.taken
	t.Split = b
	t.cost = r.problem.Objective()
	t.conflicts = r.store.Conflicts
	t.pending = true
	t.side = 0
	if up {
		t.side = 1
	}
	return b.Round(up)
}

// Round returns the decision that rounds the variable.
func (b *Split) Round(up bool) kernel.Atom {
	if up {
		return b.X.AtLeast(int64(math.Ceil(b.Value)))
	}
	return b.X.AtMost(int64(math.Floor(b.Value)))
}

// observeTaken is for after a solve.
func (r *Relaxation) observeTaken() {
	t := &r.taken
	if t.pending && t.conflicts == r.store.Conflicts && r.status != simplex.Infeasible {
		r.observe(&t.Split, t.side, r.problem.Objective()-t.cost)
	}
	t.pending = false
}
