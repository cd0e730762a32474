package search_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/floats"
	"github.com/seapearl/seapearl-go/search"
)

// minimax returns a program whose objective is held up by sums of Booleans, with its optimum. The coefficients
// are multiples of a unit. Some constants, bounds and factors of the objective are not, and some rows are conditional.
func minimax(r *rand.Rand) (*floats.Builder, float64) {
	const n = 7
	b := model.NewBuilder()
	f, unit, sign := floats.Extend(b), []float64{1, 0.25, 10}[r.IntN(3)], float64(2*r.IntN(2)-1)
	offGrid := func() float64 { return unit * []float64{0.5, 0.1, 1.0 / 3, 0, 0, 0, 0, 0, 0, 0, 0, 0}[r.IntN(12)] }
	least := unit*float64(r.IntN(20)-20) + offGrid()
	// The objective times the sign is minimised.
	objective := f.Var(min(sign*least, sign*1e4), max(sign*least, sign*1e4))
	choices := b.Bools("", n)
	var costs [1 << n]float64
	for set := range costs {
		costs[set] = least
	}
	for range 2 + r.IntN(4) {
		constant, factor, gate := unit*float64(r.IntN(9))+offGrid(), float64(max(1, r.IntN(10)-6)), r.IntN(3*n)
		sum, values := floats.Const(constant), [1 << n]float64{constant}
		for j, choice := range choices {
			coef := unit * float64(r.IntN(13)-6)
			sum = sum.Plus(f.Of(choice.Int()).Times(coef))
			for set := range 1 << j {
				values[set|1<<j] = values[set] + coef
			}
		}
		var on model.Bool
		if gate < n {
			on = choices[gate]
		}
		f.RequireIf(on, sum.Le(objective.Times(sign*factor)))
		for set := range costs {
			if gate >= n || set>>gate&1 != 0 {
				costs[set] = max(costs[set], values[set]/factor)
			}
		}
	}
	if sign > 0 {
		f.Minimize(objective)
	} else {
		f.Maximize(objective)
	}
	return f, sign * slices.Min(costs[:])
}

func TestMinimisedMaximaAgainstEnumeration(t *testing.T) {
	for seed := range 5 * *cutCases {
		f, want := minimax(rand.New(rand.NewPCG(seed, 8)))
		got, status := solveBuilt(t, f, search.Options{})
		if status != search.Complete || math.Abs(got-want) > 1e-5*max(math.Abs(want), 1) {
			t.Fatalf("seed %d: %v at %g, but the optimum is %g", seed, status, got, want)
		}
	}
}
