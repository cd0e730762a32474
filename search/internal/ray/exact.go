package ray

import (
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

const (
	// A row is meant to be tight if it is within this share of its largest term.
	tightness = 1e-7
	// mostWork limits the elimination, in words of the numbers that it makes.
	mostWork = 1 << 22
)

// equation says that its terms add up to zero. It has a coefficient of 1 for its pivot, and none for earlier pivots.
type equation struct {
	coefs map[model.Var]*big.Rat
	pivot model.Var
}

// Confirms reports whether there is an exact direction near the one that Program's solution suggests,
// along which the cost falls. The solution has the bits of a float for each variable after One.
func (c *Cone) Confirms(solution []int64) bool {
	steps := []*big.Rat{new(big.Rat)}
	for _, bits := range solution {
		steps = append(steps, new(big.Rat).SetFloat64(math.Float64frombits(uint64(bits))))
	}
	equations, done := c.eliminate(steps)
	if !done {
		return false
	}
	for _, e := range slices.Backward(equations) {
		rest := new(big.Rat)
		for v, coef := range e.coefs {
			if v != e.pivot {
				rest.Sub(rest, new(big.Rat).Mul(coef, steps[v]))
			}
		}
		steps[e.pivot] = rest
	}
	return c.contains(steps) && int64(steps[c.cost.Var].Sign())*c.cost.Scale < 0
}

func (c *Cone) contains(steps []*big.Rat) bool {
	for v, step := range steps {
		if !c.steps[v].Contains(float64(step.Sign())) {
			return false
		}
	}
	return !slices.ContainsFunc(c.rows, func(r row) bool {
		sum, _ := r.at(steps)
		return sum.Sign() > 0 || r.equal && sum.Sign() < 0
	})
}

// at returns the sum, and the size of its largest term.
func (r row) at(steps []*big.Rat) (sum *big.Rat, largest float64) {
	sum = new(big.Rat)
	for _, t := range r.terms {
		product := new(big.Rat).Mul(t.coef, steps[t.variable])
		size, _ := product.Float64()
		largest = max(largest, math.Abs(size))
		sum.Add(sum, product)
	}
	return sum, largest
}

// eliminate is Gauss's method on the tight rows and the variables that move.
func (c *Cone) eliminate(steps []*big.Rat) (equations []equation, done bool) {
	work := 0
	for _, r := range c.rows {
		sum, largest := r.at(steps)
		if value, _ := sum.Float64(); !r.equal && value < -tightness*largest {
			continue
		}
		coefs := map[model.Var]*big.Rat{}
		for _, t := range r.terms {
			if steps[t.variable].Sign() != 0 {
				work += addTo(coefs, t.variable, t.coef)
			}
		}
		for i := 0; i < len(equations) && len(coefs) > 0 && work < mostWork; i++ {
			work += 1 + equations[i].cancel(coefs)
		}
		if work >= mostWork {
			return nil, false
		}
		if len(coefs) > 0 {
			equations = append(equations, newEquation(coefs, steps))
		}
	}
	return equations, true
}

// addTo returns the words of the result.
func addTo(coefs map[model.Var]*big.Rat, v model.Var, amount *big.Rat) int {
	sum := new(big.Rat).Set(amount)
	if old, has := coefs[v]; has {
		sum.Add(sum, old)
	}
	coefs[v] = sum
	if sum.Sign() == 0 {
		delete(coefs, v)
	}
	return 1 + len(sum.Num().Bits()) + len(sum.Denom().Bits())
}

// cancel takes the pivot out of another sum, and returns the work.
func (e equation) cancel(coefs map[model.Var]*big.Rat) (work int) {
	if coef, has := coefs[e.pivot]; has {
		factor := new(big.Rat).Neg(coef)
		for v, own := range e.coefs {
			work += addTo(coefs, v, new(big.Rat).Mul(factor, own))
		}
	}
	return work
}

// newEquation pivots on the largest term, which the correction changes least.
func newEquation(coefs map[model.Var]*big.Rat, steps []*big.Rat) equation {
	e, largest := equation{coefs: coefs}, -1.0
	for _, v := range slices.Sorted(maps.Keys(coefs)) {
		if size, _ := new(big.Rat).Mul(coefs[v], steps[v]).Float64(); math.Abs(size) > largest {
			e.pivot, largest = v, math.Abs(size)
		}
	}
	divisor := new(big.Rat).Set(coefs[e.pivot])
	for _, coef := range coefs {
		coef.Quo(coef, divisor)
	}
	return e
}
