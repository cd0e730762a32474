package interval

import "math"

// raise returns x^y for the part of x that is not negative. The extremes are at the corners.
func raise(x, y Interval) Interval {
	x = x.Meet(NonNegative)
	if x.IsEmpty() {
		return Empty
	}
	x = x.widen(argumentError, 0)
	corners := Empty
	for _, base := range [...]float64{math.Abs(x.Min), math.Abs(x.Max)} {
		for _, exponent := range [...]float64{y.Min, y.Max} {
			corners = corners.Hull(Point(math.Pow(base, exponent)))
			if 0 < base && base < leastNormal {
				corners = corners.Hull(Point(math.Exp(exponent * logarithm(base))))
			}
		}
	}
	return corners.widen(resultError, leastNormal).Meet(NonNegative)
}

// signs tells which signs a negative base can give. Its exponent must be an integer.
func signs(y Interval) (positive, negative bool) {
	first, last := math.Ceil(y.Min), math.Floor(y.Max)
	if first != last {
		return first < last, first < last
	}
	even := math.Mod(first, 2) == 0
	return even, !even
}

func power(x, y Interval) Interval {
	if x == Point(0) && y.Max < 0 {
		return Empty
	}
	image := raise(x, y)
	positive, negative := signs(y)
	if positive {
		image = image.Hull(raise(x.Neg(), y))
	}
	if negative {
		image = image.Hull(raise(x.Neg(), y).Neg())
	}
	return image
}

func powerBase(x, y, z Interval) Interval {
	if y.Contains(0) {
		return x
	}
	undo := inverse(y)
	bases := raise(z, undo).Meet(x)
	positive, negative := signs(y)
	if positive {
		bases = bases.Hull(raise(z, undo).Neg().Meet(x))
	}
	if negative {
		bases = bases.Hull(raise(z.Neg(), undo).Neg().Meet(x))
	}
	return bases
}

func powerExponent(x, y, z Interval) Interval {
	if x.Min <= 0 || z.Max <= 0 {
		return y
	}
	return factor(ln(z), ln(x), y)
}

func powerSlopes(x, y Interval) (dx, dy Interval) {
	switch {
	case y.IsPoint() && y.Min >= 1 && y.Min == math.Floor(y.Min):
		return y.Mul(power(x, Point(y.Min-1))), Point(0)
	case x.Min > 0:
		return y.Mul(raise(x, y.Sub(one))), ln(x).Mul(raise(x, y))
	}
	return Whole, Whole
}
