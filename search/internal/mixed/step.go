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
		var g grid
		if g.addTerms(system, r.Terms) && g > 0 {
			return g.step()
		}
	}
	return 0
}

// objectiveGrid returns a number such that each solution can be improved to one whose objective is a multiple of that, or 0.
// There is one if only sums of integers times short decimals keep the objective from improving: it is an implied integer.
func objectiveGrid(system *model.Reals, goal model.Goal) float64 {
	objective := system.Objective
	inFunction := func(f model.RealFunction) bool { return f.X == objective || f.Y == objective || f.Result == objective }
	if objective == model.NoColumn || len(system.Resets) > 0 || slices.ContainsFunc(system.Functions, inFunction) {
		return 0
	}
	limit, improving := system.Columns[objective].Range.Min, -1.0
	if goal == model.Maximize {
		limit, improving = system.Columns[objective].Range.Max, 1
	}
	var g grid
	if !math.IsInf(limit, 0) && !g.add(limit) {
		return 0
	}
	for i := range system.Rows {
		r := &system.Rows[i]
		at := slices.IndexFunc(r.Terms, func(t model.RealTerm) bool { return t.Column == objective })
		oneSided := r.Sense == model.NoMore || r.Sense == model.Below
		if at < 0 || oneSided && r.Terms[at].Coef*improving < 0 {
			continue
		}
		if r.Sense == model.Below || r.Sense == model.Apart || math.Abs(r.Terms[at].Coef) != 1 || !g.add(r.Constant) || !g.addTerms(system, r.Terms) {
			return 0
		}
	}
	return g.step()
}

// grid is the common divisor of some decimals, in gridUnits to the whole.
type grid int64

const gridUnits = 1e6

func (g *grid) step() float64 { return float64(*g) / gridUnits }

// add reports false for a number that is no short decimal.
func (g *grid) add(x float64) bool {
	const largest = 1e14
	whole := math.Round(math.Abs(x) * gridUnits)
	if whole/gridUnits != math.Abs(x) || whole > largest {
		return false
	}
	*g = grid(arith.GCD(int64(*g), int64(whole)))
	return true
}

// addTerms leaves out the objective, and reports false for any other float.
func (g *grid) addTerms(system *model.Reals, terms []model.RealTerm) bool {
	for _, t := range terms {
		if t.Column != system.Objective && (!system.Columns[t.Column].Integer || !g.add(t.Coef)) {
			return false
		}
	}
	return true
}
