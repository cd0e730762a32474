package floats

import (
	"math"
	"math/big"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// Numbers such as Euclidean distances have too many digits to be scaled exactly. They are then
// rounded to a grid, and each fraction carries a bound on its error. Comparisons are relaxed by
// that, so no solution is lost, and the error must stay well within the tolerance.
const (
	errorShare = 0.25
	// The grid is from coarsest to finest digits below the tolerance.
	coarsest, finest = 2, 6
	// A sum stays exact while its denominator is at most exactBeyond times the grid's.
	exactBeyond = 100
)

// scaleWithin tries exact scaling, and then ever finer grids.
func (s *System) scaleWithin(tolerance float64) *model.Floats {
	z := s.newScaler(0, 0)
	for digits := coarsest; !z.scale(); digits++ {
		grid := math.Pow(10, math.Ceil(-math.Log10(tolerance))+float64(digits))
		if digits > finest || grid > largestInteger/exactBeyond || !z.coarse && (z.grid > 0 || !z.failed) {
			return nil
		}
		z = s.newScaler(int64(grid), errorShare*tolerance)
	}
	return z.finish()
}

// nearest returns the nearest fraction over a denominator, and its distance from x.
func (z *scaler) nearest(x *big.Rat, denominator int64) (numerator int64, distance float64) {
	scaled, _ := new(big.Rat).Mul(x, big.NewRat(denominator, 1)).Float64()
	if !(math.Abs(scaled) < largestInteger) {
		z.failed = true
		return 0, 0
	}
	numerator = int64(math.Round(scaled))
	distance, _ = new(big.Rat).Sub(x, big.NewRat(numerator, denominator)).Float64()
	return numerator, math.Abs(distance)
}

func (z *scaler) constant(value float64) fraction {
	exact := Rational(value)
	if z.grid > 0 {
		if numerator, distance := z.nearest(exact, z.grid); distance > 0 {
			// The decimal may be a few bits off the float.
			return fraction{model.Constant(numerator), z.grid, distance + roundingError*math.Abs(value)}
		}
	}
	numerator, denominator := z.integers([]*big.Rat{exact})
	if z.failed {
		return fraction{}
	}
	return fraction{x: model.Constant(numerator[0]), denominator: denominator}
}

// scaleSum returns integers over a common multiple for the coefficients of some operands, and
// the most by which that changes their sum.
func (z *scaler) scaleSum(coefs []*big.Rat, operands []model.Int) (scaled []int64, multiple int64, loss float64) {
	scaled, multiple, exact := integers(coefs)
	if z.grid == 0 || exact && multiple <= exactBeyond*z.grid {
		z.failed = z.failed || !exact
		return scaled, multiple, 0
	}
	// The coefficients of operands that are on the grid already are small, and must stay exact.
	multiple = z.grid
	for _, coef := range coefs {
		rest := new(big.Rat).Mul(coef, big.NewRat(multiple, 1)).Denom()
		if rest.IsInt64() && arith.Mul(rest.Int64(), multiple) <= exactBeyond*z.grid {
			multiple *= rest.Int64()
		}
	}
	scaled = make([]int64, len(coefs))
	for i, coef := range coefs {
		numerator, distance := z.nearest(coef, multiple)
		scaled[i] = numerator
		loss += distance * float64(z.size(operands[i]))
	}
	return scaled, multiple, loss
}

// admit fails the attempt if an error is too large.
func (z *scaler) admit(loss float64) {
	if loss > z.mostError && !z.failed {
		z.failed = true
		z.coarse = true
	}
}

// relax posts a comparison whose sum is only known to within so many units.
func (z *scaler) relax(s sum, l *model.Linear, units float64) {
	if s.reified || s.Sense == model.Below || s.Sense == model.Apart {
		z.failed = true
		return
	}
	const safety = 1 + 1e-9
	leeway := int64(safety * units)
	z.post(model.Constraint{Relation: &model.Linear{Terms: l.Terms, Constant: arith.Add(l.Constant, leeway)}, Enforcer: s.Enforcer})
	if s.Sense == model.Exactly {
		under := &model.Linear{Terms: l.Terms, Constant: arith.Add(l.Constant, -leeway-1)}
		z.post(model.Constraint{Relation: under.Negation(), Enforcer: s.Enforcer})
	}
}

func widened(r interval.Interval, by float64) interval.Interval {
	if r.IsEmpty() {
		return r
	}
	return interval.Interval{Min: r.Min - by, Max: r.Max + by}
}
