package lp

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
)

const (
	// resolution is what a divisor is scaled down to. It has many factors, so that common
	// fractions stay exact and the cut divides down to small numbers.
	resolution  = 5040
	maxDivisors = 6
	// A base whose limit is within leastFraction of a multiple of the divisor gives a poor cut.
	leastFraction = 0.02
)

// baseDivisors returns the coefficients of the variables that are away from their bounds.
func (r *Relaxation) baseDivisors() []int64 {
	r.divisors = r.divisors[:0]
	for _, p := range r.parts {
		if size := arith.Abs(p.coef); p.value > integral && len(r.divisors) < maxDivisors && size > resolution && !slices.Contains(r.divisors, size) {
			r.divisors = append(r.divisors, size)
		}
	}
	return r.divisors
}

// roundBase proposes the deepest mixed-integer rounding of the base by one of the divisors.
func (r *Relaxation) roundBase(divisors []int64) {
	best, deepest := int64(0), leastCutDistance
	for _, divisor := range divisors {
		limit, ok := r.round(divisor)
		if !ok {
			continue
		}
		excess, squares := -float64(limit), 1.0
		for i, coef := range r.rounded {
			excess, squares = excess+float64(coef)*r.parts[i].value, squares+float64(coef)*float64(coef)
		}
		if depth := excess / math.Sqrt(squares); depth > deepest {
			best, deepest = divisor, depth
		}
	}
	if best == 0 {
		return
	}
	r.draft.bound, _ = r.round(best)
	for i, coef := range r.rounded {
		if coef != 0 {
			r.writePart(r.parts[i], coef)
		}
	}
	r.cuts = r.propose(r.cuts)
}

// round writes the coefficients of a cut to rounded and returns its limit. It takes two steps,
// each valid for any integers: a division that rounds down, and then the rounding function.
func (r *Relaxation) round(divisor int64) (int64, bool) {
	const noise = 64
	grain := divisor / resolution
	d, limit := divisor/grain, r.limit
	r.rounded = r.rounded[:0]
	r.store.Ticks += 4 + 2*int64(len(r.parts))
	for _, p := range r.parts {
		coef := arith.FloorDiv(p.coef, grain)
		// A coefficient just short of a multiple is raised to it, at the limit's expense.
		if price := arith.Mul((coef+1)*grain-p.coef, p.span); price < grain/noise {
			coef, limit = coef+1, arith.Add(limit, price)
		}
		r.rounded = append(r.rounded, coef)
	}
	if arith.Abs(limit) > 4*maxSum {
		return 0, false
	}
	limit = arith.FloorDiv(limit+grain/noise, grain)
	whole := arith.FloorDiv(limit, d)
	rest := limit - whole*d
	if fraction := float64(rest) / float64(d); fraction < leastFraction || fraction > 1-leastFraction {
		return 0, false
	}
	for i, coef := range r.rounded {
		times := arith.FloorDiv(coef, d)
		r.rounded[i] = (d-rest)*times + max(0, coef-times*d-rest)
	}
	return (d - rest) * whole, true
}

// coverBase reads the 0/1 parts of the base as a knapsack. It proposes that not all items of a
// cover fit, where another item counts for as many of the cover's heaviest as it outweighs.
func (r *Relaxation) coverBase() {
	capacity, items := r.limit, r.items[:0]
	for _, p := range r.parts {
		if p.coef < 0 {
			capacity -= p.coef * p.span
			p.coef, p.value, p.fromUpper = -p.coef, float64(p.span)-p.value, !p.fromUpper
		}
		if p.span == 1 {
			items = append(items, p)
		}
	}
	if r.items = items; capacity < 0 || !slices.ContainsFunc(items, func(p part) bool { return p.coef != items[0].coef }) {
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
