package continuous

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
)

const (
	// A limit within leastFraction of a multiple of the divisor gives a poor cut.
	leastFraction  = 0.002
	maxDivisors    = 8
	maxComplements = 10
	halvings       = 3
	// leastDepth is how far a cut must be from the solution.
	leastDepth = 1e-5
	// The coefficients of a cut are within this ratio of each other.
	widestRatio = 1e7
	// roundingError covers the arithmetic of the rounding function, which leastFraction magnifies.
	roundingError = 2e-12
	// Integral is how near to an integer a value counts as one.
	Integral = 1e-6
)

// part is a term of a base, in a quantity that is not negative: the distance of a column from
// one of its bounds, or the slack of a row.
type part struct {
	coef, value float64
	// The quantity is direction * (column - from). That of a row has no direction.
	direction, from float64
	index           int32
	integer         bool
}

// base is a valid inequality: the sum of its parts is at most limit.
type base struct {
	parts []part
	limit float64
}

// cut is a row with its distance from the solution.
type cut struct {
	row
	depth, norm float64
}

// round proposes the deepest mixed-integer rounding of a sum of rows, read in either direction
// (Marchand and Wolsey, Aggregation and mixed integer rounding to solve MIPs).
func (p *Program) round(multipliers []entry) (found bool) {
	for _, sign := range [...]float64{1, -1} {
		if !p.writeBase(multipliers, sign) {
			return false
		}
		if divisor := p.bestDivisor(); divisor > 0 {
			found = p.writeCut(divisor) || found
		}
	}
	return found
}

// writeBase reports false if a column has no bound, or none is fractional.
func (p *Program) writeBase(multipliers []entry, sign float64) bool {
	p.clearTally()
	p.base.parts = p.base.parts[:0]
	var limit total
	for _, m := range multipliers {
		r, factor := &p.rows[m.Index], sign*m.Value
		p.addEntries(r.entries, factor)
		limit.add(factor * r.within.Max)
		if factor < 0 && !r.within.IsPoint() {
			p.base.parts = append(p.base.parts, part{coef: factor, value: max(r.within.Max-p.activity(m.Index), 0), index: m.Index})
		}
	}
	if !slices.ContainsFunc(p.used, p.isFractional) {
		return false
	}
	for _, j := range p.used {
		c, t := &p.columns[j], p.tally[j]
		if p.isNoise(t) {
			limit.error += p.worth(j, math.Abs(t.coef)+t.error())
			continue
		}
		nearest := p.fromNearestBound(j, false)
		if math.IsInf(nearest.from, 0) {
			return false
		}
		t.coef = p.onSafeSide(j, t, &limit)
		nearest.coef = nearest.direction * t.coef
		limit.add(-t.coef * nearest.from)
		if !c.root.IsPoint() && (nearest.integer || nearest.coef < 0) {
			p.base.parts = append(p.base.parts, nearest)
		}
	}
	p.base.limit = limit.ceiling()
	return true
}

// onSafeSide returns a coefficient for a cut, and makes the limit allow for its error. Where the column
// has a far side, the coefficient errs so that going there only loosens the cut.
func (p *Program) onSafeSide(j int32, t tally, limit *total) float64 {
	bounds := p.columns[j].root
	if bounds.Abs().Max <= farBound {
		limit.error += p.worth(j, t.error())
		return t.coef
	}
	near, direction := bounds.Min, 1.0
	if math.Abs(bounds.Max) < math.Abs(near) {
		near, direction = bounds.Max, -1
	}
	limit.error += 2 * t.error() * math.Abs(near)
	return t.coef - direction*t.error()
}

func (p *Program) isFractional(j int32) bool {
	return p.columns[j].kind == integer && math.Abs(p.values[j]-math.RoundToEven(p.values[j])) > Integral
}

// fromNearestBound returns a column as a quantity, without a coefficient. If asked it takes the lower bound.
func (p *Program) fromNearestBound(j int32, lower bool) part {
	bounds, value := p.columns[j].root, p.values[j]
	if !lower && bounds.Max-value < value-bounds.Min {
		return p.fromLeast(j, -1)
	}
	return p.fromLeast(j, 1)
}

// fromLeast returns a column as its distance from the bound at which coef times it is least.
func (p *Program) fromLeast(j int32, coef float64) part {
	c, direction := &p.columns[j], math.Copysign(1, coef)
	from := end(c.root, coef)
	return part{value: direction * (p.values[j] - from), direction: direction, from: from, index: j, integer: c.kind == integer}
}

// addPart adds a multiple of a column's quantity to the tally.
func (p *Program) addPart(quantity *part, coef float64, limit *total) {
	p.addEntries([]entry{{Index: quantity.index, Value: quantity.direction}}, coef)
	limit.add(coef * quantity.direction * quantity.from)
}

func (p *Program) bestDivisor() (best float64) {
	p.divisors = p.divisors[:0]
	for _, part := range p.base.parts {
		size := math.Abs(part.coef)
		if part.integer && part.value > Integral && len(p.divisors) < maxDivisors && !slices.Contains(p.divisors, size) {
			p.divisors = append(p.divisors, size)
		}
	}
	deepest := 0.0
	try := func(divisor float64) {
		p.store.Ticks += int64(len(p.base.parts))
		if depth := p.base.depth(divisor); depth > deepest {
			best, deepest = divisor, depth
		}
	}
	for _, divisor := range p.divisors {
		try(divisor)
	}
	for k, first := 1, best; k <= halvings && first > 0; k++ {
		try(math.Ldexp(first, -k))
	}
	if best > 0 {
		p.tryComplements(best, deepest)
	}
	return best
}

// tryComplements measures each fractional integer from its other bound, if that deepens the cut.
func (p *Program) tryComplements(divisor, deepest float64) {
	b, tries := &p.base, 0
	for i, old := range b.parts {
		if !old.integer || old.value < Integral || tries == maxComplements {
			continue
		}
		span := p.columns[old.index].root.Width()
		if span > farBound {
			continue
		}
		tries++
		p.store.Ticks += int64(len(b.parts))
		limit := b.limit
		b.limit = interval.Point(limit).Sub(interval.Point(old.coef).Mul(interval.Point(span))).Max
		b.parts[i] = part{-old.coef, span - old.value, -old.direction, old.from + old.direction*span, old.index, true}
		if depth := b.depth(divisor); depth > deepest {
			deepest = depth
		} else {
			b.parts[i] = old
			b.limit = limit
		}
	}
}

func fractionOf(x float64) float64 { return x - math.Floor(x) }

// rounded returns the coefficient of a part in the cut.
func (part *part) rounded(divisor, fraction float64) float64 {
	coef := part.coef / divisor
	if !part.integer {
		return coef / (1 - fraction)
	}
	return math.Floor(coef) + max(fractionOf(coef)-fraction, 0)/(1-fraction)
}

// depth estimates that of the cut, or is 0 if it is unfit.
func (b *base) depth(divisor float64) float64 {
	const largestLimit = 1e9
	limit := b.limit / divisor
	fraction := fractionOf(limit)
	if !(leastFraction < fraction && fraction < 1-leastFraction && math.Abs(limit) < largestLimit) {
		return 0
	}
	excess, squares := -math.Floor(limit), 0.0
	for i := range b.parts {
		coef := b.parts[i].rounded(divisor, fraction)
		excess += coef * b.parts[i].value
		squares += coef * coef
	}
	if excess < leastDepth {
		return 0
	}
	return excess / math.Sqrt(squares)
}

// writeCut turns the rounded base back into a row over the columns.
func (p *Program) writeCut(divisor float64) bool {
	p.clearTally()
	scaledLimit := p.base.limit / divisor
	var limit total
	limit.add(math.Floor(scaledLimit))
	for _, part := range p.base.parts {
		coef := part.rounded(divisor, fractionOf(scaledLimit))
		// Lowering a coefficient is always valid, and makes up for its rounding.
		if part.integer && coef != 0 {
			coef -= roundingError
		}
		coef -= roundingError * math.Abs(coef)
		if part.direction == 0 {
			p.addEntries(p.rows[part.index].entries, -coef)
			limit.add(-coef * p.rows[part.index].within.Max)
		} else {
			p.addPart(&part, coef, &limit)
		}
	}
	limit.error += roundingError * (1 + limit.size)
	return p.propose(&limit)
}

// propose keeps the tally as a cut, without its tiny terms, if that is deep and sparse enough.
func (p *Program) propose(limit *total) bool {
	largest := 0.0
	for _, j := range p.used {
		largest = max(largest, math.Abs(p.tally[j].coef))
	}
	var entries []entry
	var activity, squares float64
	for _, j := range p.used {
		switch t := p.tally[j]; {
		case j == p.margin:
			// Rounding takes the margin for zero. A cut that kept it would pass for strict, and be refuted at a tie.
		case p.isNoise(t):
			limit.error += p.worth(j, math.Abs(t.coef)+t.error())
		case math.Abs(t.coef)*widestRatio < largest:
			bound := end(p.columns[j].root, t.coef)
			limit.add(-t.coef * bound)
			limit.error += t.error() * math.Abs(bound)
		default:
			t.coef = p.onSafeSide(j, t, limit)
			entries = append(entries, entry{Index: j, Value: t.coef})
			activity += t.coef * p.Value(j)
			squares += t.coef * t.coef
		}
	}
	norm := math.Sqrt(squares)
	depth := (activity - limit.ceiling()) / norm
	fit := depth > leastDepth && len(entries) > 0 && len(entries) <= p.longest
	if fit {
		p.cuts = append(p.cuts, cut{newRow(entries, interval.Interval{Min: math.Inf(-1), Max: limit.ceiling()}), depth, norm})
	}
	return fit
}
