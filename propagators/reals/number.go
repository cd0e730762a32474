// Package reals narrows continuous variables by interval arithmetic. The kernel holds each as
// its interval.Code, so their bounds are atoms like any other, and nogoods may mention them.
//
// These propagators never fix a float, and so do not decide whether a point is a solution.
package reals

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
)

const (
	// A float's bound moves only if it gains leastGain of the width, or of its own size when
	// there is no other bound, and more than leastStep. Smaller steps could go on for ever.
	leastGain = 0.05
	leastStep = 1e-14
	// No bound is set beyond these. Up to them, floats hold integers exactly, and products are finite.
	largestInteger = 1 << 53
	largestFloat   = 1e150
)

// Number is a column in a store.
type Number struct {
	View    kernel.Int
	Range   interval.Interval
	Integer bool
	// largestTied caps Magnitude.
	largestTied float64
}

// Lower returns the bound that follows from the least value of the view.
func (n *Number) Lower(least int64) float64 {
	if n.Integer {
		return -integerCeiling(-least)
	}
	return max(interval.Floor(least), n.Range.Min)
}

// Upper returns the bound that follows from the greatest value of the view.
func (n *Number) Upper(greatest int64) float64 {
	if n.Integer {
		return integerCeiling(greatest)
	}
	return min(interval.Floor(greatest+1), n.Range.Max)
}

func integerCeiling(k int64) float64 {
	if k > largestInteger {
		return math.Inf(1)
	}
	return float64(max(k, -largestInteger))
}

// Bounds returns the present range, which is never empty.
func (n *Number) Bounds(s *kernel.Store) interval.Interval {
	return interval.Interval{Min: n.Lower(s.Min(n.View)), Max: n.Upper(s.Max(n.View))}
}

// RootBounds returns the range at the root.
func (n *Number) RootBounds(s *kernel.Store) interval.Interval {
	return interval.Interval{Min: n.Lower(s.RootMin(n.View)), Max: n.Upper(-s.RootMin(n.View.Neg()))}
}

// Magnitude returns the size of the numbers whose rounding errors a derived bound is likely to carry.
func (n *Number) Magnitude(s *kernel.Store) float64 {
	switch {
	case n.Integer:
		return 0
	case n.Range.IsFinite():
		return min(n.Range.Abs().Max, n.largestTied)
	}
	bounds := n.RootBounds(s)
	if bounds.IsFinite() {
		return min(bounds.Abs().Max, n.largestTied)
	}
	return min(1, n.largestTied)
}

// Side returns the view whose lower bound gives the least value of coef * n.
func (n *Number) Side(coef float64) kernel.Int {
	if coef < 0 {
		return n.View.Neg()
	}
	return n.View
}

// AppendBounds appends the premises of Bounds.
func (n *Number) AppendBounds(s *kernel.Store, why []kernel.Atom) []kernel.Atom {
	return n.appendSide(s.Now(), n.appendSide(s.Now(), why, 1), -1)
}

// appendSide appends the premise of the bound on a Side, unless that is open.
func (n *Number) appendSide(past kernel.Past, why []kernel.Atom, coef float64) []kernel.Atom {
	side := n.Side(coef)
	if least := past.Min(side); !n.Integer || least >= -largestInteger {
		return append(why, side.AtLeast(least))
	}
	return why
}

// AtMost returns the strongest atom that sign * n <= limit implies, if that is worth setting.
func (n *Number) AtMost(s *kernel.Store, sign, limit float64) (kernel.Atom, bool) {
	now := n.Bounds(s)
	if sign < 0 {
		now = now.Neg()
	}
	if !(limit < now.Max) {
		return kernel.Atom{}, false
	}
	if n.Integer {
		atom := n.Side(sign).AtMost(int64(math.Floor(min(max(limit, -largestInteger), largestInteger))))
		return atom, limit < largestInteger && !s.Holds(atom)
	}
	limit = max(limit, -largestFloat)
	atom := n.View.AtMost(interval.Code(limit))
	if sign < 0 {
		atom = n.View.AtLeast(interval.Code(-limit))
	}
	return atom, limit < largestFloat && gains(now, limit) && !s.Holds(atom)
}

func gains(now interval.Interval, limit float64) bool {
	size := now.Width()
	if math.IsInf(size, 1) {
		size = max(math.Abs(limit), 1)
	}
	return limit < now.Min || now.Max-limit > max(leastGain*size, leastStep)
}
