package lp

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
)

const (
	// resolution is what a divisor is scaled down to. It has many factors, so that common
	// fractions stay exact and the cut divides down to small numbers.
	resolution = 5040
	// From coarseSpan on, the resolution doubles with the widest column, up to maxRefinement times.
	coarseSpan    = 16
	maxRefinement = 14
	// noise is the share of a unit, inverted, that rounded multipliers may have cost a bound.
	noise = 64
	// One base tries so many divisors, and so many variables from their other bound.
	maxDivisors = 6
	maxFlips    = 8
	// A base whose limit is within leastFraction of a multiple of the divisor gives a poor cut.
	leastFraction = 0.02
)

// baseDivisors returns the coefficients of the variables that are away from their bounds,
// those of quantities only if there are no others.
func (r *Relaxation) baseDivisors() []int64 {
	r.divisors = r.divisors[:0]
	for _, widest := range [...]int64{narrowSpan, math.MaxInt64} {
		for _, p := range r.parts {
			size := arith.Abs(p.coef)
			if p.value > integral && p.span <= widest && size > resolution && len(r.divisors) < maxDivisors && !slices.Contains(r.divisors, size) {
				r.divisors = append(r.divisors, size)
			}
		}
		if len(r.divisors) > 0 {
			break
		}
	}
	return r.divisors
}

// roundBase proposes the deepest mixed-integer rounding of the base by one of the divisors. With
// vary it then tries fractions of that, and counting variables from their other bounds.
func (r *Relaxation) roundBase(divisors []int64, vary bool) {
	best, deepest := int64(0), leastCutDistance
	try := func(divisor int64) bool {
		depth := r.depth(divisor)
		if depth <= deepest {
			return false
		}
		best, deepest = divisor, depth
		return true
	}
	for _, divisor := range divisors {
		try(divisor)
	}
	if best == 0 {
		return
	}
	if vary {
		for _, divisor := range [...]int64{best / 2, best / 4, best / 8} {
			try(divisor)
		}
		for i, flips := 0, 0; i < len(r.parts) && flips < maxFlips; i++ {
			p := &r.parts[i]
			if p.span > narrowSpan || p.value < integral {
				continue
			}
			flips++
			r.limit -= p.flip()
			if !try(best) {
				r.limit -= p.flip()
			}
		}
	}
	r.round(best)
	r.coarsen(best)
	r.cuts = r.propose(r.cuts)
}

// depth estimates how far the solution is outside the cut that round would make.
func (r *Relaxation) depth(divisor int64) float64 {
	r.store.Ticks += 4 + int64(len(r.parts)>>1)
	scale := 1 / float64(divisor)
	whole := math.Floor(float64(r.limit) * scale)
	rest := float64(r.limit)*scale - whole
	if rest < leastFraction || rest > 1-leastFraction {
		return 0
	}
	excess, squares := -(1-rest)*whole, 1e-9
	for i := range r.parts {
		p := &r.parts[i]
		size := float64(p.coef) * scale
		times := math.Floor(size)
		coef := (1-rest)*times + max(0, size-times-rest)
		excess += coef * p.value
		squares += coef * coef
	}
	return excess / math.Sqrt(squares)
}

// round writes the rounding of the base by d to the draft. It holds for any integers, and makes
// no coefficient larger.
func (r *Relaxation) round(d int64) {
	whole := arith.FloorDiv(r.limit, d)
	rest := r.limit - whole*d
	r.draft.bound = (d - rest) * whole
	for _, p := range r.parts {
		times := arith.FloorDiv(p.coef, d)
		if coef := (d-rest)*times + max(0, p.coef-times*d-rest); coef != 0 {
			r.writePart(p, coef)
		}
	}
	r.store.Ticks += 3 * int64(len(r.parts))
}

// coarsen divides the draft down to small numbers. Each coefficient is rounded the way that
// costs least near the solution, and the bound pays for that over the column's whole range.
func (r *Relaxation) coarsen(divisor int64) {
	d := &r.draft
	terms, bound, exact := d.take(r.columns)
	d.Overflowed = !exact
	var common, widest int64
	for _, t := range terms {
		common = arith.GCD(arith.Abs(t.coef), common)
		widest = max(widest, r.columns[t.column].span())
	}
	grain := divisor / resolution >> min(bits.Len64(uint64(widest/coarseSpan)), maxRefinement)
	grain = max(grain, common, 1)
	for _, t := range terms {
		c, value := &r.columns[t.column], r.values[t.column]
		coef := arith.FloorDiv(t.coef, grain)
		under := t.coef - coef*grain
		over := grain - under
		margin := leastFraction * float64(c.span())
		if float64(under)*(value-float64(c.lower)+margin) <= float64(over)*(float64(c.upper)-value+margin) {
			bound = d.MulAdd(-under, c.lower, bound)
		} else {
			bound = d.MulAdd(over, c.upper, bound)
			coef++
		}
		d.add(t.column, coef, 1)
	}
	// A bound that noise has left just short of a multiple is taken to be that.
	d.bound = arith.FloorDiv(d.MulAdd(1, grain/noise, bound), grain)
	r.store.Ticks += 4 * int64(len(terms))
}

// coverBase reads the 0/1 parts of the base as a knapsack. It proposes that not all items of a
// cover fit, where another item counts for as many of the cover's heaviest as it outweighs.
func (r *Relaxation) coverBase() {
	capacity, items := r.limit, r.items[:0]
	for _, p := range r.parts {
		if p.coef < 0 {
			capacity -= p.flip()
		}
		if p.span == 1 {
			items = append(items, p)
		}
	}
	r.items = items
	if capacity < 0 || !slices.ContainsFunc(items, func(p part) bool { return p.coef != items[0].coef }) {
		return
	}
	r.store.Ticks += 8 * int64(len(items))
	slices.SortFunc(items, func(a, b part) int {
		return cmp.Or(cmp.Compare((1-a.value)/float64(a.coef), (1-b.value)/float64(b.coef)), cmp.Compare(b.coef, a.coef))
	})
	size, excess := 0, -capacity
	for ; size < len(items) && excess <= 0; size++ {
		excess += items[size].coef
	}
	if excess <= 0 {
		return
	}
	slices.SortFunc(items[:size], func(a, b part) int { return cmp.Compare(b.coef, a.coef) })
	for ; items[size-1].coef < excess; size-- {
		excess -= items[size-1].coef
	}
	r.draft.bound = int64(size - 1)
	for i, p := range items {
		count := int64(1)
		if i >= size {
			left := p.coef
			for count = 0; count < int64(size) && items[count].coef <= left; count++ {
				left -= items[count].coef
			}
		}
		r.writePart(p, count)
	}
	r.cuts = r.propose(r.cuts)
}
