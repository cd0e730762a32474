// Package branching picks among the fractional variables of an LP by reliable pseudo-costs
// (Achterberg, Koch and Martin, Branching rules revisited).
package branching

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

const (
	// ProbePivots limits each side of a probe.
	ProbePivots = 25
	// Probing ends after lookahead columns that do not beat the best.
	lookahead = 6
	// A pseudo-cost is trusted after so many observations.
	reliable = 4
	// A column's part in conflicts breaks near ties: it adds up to activityWorth to a score
	// of up to 1, and half of that at busyActivity.
	activityWorth = 0.1
	busyActivity  = 10
)

// The sides of a split.
const (
	Down = iota
	Up
)

// Split is a variable with a fractional value in the LP's solution.
type Split struct {
	X     kernel.Int
	Value float64
	// Rises holds how far the cost is expected to rise on each side.
	Rises  [2]float64
	Column int32
	// Fails is set if a probe has found nothing on the side with the greater rise.
	Fails bool
	// IsQuantity says that it has so many values that rounding changes little.
	IsQuantity bool

	score float64
}

// Distance returns how far a side is from the value.
func (b *Split) Distance(side int) float64 {
	return math.Abs(math.Floor(b.Value) + float64(side) - b.Value)
}

// Round returns the decision that takes the variable to a side.
func (b *Split) Round(side int) kernel.Atom {
	if side == Up {
		return b.X.AtLeast(int64(math.Floor(b.Value)) + 1)
	}
	return b.X.AtMost(int64(math.Floor(b.Value)))
}

// First returns the side to take first: one that is known to fail, for its nogood, and else the
// cheaper. Within a margin it goes up, which tends to decide more.
func (b *Split) First(margin float64) int {
	down, up := b.Rises[Down], b.Rises[Up]
	if b.Fails && up > down || !b.Fails && up <= down+margin {
		return Up
	}
	return Down
}

// Narrow returns the bounds of the column on a side.
func (b *Split) Narrow(side int, lower, upper float64) (float64, float64) {
	if side == Up {
		return min(math.Ceil(b.Value), upper), upper
	}
	return lower, max(math.Floor(b.Value), lower)
}

// Prober is an LP that has been solved.
type Prober interface {
	// Probe returns how far a few pivots raise the cost on a side, or +Inf if they pass the cutoff.
	Probe(b *Split, side int) float64
}

// pseudoCost is the mean rise of the cost for each unit that a column has been pushed one way.
type pseudoCost struct{ sum, count float64 }

func (c *pseudoCost) mean(otherwise float64) float64 {
	if c.count == 0 {
		return otherwise
	}
	return c.sum / c.count
}

// Rule holds the pseudo-costs of one LP.
type Rule struct {
	store               *kernel.Store
	lp                  Prober
	costs               [][2]pseudoCost // by column and side
	choices, quantities pseudoCost      // over all columns of the kind
}

// NewRule returns one that knows nothing yet.
func NewRule(s *kernel.Store, lp Prober, columns int) *Rule {
	return &Rule{store: s, lp: lp, costs: make([][2]pseudoCost, columns)}
}

func (r *Rule) overall(like *Split) *pseudoCost {
	if like.IsQuantity {
		return &r.quantities
	}
	return &r.choices
}

// Choose returns the split that promises to raise the cost most on both sides. For about so
// many ticks, it probes those of which it knows little. The splits must be of the last solution.
func (r *Rule) Choose(splits []Split, ticks int64) Split {
	s := r.store
	for i := range splits {
		b := &splits[i]
		for side := range b.Rises {
			b.Rises[side] = b.Distance(side) * r.costs[b.Column][side].mean(r.overall(b).mean(1))
		}
		r.score(b)
	}
	s.Ticks += 6 * int64(len(splits))
	slices.SortFunc(splits, func(a, b Split) int { return cmp.Compare(b.score, a.score) })
	best, misses, deadline := 0, 0, s.Ticks+ticks
	for i := 0; i < len(splits) && misses < lookahead && s.Ticks < deadline; i++ {
		b := &splits[i]
		if costs := &r.costs[b.Column]; min(costs[Down].count, costs[Up].count) < reliable {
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

func (r *Rule) score(b *Split) {
	const least = 1e-3 // of the mean rise, so that one side counts where the other is flat
	const leastUnit = 1e-5
	unit := max(r.overall(b).mean(1), leastUnit)
	product := max(b.Rises[Down]/unit, least) * max(b.Rises[Up]/unit, least)
	activity := r.store.Activity(b.X.Var)
	b.score = product/(1+product) + activityWorth*activity/(busyActivity+activity)
}

func (r *Rule) probe(b *Split) {
	for side := range b.Rises {
		b.Rises[side] = r.lp.Probe(b, side)
		if math.IsInf(b.Rises[side], 1) {
			b.Fails = true
			return
		}
		r.Observe(b, side, b.Rises[side])
	}
	r.score(b)
}

// Observe learns from how far the cost has risen on a side.
func (r *Rule) Observe(b *Split, side int, rise float64) {
	const shortest = 0.01 // a tiny step says little of a whole unit
	perUnit := max(rise, 0) / max(b.Distance(side), shortest)
	for _, c := range [...]*pseudoCost{&r.costs[b.Column][side], r.overall(b)} {
		c.sum += perUnit
		c.count++
	}
}
