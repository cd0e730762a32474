package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// A solve is followed by up to so many rounds of supporting lines, at the root and below it.
	rootSupportRounds, supportRounds = 200, 4
	// A curve starts with lines at the ends of so many parts. Slack ones go once there are linesPerCurve for each.
	sketchedParts, linesPerCurve = 2, 24
	// A line is drawn where the solution misses a curve by this share of the default tolerance.
	leastMiss = 0.02
)

// curve says that a column is a function of one other. If that is convex or concave, each line that supports it
// holds in the whole search, so these close in on the optimum without any split (Kelley's method).
type curve struct {
	result, argument int32
	// side is 1 if the curve lies above its tangents, -1 if below, and else 0. sideIn tells that for a range.
	side         float64
	sideIn       func(interval.Interval) float64
	image, slope func(interval.Interval) interval.Interval
}

func (b *builder) findCurves() {
	multiples := b.findMultiples()
	b.envelopeStates = make([]simplex.State, rowsPerEnvelope*len(b.system.Functions))
	b.shapes = make([]*curve, len(b.system.Functions))
	for i, f := range b.system.Functions {
		c := b.curveOf(f)
		if ratio, known := multiples[[2]int32{f.X, f.Y}]; known && f.Function == interval.Product {
			c = parabola(f, ratio)
		}
		if c == nil || c.result == c.argument {
			continue
		}
		b.shapes[i] = c
		c.side = c.sideIn(b.columns[c.argument].root)
		if c.side != 0 {
			b.curves = append(b.curves, *c)
			b.sketch(*c)
		}
	}
}

// findMultiples returns the ratio of the second column to the first, for each pair that a row ties so.
// MiniZinc writes c * x * x as the product of such a pair.
func (b *builder) findMultiples() map[[2]int32]interval.Interval {
	multiples := map[[2]int32]interval.Interval{}
	for _, r := range b.system.Rows {
		if len(r.Terms) != 2 || r.Sense != model.Exactly || r.Constant != 0 || r.Enforcer != model.True {
			continue
		}
		for i, x := range r.Terms {
			y := r.Terms[1-i]
			multiples[[2]int32{x.Column, y.Column}] = interval.Point(-x.Coef).Div(interval.Point(y.Coef), interval.Whole)
		}
	}
	return multiples
}

func parabola(f model.RealFunction, ratio interval.Interval) *curve {
	if ratio.Contains(0) {
		return nil
	}
	return &curve{
		result: f.Result, argument: f.X,
		sideIn: func(interval.Interval) float64 { return signOf(ratio) },
		image:  func(x interval.Interval) interval.Interval { return ratio.Mul(x).Mul(x) },
		slope:  func(x interval.Interval) interval.Interval { return ratio.Mul(x).Mul(interval.Point(2)) },
	}
}

// curveOf returns nil for a function of two arguments that are not constant.
func (b *builder) curveOf(f model.RealFunction) *curve {
	x, y := b.system.Columns[f.X].Range, b.system.Columns[f.Y].Range
	switch {
	case f.Second == nil || y.IsPoint():
		return &curve{
			result: f.Result, argument: f.X,
			sideIn: func(x interval.Interval) float64 { return sideInFirst(f.Function, x, y.Min) },
			image:  func(x interval.Interval) interval.Interval { return f.Image(x, y) },
			slope:  func(x interval.Interval) interval.Interval { dx, _ := f.Slopes(x, y); return dx },
		}
	case x.IsPoint():
		return &curve{
			result: f.Result, argument: f.Y,
			sideIn: func(y interval.Interval) float64 { return sideInSecond(f.Function, x, y) },
			image:  func(y interval.Interval) interval.Interval { return f.Image(x, y) },
			slope:  func(y interval.Interval) interval.Interval { _, dy := f.Slopes(x, y); return dy },
		}
	}
	return nil
}

// signOf returns 0 for a range with numbers of both signs.
func signOf(x interval.Interval) float64 {
	switch {
	case x.Min >= 0:
		return 1
	case x.Max <= 0:
		return -1
	}
	return 0
}

// sideInFirst returns the sign of a function's second derivative in its first argument, within a range.
func sideInFirst(f *interval.Function, x interval.Interval, second float64) float64 {
	switch f {
	case interval.Exp, interval.Cosh:
		return 1
	case interval.Sqrt, interval.Ln, interval.Log2, interval.Log10, interval.Acosh:
		return -1
	case interval.Sinh, interval.Asin, interval.Atanh:
		return signOf(x)
	case interval.Tanh, interval.Atan, interval.Asinh, interval.Acos:
		return -signOf(x)
	case interval.Sin, interval.Cos:
		return -signOf(f.Image(x, x))
	case interval.Power:
		return sideOfPower(x, second)
	}
	return 0
}

func sideOfPower(x interval.Interval, exponent float64) float64 {
	switch parity := math.Mod(exponent, 2); {
	case exponent > 0 && parity == 0, exponent > 1 && x.Min >= 0, exponent < 0 && x.Min > 0:
		return 1
	case exponent > 0 && exponent < 1 && x.Min >= 0, exponent > 1 && parity == 1 && x.Max <= 0:
		return -1
	}
	return 0
}

// sideInSecond is for a constant first argument.
func sideInSecond(f *interval.Function, x, y interval.Interval) float64 {
	switch {
	case f == interval.Quotient && !y.Contains(0):
		return signOf(x) * signOf(y)
	case f == interval.Power && x.Min > 0:
		return 1
	}
	return 0
}

// support returns the line that touches a curve at a point, unless it is too steep there.
func (p *Program) support(c curve, point float64) (row, bool) {
	within := p.columns[c.argument].root
	at := interval.Point(within.Clamp(point))
	height, slopes := c.image(at), c.slope(at)
	if height.IsEmpty() || slopes.IsEmpty() || !(slopes.Abs().Max < steepest) {
		return row{}, false
	}
	entries := []entry{{Index: c.result, Value: -c.side}}
	slope := interval.Point(slopes.Middle())
	if math.Abs(slope.Min) < 1/steepest {
		slope = interval.Point(0)
	} else {
		entries = append(entries, entry{Index: c.argument, Value: c.side * slope.Min})
	}
	// The rest is result - slope * argument, on the true tangent.
	rest := height.Sub(at.Mul(slope)).Add(slopes.Sub(slope).Mul(within.Sub(at)))
	return newRow(entries, atMost(rest.Mul(interval.Point(-c.side)).Max)), rest.IsFinite()
}

// sketch notes a few lines over the whole range of a curve, so that no first solution flees to a curve without any.
func (p *Program) sketch(c curve) {
	within := p.columns[c.argument].root
	for i := 0; i <= sketchedParts && within.IsFinite(); i++ {
		if line, drawn := p.support(c, within.Min+within.Width()*float64(i)/sketchedParts); drawn {
			p.supports = append(p.supports, line)
		}
	}
}

// findSupports notes the lines that cut off the last solution, and reports whether there are any.
func (p *Program) findSupports() bool {
	p.store.Ticks += 20 * int64(len(p.curves))
	for _, c := range p.curves {
		line, drawn := p.support(c, p.Value(c.argument))
		excess := -line.within.Max
		for _, e := range line.entries {
			excess += e.Value * p.Value(e.Index)
		}
		if drawn && excess > model.Allowance(leastMiss*model.DefaultTolerance, math.Abs(p.Value(c.result))) {
			p.supports = append(p.supports, line)
		}
	}
	return len(p.supports) > 0
}

// addSupports moves the lines into the LP, which must hold no envelopes.
func (p *Program) addSupports() {
	if len(p.supports) == 0 {
		return
	}
	if p.lasting-p.modelRows > linesPerCurve*len(p.curves) {
		p.retire(oldAge)
	}
	for i := range p.supports {
		p.rows = append(p.rows, p.supports[i])
		p.pass(&p.supports[i])
	}
	p.lasting = len(p.rows)
	p.supports = p.supports[:0]
}
