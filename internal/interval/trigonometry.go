package interval

import "math"

// longestAngle is the size from which the place of an angle in its period counts as unknown.
const longestAngle = 1e8

var (
	halfPi = pi.Mul(Point(0.5))
	turn   = pi.Mul(Point(2))
)

// repeats returns the hull of the numbers in x that differ from one in base by a multiple of period.
func repeats(x, base, period Interval) Interval {
	if base.IsEmpty() {
		return Empty
	}
	if x.Abs().Max > longestAngle {
		return x
	}
	counts := x.Sub(base).Div(period, Whole)
	first, last := math.Ceil(counts.Min), math.Floor(counts.Max)
	if first > last {
		return Empty
	}
	return base.Add(period.Mul(Interval{first, last})).Meet(x)
}

func sin(x Interval) Interval { return wave(math.Sin, x, halfPi) }
func cos(x Interval) Interval { return wave(math.Cos, x, Point(0)) }

// wave returns the image of x under a sine that has a crest at the given place.
func wave(f func(float64) float64, x, crest Interval) Interval {
	if x.Abs().Max > longestAngle {
		return unit
	}
	image := Point(f(x.Min)).Hull(Point(f(x.Max))).widen(resultError, resultFloor+argumentError*x.Abs().Max)
	if !repeats(x, crest, turn).IsEmpty() {
		image.Max = 1
	}
	if !repeats(x, crest.Add(pi), turn).IsEmpty() {
		image.Min = -1
	}
	return image.Meet(unit)
}

func tan(x Interval) Interval {
	if !repeats(x.widen(2*argumentError, 0), halfPi, pi).IsEmpty() {
		return Whole
	}
	return through(math.Tan, x, Whole)
}

func sinArgument(x, z Interval) Interval {
	angle := asin(z)
	if angle.IsEmpty() {
		return Empty
	}
	return repeats(x, angle, turn).Hull(repeats(x, pi.Sub(angle), turn))
}

func cosArgument(x, z Interval) Interval {
	return repeats(x, acos(z), turn).Hull(repeats(x, acos(z).Neg(), turn))
}

func tanArgument(x, z Interval) Interval { return repeats(x, atan(z), pi) }
