package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

// steepest is the largest slope that the simplex method is trusted with, and its inverse the least.
const steepest = 1e7

// rowsPerEnvelope is the most that one function gets.
const rowsPerEnvelope = 4

// drawEnvelopes replaces the rows that enclose each function over the present box.
func (p *Program) drawEnvelopes() {
	if len(p.system.Functions) == 0 {
		return
	}
	for i := p.lasting; i < len(p.rows); i++ {
		p.envelopeStates[p.rows[i].slot] = p.lp.State(int32(len(p.columns) + i))
	}
	p.removeRows(func(i int) bool { return i >= p.lasting })
	p.addSupports()
	for i, f := range p.system.Functions {
		slot := int32(rowsPerEnvelope * i)
		switch {
		case f.Result == f.X || f.Result == f.Y || f.X == f.Y && f.Second != nil:
		case p.shapes[i] != nil && p.drawChord(slot, p.shapes[i]):
		case f.Function == interval.Product:
			p.drawProduct(slot, f.X, f.Y, f.Result)
		case f.Function == interval.Quotient && p.shapes[i] == nil:
			p.drawProduct(slot, f.Result, f.Y, f.X)
		default:
			p.drawPlane(slot, f)
		}
	}
	clear(p.envelopeStates)
}

func (p *Program) addEnvelope(slot int32, entries []entry, within interval.Interval, premises []kernel.Atom) {
	const rowTicks = 20
	p.store.Ticks += rowTicks
	r := newRow(entries, within)
	r.premises = premises
	r.slot = slot
	p.rows = append(p.rows, r)
	p.pass(&r)
	p.lp.SetState(int32(len(p.columns)+len(p.rows)-1), p.envelopeStates[slot])
}

// drawProduct adds McCormick's rows: the distances of two factors from their bounds have a product of at least 0.
func (p *Program) drawProduct(slot, x, y, product int32) {
	for corner, signs := range [rowsPerEnvelope][2]float64{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		a, aPremise := p.moderateBound(x, signs[0])
		b, bPremise := p.moderateBound(y, signs[1])
		if !(max(math.Abs(a), math.Abs(b)) < steepest) {
			continue
		}
		sign := signs[0] * signs[1]
		entries := append(make([]entry, 0, 3), entry{Index: product, Value: -sign})
		if b != 0 {
			entries = append(entries, entry{Index: x, Value: sign * b})
		}
		if a != 0 {
			entries = append(entries, entry{Index: y, Value: sign * a})
		}
		limit := interval.Point(sign * a).Mul(interval.Point(b)).Max
		p.addEnvelope(slot+int32(corner), entries, atMost(limit), []kernel.Atom{aPremise, bPremise})
	}
}

// moderateBound returns the bound at which sign times a column is least, and its premise.
// One that is too near to 0 for a coefficient is weakened.
func (p *Program) moderateBound(j int32, sign float64) (float64, kernel.Atom) {
	c := &p.columns[j]
	bound := end(c.Bounds(p.store), sign)
	switch {
	case math.Abs(bound) >= 1/steepest:
	case sign*bound >= 0:
		bound = 0
	default:
		bound = -sign / steepest
	}
	side := c.Side(sign)
	return bound, side.AtLeast(p.store.Min(side))
}

// drawChord holds a curve between its chord and its tangent in the middle. It reports false
// unless the curve bends one way in the present range, and is moderate there.
func (p *Program) drawChord(slot int32, c *curve) bool {
	argument := &p.columns[c.argument]
	x := argument.Bounds(p.store)
	if !x.IsFinite() {
		return false
	}
	side := c.sideIn(x)
	from, to, middle := interval.Point(x.Min), interval.Point(x.Max), interval.Point(x.Middle())
	first, last, height, slopes := c.image(from), c.image(to), c.image(middle), c.slope(middle)
	if side == 0 || first.IsEmpty() || last.IsEmpty() || height.IsEmpty() || slopes.IsEmpty() {
		return false
	}
	// In a narrow range, the difference of the ends is all rounding.
	const narrow = 1e-6
	slope := interval.Point(slopes.Middle())
	if x.Width() > narrow*x.Abs().Max {
		slope = interval.Point((last.Middle() - first.Middle()) / x.Width())
	}
	if size := math.Abs(slope.Min); !(size < steepest) {
		return false
	}
	entries := append(make([]entry, 0, 2), entry{Index: c.result, Value: 1})
	if math.Abs(slope.Min) < 1/steepest {
		slope = interval.Point(0)
	} else {
		entries = append(entries, entry{Index: c.argument, Value: -slope.Min})
	}
	// These are the ranges of result - slope * argument at the ends, and on the true tangent.
	ends := first.Sub(slope.Mul(from)).Hull(last.Sub(slope.Mul(to)))
	tangent := height.Sub(slope.Mul(middle)).Add(slopes.Sub(slope).Mul(x.Sub(middle)))
	rest := interval.Interval{Min: tangent.Min, Max: ends.Max}
	if side < 0 {
		rest = interval.Interval{Min: ends.Min, Max: tangent.Max}
	}
	if !rest.IsFinite() {
		return false
	}
	p.addEnvelope(slot, entries, rest, argument.AppendBounds(p.store, nil))
	return true
}

// drawPlane serves any function. By the mean value theorem, its gap falls with the square of the box's width.
func (p *Program) drawPlane(slot int32, f model.RealFunction) {
	first, second := &p.columns[f.X], &p.columns[f.Y]
	x, y := first.Bounds(p.store), second.Bounds(p.store)
	dx, dy := f.Slopes(x, y)
	if !x.IsFinite() || !y.IsFinite() {
		return
	}
	// The rest is result - slopes * arguments, which starts from its value in the middle.
	rest := f.Image(interval.Point(x.Middle()), interval.Point(y.Middle()))
	if rest.IsEmpty() {
		return
	}
	entries := []entry{{Index: f.Result, Value: 1}}
	for _, argument := range [...]struct {
		column        int32
		bounds, slope interval.Interval
	}{{f.X, x, dx}, {f.Y, y, dy}} {
		if argument.slope.IsEmpty() || !(argument.slope.Abs().Max < steepest) {
			return
		}
		slope, middle := interval.Point(argument.slope.Middle()), interval.Point(argument.bounds.Middle())
		if math.Abs(slope.Min) < 1/steepest {
			slope = interval.Point(0)
		} else {
			entries = append(entries, entry{Index: argument.column, Value: -slope.Min})
		}
		rest = rest.Sub(slope.Mul(middle)).Add(argument.slope.Sub(slope).Mul(argument.bounds.Sub(middle)))
	}
	if rest.IsFinite() && len(entries) > 1 {
		p.addEnvelope(slot, entries, rest, second.AppendBounds(p.store, first.AppendBounds(p.store, nil)))
	}
}
