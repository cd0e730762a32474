package interval

import "math"

// The functions of package math are not correctly rounded. Their arguments are widened by
// argumentError, and their results by resultError and resultFloor.
const (
	argumentError = 4 * Epsilon
	resultError   = 1e-13
	resultFloor   = 1e-15
)

// Function is z = f(x, y). One of a single argument ignores y. Arguments are never empty.
type Function struct {
	// At is not finite where f is undefined.
	At    func(x, y float64) float64
	Image func(x, y Interval) Interval
	// First and Second return what is left of an argument, given the result. Second may be nil.
	First, Second func(x, y, z Interval) Interval
	// Slopes hold the partial derivatives. They are not finite where f is not smooth.
	Slopes func(x, y Interval) (dx, dy Interval)
}

var (
	one  = Point(1)
	unit = Interval{-1, 1}
	pi   = Point(math.Pi).widen(Epsilon, 0)
)

// The functions.
var (
	Product = &Function{
		At:     func(x, y float64) float64 { return x * y },
		Image:  Interval.Mul,
		First:  func(x, y, z Interval) Interval { return factor(z, y, x) },
		Second: func(x, y, z Interval) Interval { return factor(z, x, y) },
		Slopes: func(x, y Interval) (dx, dy Interval) { return y, x },
	}
	Quotient = &Function{
		At:     func(x, y float64) float64 { return x / y },
		Image:  func(x, y Interval) Interval { return x.Div(y, Whole) },
		First:  func(_, y, z Interval) Interval { return z.Mul(y) },
		Second: func(x, y, z Interval) Interval { return factor(x, z, y) },
		Slopes: func(x, y Interval) (dx, dy Interval) {
			if y.Contains(0) {
				return Whole, Whole
			}
			return inverse(y), x.Mul(inverse(square(y))).Neg()
		},
	}
	Power = &Function{At: math.Pow, Image: power, First: powerBase, Second: powerExponent, Slopes: powerSlopes}

	Sqrt  = monotone(math.Sqrt, func(z float64) float64 { return z * z }, NonNegative, NonNegative, func(x Interval) Interval { return inverse(root(x).Mul(Point(2))) })
	Exp   = monotone(math.Exp, logarithm, Whole, NonNegative, exp)
	Ln    = monotone(logarithm, math.Exp, NonNegative, Whole, inverse)
	Log2  = logarithmTo(2, math.Log2)
	Log10 = logarithmTo(10, math.Log10)
	Sinh  = monotone(math.Sinh, math.Asinh, Whole, Whole, cosh)
	Tanh  = monotone(math.Tanh, math.Atanh, Whole, unit, func(x Interval) Interval { return inverse(square(cosh(x))) })
	Asinh = monotone(math.Asinh, math.Sinh, Whole, Whole, func(x Interval) Interval { return inverse(root(square(x).Add(one))) })
	Acosh = monotone(math.Acosh, math.Cosh, Interval{1, math.Inf(1)}, NonNegative, func(x Interval) Interval { return inverse(root(square(x).Sub(one))) })
	Atanh = monotone(math.Atanh, math.Tanh, unit, Whole, func(x Interval) Interval { return inverse(one.Sub(square(x))) })
	Cosh  = unary(math.Cosh, cosh, coshArgument, func(x Interval) Interval { return through(math.Sinh, x, Whole) })

	Sin  = unary(math.Sin, sin, sinArgument, cos)
	Cos  = unary(math.Cos, cos, cosArgument, func(x Interval) Interval { return sin(x).Neg() })
	Tan  = unary(math.Tan, tan, tanArgument, func(x Interval) Interval { return square(tan(x)).Add(one) })
	Asin = unary(math.Asin, asin, func(_, z Interval) Interval { return sin(z) }, asinSlope)
	Acos = unary(math.Acos, acos, func(_, z Interval) Interval { return cos(z) }, func(x Interval) Interval { return asinSlope(x).Neg() })
	Atan = unary(math.Atan, atan, func(_, z Interval) Interval { return tan(z) }, func(x Interval) Interval { return inverse(square(x).Add(one)) })
)

func unary(at func(float64) float64, image func(Interval) Interval, argument func(x, z Interval) Interval, slope func(Interval) Interval) *Function {
	return &Function{
		At:     func(x, _ float64) float64 { return at(x) },
		Image:  func(x, _ Interval) Interval { return image(x) },
		First:  func(x, _, z Interval) Interval { return argument(x, z) },
		Slopes: func(x, _ Interval) (dx, dy Interval) { return slope(x), Point(0) },
	}
}

func monotone(at, undo func(float64) float64, domain, values Interval, slope func(Interval) Interval) *Function {
	return unary(at,
		func(x Interval) Interval { return through(at, x, domain).Meet(values) },
		func(_, z Interval) Interval { return through(undo, z, values).Meet(domain) },
		slope)
}

func logarithmTo(base float64, at func(float64) float64) *Function {
	slope := func(x Interval) Interval { return inverse(x.Mul(ln(Point(base)))) }
	safely := func(x float64) float64 {
		if x < leastNormal {
			return logarithm(x) / math.Log(base)
		}
		return at(x)
	}
	return monotone(safely, func(z float64) float64 { return math.Pow(base, z) }, NonNegative, Whole, slope)
}

const leastNormal = 0x1p-1022

// logarithm is math.Log, which on some processors is wrong below the normal numbers.
func logarithm(x float64) float64 {
	const shift = 64
	if x < leastNormal {
		return math.Log(math.Ldexp(x, shift)) - shift*math.Ln2
	}
	return math.Log(x)
}

// through returns the image of x under a function that is monotone on its domain.
func through(f func(float64) float64, x, domain Interval) Interval {
	x = x.widen(argumentError, 0).Meet(domain)
	if x.IsEmpty() {
		return Empty
	}
	a, b := f(x.Min), f(x.Max)
	return Interval{min(a, b), max(a, b)}.widen(resultError, resultFloor)
}

// factor returns the numbers in within that some other factor takes to the product.
func factor(product, other, within Interval) Interval {
	if product.Contains(0) && other.Contains(0) {
		return within
	}
	return product.Div(other, within)
}

func inverse(x Interval) Interval   { return one.Div(x, Whole) }
func square(x Interval) Interval    { return x.Abs().Mul(x.Abs()) }
func root(x Interval) Interval      { return through(math.Sqrt, x, NonNegative) }
func exp(x Interval) Interval       { return through(math.Exp, x, Whole).Meet(NonNegative) }
func ln(x Interval) Interval        { return through(logarithm, x, NonNegative) }
func cosh(x Interval) Interval      { return through(math.Cosh, x.Abs(), NonNegative) }
func asin(x Interval) Interval      { return through(math.Asin, x, unit) }
func acos(x Interval) Interval      { return through(math.Acos, x, unit) }
func atan(x Interval) Interval      { return through(math.Atan, x, Whole) }
func asinSlope(x Interval) Interval { return inverse(root(one.Sub(square(x)))) }

func coshArgument(x, z Interval) Interval {
	size := through(math.Acosh, z, Interval{1, math.Inf(1)})
	return size.Meet(x).Hull(size.Neg().Meet(x))
}
