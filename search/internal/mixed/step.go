package mixed

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// objectiveStep returns a number of which any two values of a float objective differ by a multiple,
// or 0. There is one if an equation makes it a sum of integers times short decimals.
func objectiveStep(system *model.Reals) float64 {
	for i := range system.Rows {
		r := &system.Rows[i]
		isObjective := func(t model.RealTerm) bool { return t.Column == system.Objective && math.Abs(t.Coef) == 1 }
		if r.Sense != model.Exactly || r.Enforcer != model.True || !slices.ContainsFunc(r.Terms, isObjective) {
			continue
		}
		if step := stepOf(system, r.Terms); step > 0 {
			return step
		}
	}
	return 0
}

func stepOf(system *model.Reals, terms []model.RealTerm) float64 {
	const units, largest = 1e6, 1e14
	var divisor int64
	for _, t := range terms {
		if t.Column == system.Objective {
			continue
		}
		whole := math.Round(math.Abs(t.Coef) * units)
		if !system.Columns[t.Column].Integer || whole/units != math.Abs(t.Coef) || whole > largest {
			return 0
		}
		divisor = arith.GCD(divisor, int64(whole))
	}
	return float64(divisor) / units
}
