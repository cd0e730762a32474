package ray

import (
	"math"
	"math/big"
	"slices"

	"github.com/seapearl/seapearl-go/internal/exact"
)

const (
	// A row is meant to be tight if it is within this share of its largest term.
	tightness = 1e-7
	// mostWork limits the elimination, in words of the numbers that it makes.
	mostWork = 1 << 22
)

// Confirms reports whether there is an exact direction near the one that Program's solution suggests,
// along which the cost falls. The solution has the bits of a float for each variable after One.
func (c *Cone) Confirms(solution []int64) bool {
	steps := []*big.Rat{new(big.Rat)}
	for _, bits := range solution {
		steps = append(steps, new(big.Rat).SetFloat64(math.Float64frombits(uint64(bits))))
	}
	_, done := exact.Snap(steps, c.tightSums(steps), func(work int) bool { return work > mostWork })
	return done && c.contains(steps) && int64(steps[c.cost.Var].Sign())*c.cost.Scale < 0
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
		product := new(big.Rat).Mul(t.Coef, steps[t.Index])
		size, _ := product.Float64()
		largest = max(largest, math.Abs(size))
		sum.Add(sum, product)
	}
	return sum, largest
}

// tightSums returns the rows that a direction is meant to keep at zero.
func (c *Cone) tightSums(steps []*big.Rat) (sums [][]exact.Term) {
	for _, r := range c.rows {
		sum, largest := r.at(steps)
		if value, _ := sum.Float64(); r.equal || value >= -tightness*largest {
			sums = append(sums, r.terms)
		}
	}
	return sums
}
