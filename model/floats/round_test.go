package floats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/floats"
	"github.com/seapearl/seapearl-go/search"
)

// TestRoundedNumbers has coefficients of 17 digits, and a limit that one assignment just meets.
func TestRoundedNumbers(t *testing.T) {
	const values = 5
	for seed := range uint64(150) {
		r, b := rand.New(rand.NewPCG(seed, 9)), model.NewBuilder()
		f, i, j := floats.Extend(b), b.Int("", 0, values-1), b.Int("", 0, values-1)
		table, items := make([]float64, values), make([]floats.Expr, values)
		for k := range table {
			table[k] = 100 * r.NormFloat64()
			items[k] = floats.Const(table[k])
		}
		weight, price := 10*r.NormFloat64(), 10*r.NormFloat64()
		load := func(i, j int) float64 { return table[i] + weight*float64(j) }
		limit, equal := load(r.IntN(values), r.IntN(values)), r.IntN(3) == 0
		if sum := f.Element(i, items).Plus(f.Of(j).Times(weight)); equal {
			f.Require(sum.Eq(floats.Const(limit)))
		} else {
			f.Require(sum.Le(floats.Const(limit)))
		}
		f.Maximize(f.Element(j, items).Times(0.5).Plus(f.Of(i).Times(price)))
		want := math.Inf(-1)
		for k := range values * values {
			if own := load(k/values, k%values); own == limit || own < limit && !equal {
				want = max(want, 0.5*table[k%values]+price*float64(k/values))
			}
		}

		if compiled, err := f.Compile(); err != nil || compiled.Floats.Continuous {
			t.Fatalf("seed %d: the model is not one of integers: %v", seed, err)
		}
		tolerance := [...]float64{1e-3, 1e-6, 1e-11}[seed%3]
		solver, err := search.New(f, search.Options{Tolerance: tolerance})
		if err != nil {
			t.Fatal(err)
		}
		best, err := solver.Solve(t.Context())
		bound := solver.Statistics().FloatBound
		if err != nil || solver.Status() != search.Complete || math.Abs(best.FloatObjective-want) > tolerance*max(1, math.Abs(want)) || bound < want-1e-12 {
			t.Errorf("seed %d: %v at %v under %v, want %v: %v", seed, solver.Status(), best.FloatObjective, bound, want, err)
		}
	}
}
