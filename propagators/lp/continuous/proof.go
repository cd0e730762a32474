package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// A coefficient whose parts cancel to within noise is not worth a premise. If its column has no
	// bound within farBound, it is a doubt.
	// The noise of the multipliers grows with the number of rows, up to mostNoise.
	mostNoise = 1e-11
	farBound  = 1e8
	// A multiplier whose row is under dust of the largest is left out.
	dust = 1e-13
	// roundings are those of a coefficient, beside one for each of its parts.
	roundings = 8
)

// tally is a column's coefficient in a sum of rows.
type tally struct {
	coef float64
	// size is the sum of the magnitudes of its parts.
	size  float64
	parts int32
}

func (t tally) error() float64 { return float64(t.parts+roundings) * interval.Epsilon * t.size }

func (t tally) isWithin(noise float64) bool { return math.Abs(t.coef) <= noise*t.size+t.error() }

func (p *proof) isNoise(t tally) bool {
	return t.isWithin(min(interval.Epsilon*float64(p.summed*p.summed), mostNoise))
}

// proof is a sum of rows. Any multipliers give a valid one, so they need not be exact.
type proof struct {
	tally []tally
	used  []int32
	// summed counts its rows.
	summed int
	// slack is how far the sum can rise over its least value, rounded up. It is not finite if nothing is proved.
	slack float64
	// costLimit is the most that the cost's term can be.
	costLimit float64
	premises  []kernel.Atom
	// lacking says that a bound was missing.
	lacking bool

	// reasons holds the premises of the deductions on the trail, and ends where each list does.
	reasons []kernel.Atom
	ends    []int
	proofs  kernel.Cell

	multipliers []entry
	doubt
}

// prove adds up the rows as the last solve suggests.
func (p *Program) prove(status simplex.Status) {
	if status == simplex.Infeasible {
		p.multipliers = append(p.multipliers[:0], p.lp.Ray()...)
	} else {
		p.multipliers = append(p.multipliers[:0], p.lp.Duals()...)
		if p.definition != none {
			p.multipliers = append(p.multipliers, entry{Index: p.definition, Value: p.weight})
		}
	}
	p.addUp(dust)
}

// addUp makes the proof of the multipliers, without those under a share of the largest.
func (p *Program) addUp(share float64) {
	p.premises = p.premises[:0]
	p.lacking = false
	p.doubted = p.doubted[:0]
	p.risk = 0
	limit := p.addRows(share)
	for _, j := range p.used {
		if j != p.cost {
			limit.add(-p.least(j, &limit))
		}
	}
	p.costLimit = limit.ceiling()
	if p.cost != none {
		limit.add(-p.least(p.cost, &limit))
		p.lacking = p.lacking || p.restsOnReach(p.cost)
	}
	p.slack = limit.ceiling()
	if p.margin != none && p.tally[p.margin].coef > 0 && p.isTie(&limit) {
		// Rounding is all that a tie may take for granted.
		p.slack = min(p.slack, -math.SmallestNonzeroFloat64)
	}
}

// isTie reports whether a sum with strict rows in it has no more slack than rounding can have made.
func (p *Program) isTie(limit *total) bool {
	unit, size := p.tally[p.margin].coef, limit.size
	for _, j := range p.used {
		if c := &p.columns[j]; c.kind == loose || c.kind == tracked {
			size += math.Abs(p.tally[j].coef) * c.Magnitude(p.store)
		}
	}
	rounding := p.slack - limit.value
	return p.slack < min(model.Tie(size, unit)+2*rounding, model.LeastMargin*unit)
}

func (p *Program) restsOnReach(j int32) bool {
	c, value := &p.columns[j], p.Value(j)
	return (value <= c.given.Min || value >= c.given.Max) && c.given.Width() < c.root.Width()
}

// total is a sum with a bound on its error.
type total struct {
	value, size, error float64
	parts              int
}

func (t *total) ceiling() float64 {
	return t.value + float64(t.parts+roundings)*interval.Epsilon*t.size + t.error
}

func (t *total) add(x float64) {
	t.value += x
	t.size += math.Abs(x)
	t.parts++
}

func (p *Program) clearTally() {
	for _, j := range p.used {
		p.tally[j] = tally{}
	}
	p.used = p.used[:0]
	p.summed = 0
}

func (p *Program) addEntries(entries []entry, factor float64) {
	for _, e := range entries {
		t := &p.tally[e.Index]
		if t.parts == 0 {
			p.used = append(p.used, e.Index)
		}
		t.coef += factor * e.Value
		t.size += math.Abs(factor * e.Value)
		t.parts++
	}
	p.summed += min(len(entries)-1, 1)
	p.store.Ticks += 1 + int64(len(entries))/2
}

// addRows tallies the columns, and returns the limit on their sum. It keeps only the multipliers that it has used.
func (p *Program) addRows(share float64) (limit total) {
	p.clearTally()
	largest := 0.0
	for _, m := range p.multipliers {
		largest = max(largest, p.weightOf(m))
	}
	used := p.multipliers[:0]
	for _, m := range p.multipliers {
		r := &p.rows[m.Index]
		bound := r.within.Max
		if m.Value < 0 {
			bound = r.within.Min
		}
		if p.weightOf(m) <= share*largest {
			continue
		}
		if math.IsInf(bound, 0) {
			p.lacking = p.lacking || p.activity(m.Index) < r.within.Max-1
			continue
		}
		limit.add(m.Value * bound)
		p.addEntries(r.entries, m.Value)
		p.premises = append(p.premises, r.premises...)
		used = append(used, m)
	}
	p.multipliers = used
	return limit
}

func (p *Program) weightOf(multiplier entry) float64 {
	return math.Abs(multiplier.Value) * p.rows[multiplier.Index].largest
}

// least returns the least value of a column's term, notes the premise, and adds the error to the limit's.
func (p *Program) least(j int32, limit *total) float64 {
	c, t := &p.columns[j], p.tally[j]
	// The exact multipliers of the basis would cancel a column that is in it.
	if p.cancelled[j] || p.isNoise(t) || t.isWithin(mostNoise) && !p.lp.State(j).Nonbasic {
		switch {
		case p.cancelled[j]:
		case c.root.Abs().Max > farBound:
			p.noteDoubt(j, t)
		default:
			limit.error += p.worth(j, math.Abs(t.coef)+t.error())
		}
		p.tally[j].coef = 0
		return 0
	}
	bound := end(p.provable(j), t.coef)
	if bound != end(c.root, t.coef) {
		side := c.Side(t.coef)
		p.premises = append(p.premises, side.AtLeast(p.store.Min(side)))
	}
	// The simplex method may have had a nearer bound than there is.
	p.lacking = p.lacking || t.coef*bound < t.coef*end(c.given, t.coef) && c.kind != margin && j != p.cost
	limit.error += t.error() * math.Abs(bound)
	return t.coef * bound
}

// worth returns the most that an error in a column's coefficient can amount to.
func (p *Program) worth(j int32, size float64) float64 {
	return size * p.columns[j].root.Abs().Max
}

// provable returns the bounds that a proof takes for a column.
func (p *Program) provable(j int32) interval.Interval {
	if j == p.cost {
		return p.columns[j].Bounds(p.store)
	}
	return p.columns[j].now
}

// end returns the bound at which coef times a column is least.
func end(bounds interval.Interval, coef float64) float64 {
	if coef < 0 {
		return bounds.Max
	}
	return bounds.Min
}

// reachOf returns how far, times the sign of its coefficient, a column can go before its term gains so much.
func (t tally) reachOf(gain float64) interval.Interval {
	size := interval.Interval{Min: math.Abs(t.coef) - t.error(), Max: math.Abs(t.coef) + t.error()}
	return interval.Point(gain).Div(size, interval.Whole)
}

// deduce bounds each column by the slack, which is reduced-cost fixing, and at the root the cost too.
func (p *Program) deduce() bool {
	s, hint := p.store, int32(none)
	for _, j := range p.used {
		c, t := &p.columns[j], p.tally[j]
		var limit float64
		switch {
		case t.coef*p.sense < 0 && j == p.cost && !math.IsNaN(p.costLimit):
			limit = t.reachOf(p.costLimit).Max
			p.floor = -limit
			if s.Level() > 0 {
				continue
			}
			p.bound = max(p.bound, -limit)
		case t.coef != 0 && j != p.cost && (c.kind == integer || c.kind == tracked):
			bounds := c.now
			if !(p.slack < math.Abs(t.coef)*bounds.Width()) {
				continue
			}
			limit = t.reachOf(p.slack).Add(interval.Point(math.Copysign(1, t.coef) * end(bounds, t.coef))).Max
		default:
			continue
		}
		atom, gains := c.AtMost(s, t.coef, limit)
		if gains && hint == none {
			hint = p.keepPremises()
		}
		if gains && !s.Set(atom, hint) {
			return false
		}
	}
	return true
}

// keepPremises stores the premises until the level is undone, and returns their number.
func (p *Program) keepPremises() int32 {
	kept := int(p.store.Load(p.proofs))
	p.ends = p.ends[:kept]
	p.reasons = append(p.reasons[:p.start(kept)], p.premises...)
	p.ends = append(p.ends, len(p.reasons))
	p.store.Save(p.proofs, int64(kept+1))
	return int32(kept)
}

func (p *Program) start(proof int) int {
	if proof == 0 {
		return 0
	}
	return p.ends[proof-1]
}

// Explain implements kernel.Propagator.
func (p *Program) Explain(_ kernel.Past, _ kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	return append(why, p.reasons[p.start(int(hint)):p.ends[hint]]...)
}
