// Package interval is arithmetic on sets of real numbers. Every result is rounded outwards,
// so it holds all that exact arithmetic could give.
package interval

import "math"

// Epsilon bounds the relative error of one operation, twice over.
const Epsilon = 0x1p-52

// Interval is the reals from Min to Max. An infinite end is open.
type Interval struct{ Min, Max float64 }

// Some intervals.
var (
	Whole       = Interval{math.Inf(-1), math.Inf(1)}
	Empty       = Interval{math.Inf(1), math.Inf(-1)}
	NonNegative = Interval{0, math.Inf(1)}
)

// Point returns the interval of one number.
func Point(x float64) Interval { return Interval{x, x} }

// IsEmpty reports whether a holds no number.
func (a Interval) IsEmpty() bool { return a.Min > a.Max }

// IsPoint reports whether a holds one number.
func (a Interval) IsPoint() bool { return a.Min == a.Max }

// IsFinite reports whether a has both ends.
func (a Interval) IsFinite() bool { return a.Min > -math.MaxFloat64 && a.Max < math.MaxFloat64 }

// Contains reports whether x is in a.
func (a Interval) Contains(x float64) bool { return a.Min <= x && x <= a.Max }

// Width returns the distance between the ends.
func (a Interval) Width() float64 { return a.Max - a.Min }

// Middle returns the mean of two finite ends.
func (a Interval) Middle() float64 { return a.Min/2 + a.Max/2 }

// Clamp returns the number in a that is nearest to x.
func (a Interval) Clamp(x float64) float64 { return min(max(x, a.Min), a.Max) }

// Meet returns the intersection.
func (a Interval) Meet(b Interval) Interval { return Interval{max(a.Min, b.Min), min(a.Max, b.Max)} }

// Hull returns the least interval that holds both.
func (a Interval) Hull(b Interval) Interval {
	switch {
	case a.IsEmpty():
		return b
	case b.IsEmpty():
		return a
	}
	return Interval{min(a.Min, b.Min), max(a.Max, b.Max)}
}

// Neg returns -a.
func (a Interval) Neg() Interval { return Interval{-a.Max, -a.Min} }

// Abs returns |a|.
func (a Interval) Abs() Interval { return Interval{max(a.Min, -a.Max, 0), max(a.Max, -a.Min)} }

// Add returns a + b.
func (a Interval) Add(b Interval) Interval {
	return Interval{a.Min + b.Min, a.Max + b.Max}.widen(Epsilon, 0)
}

// Sub returns a - b.
func (a Interval) Sub(b Interval) Interval { return a.Add(b.Neg()) }

// Mul returns a * b.
func (a Interval) Mul(b Interval) Interval {
	return times(a.Min, b.Min).Hull(times(a.Min, b.Max)).Hull(times(a.Max, b.Min)).Hull(times(a.Max, b.Max))
}

// times takes zero times an open end as zero.
func times(x, y float64) Interval {
	if x == 0 || y == 0 {
		return Point(0)
	}
	return Point(x*y).widen(Epsilon, math.SmallestNonzeroFloat64)
}

// Div returns the quotients a / b, for b other than zero, that lie in within.
func (a Interval) Div(b, within Interval) Interval {
	quotients := Empty
	if b.Max > 0 {
		quotients = a.Mul(reciprocal(max(b.Min, 0), b.Max)).Meet(within)
	}
	if b.Min < 0 {
		quotients = quotients.Hull(a.Mul(reciprocal(max(-b.Max, 0), -b.Min)).Neg().Meet(within))
	}
	return quotients
}

func reciprocal(low, high float64) Interval {
	return Interval{1 / high, 1 / low}.widen(Epsilon, 0).Meet(NonNegative)
}

// widen moves each end outwards. One that has overflowed inwards, or is not a number, is given up.
func (a Interval) widen(relative, absolute float64) Interval {
	return Interval{lower(a.Min, relative, absolute), -lower(-a.Max, relative, absolute)}
}

func lower(x, relative, absolute float64) float64 {
	if math.IsNaN(x) {
		return math.Inf(-1)
	}
	x = min(x, math.MaxFloat64)
	return x - (relative*math.Abs(x) + absolute)
}

// Code numbers the floats in order, two to a code, so that all fit a kernel variable.
// A code stands for the reals from its Floor up to that of the next.
func Code(x float64) int64 {
	magnitude := int64(math.Float64bits(math.Abs(x)))
	if x < 0 {
		return -magnitude >> 1
	}
	return magnitude >> 1
}

// Floor returns the least number that has a code.
func Floor(code int64) float64 {
	if code < 0 {
		return -Floor(-code)
	}
	return math.Float64frombits(min(uint64(code)<<1, math.Float64bits(math.Inf(1))))
}

// Codes returns the first and the last code of the reals in a.
func (a Interval) Codes() (first, last int64) {
	return Code(min(a.Min, math.MaxFloat64)), Code(min(a.Max, math.MaxFloat64))
}
