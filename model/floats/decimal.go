package floats

import (
	"math"
	"math/big"
	"strconv"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

const (
	// Any decimal of faithfulDigits survives the trip through a float.
	faithfulDigits = 15
	// A longer one that is within roundingError of shortDigits, or of a fraction over at most
	// smallDenominator, is taken for that: MiniZinc writes 3 * 0.1 as 0.30000000000000004.
	roundingError    = 4 * interval.Epsilon
	shortDigits      = 12
	smallDenominator = 100_000
	// largestInteger keeps scaled numbers exact as floats.
	largestInteger = 1 << 53
)

// Rational returns the number that a finite float was written for.
func Rational(x float64) *big.Rat {
	if x == math.Trunc(x) && math.Abs(x) <= largestInteger {
		return new(big.Rat).SetInt64(int64(x))
	}
	if r, value := rounded(x, faithfulDigits); value == x {
		return r
	}
	if r, value := rounded(x, shortDigits); isNear(value, x) {
		return r
	}
	if r := smallFraction(x); r != nil {
		return r
	}
	r, _ := rounded(x, 0)
	return r
}

// rounded keeps so many digits, or with 0 as many as tell x from any other float.
func rounded(x float64, digits int) (*big.Rat, float64) {
	text := strconv.FormatFloat(x, 'e', digits-1, 64)
	r, _ := new(big.Rat).SetString(text)
	value, _ := strconv.ParseFloat(text, 64)
	return r, value
}

func isNear(a, b float64) bool { return math.Abs(a-b) <= roundingError*math.Abs(b) }

// smallFraction tries the convergents of the continued fraction.
func smallFraction(x float64) *big.Rat {
	before, denominator, rest := 0.0, 1.0, x
	for denominator <= smallDenominator && math.Abs(x)*denominator < smallDenominator*smallDenominator {
		if numerator := math.Round(x * denominator); isNear(numerator/denominator, x) {
			return big.NewRat(int64(numerator), int64(denominator))
		}
		rest = 1 / (rest - math.Floor(rest))
		before, denominator = denominator, math.Floor(rest)*denominator+before
	}
	return nil
}

func addDecimals(a, b float64) float64 {
	total, _ := new(big.Rat).Add(Rational(a), Rational(b)).Float64()
	return min(max(total, -math.MaxFloat64), math.MaxFloat64)
}

// integersIn returns the integers that lie in a range once they are divided by a denominator.
// MiniZinc computes bounds in floats, so one that just misses an integer includes it.
func integersIn(within interval.Interval, denominator int64) model.IntSet {
	if within.IsEmpty() {
		return nil
	}
	return model.Span(-floorOf(-within.Min, denominator), floorOf(within.Max, denominator))
}

func floorOf(bound float64, denominator int64) int64 {
	const relativeSlack, absoluteSlack, mostSlack = 1e-13, 1e-9, 0.25
	scaled := bound * float64(denominator)
	switch {
	case scaled >= model.MaxInt:
		return model.Infinity
	case scaled <= -model.MaxInt:
		return -model.MaxInt
	}
	return int64(math.Floor(scaled + min(relativeSlack*math.Abs(scaled)+absoluteSlack, mostSlack)))
}

// integers multiplies fractions by the least common multiple of their denominators, and returns
// that too. It reports false if a result is too large.
func integers(fractions []*big.Rat) (scaled []int64, multiple int64, ok bool) {
	common, divisor := big.NewInt(1), new(big.Int)
	for _, f := range fractions {
		divisor.GCD(nil, nil, common, f.Denom())
		common.Mul(common.Quo(common, divisor), f.Denom())
		if !isSmall(common) {
			return nil, 0, false
		}
	}
	for _, f := range fractions {
		divisor.Mul(divisor.Quo(common, f.Denom()), f.Num())
		if !isSmall(divisor) {
			return nil, 0, false
		}
		scaled = append(scaled, divisor.Int64())
	}
	return scaled, common.Int64(), true
}

func isSmall(n *big.Int) bool {
	return n.IsInt64() && -largestInteger <= n.Int64() && n.Int64() <= largestInteger
}
