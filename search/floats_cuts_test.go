package search_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/floats"
	"github.com/seapearl/seapearl-go/search"
)

// lotSizing has set-ups, batches and a shared capacity, which draw every kind of cut.
func lotSizing(r *rand.Rand) *floats.Builder {
	const products, periods = 2, 5
	b := model.NewBuilder()
	f, unit := floats.Extend(b), math.Pow(10, float64(r.IntN(6)-2))
	var costs []floats.Expr
	var loads [periods]floats.Expr
	for range products {
		var stock floats.Expr
		for t := range periods {
			made, left, batches := f.Var(0, math.Inf(1)), f.Var(0, math.Inf(1)), f.Of(b.Int("", 0, 1+r.Int64N(3)))
			f.Require(stock.Plus(made).Eq(left.Plus(floats.Const(unit*float64(r.IntN(90))/10))), made.Le(batches.Times(unit*float64(9+r.IntN(20)))))
			loads[t] = floats.Sum(loads[t], made, batches.Times(unit*r.Float64()))
			costs = append(costs, left.Times(r.Float64()/unit), batches.Times(20*r.Float64()))
			stock = left
		}
	}
	for _, load := range loads {
		f.Require(load.Le(floats.Const(21 * unit)))
	}
	f.Minimize(floats.Sum(costs...))
	return f
}

// TestCutsKeepTheOptimum holds the full search against the fixed one, which has no cuts.
func TestCutsKeepTheOptimum(t *testing.T) {
	for seed := range uint64(100) {
		f := lotSizing(rand.New(rand.NewPCG(seed, 5)))
		var optima []float64
		for _, strategy := range []search.Strategy{search.Auto, search.Fixed} {
			solver, err := search.New(f, search.Options{Strategy: strategy})
			if err != nil {
				t.Fatal(err)
			}
			best, err := solver.Solve(t.Context())
			if err != nil || solver.Status() != search.Complete {
				t.Fatalf("seed %d, %s: %v, %v", seed, strategy, solver.Status(), err)
			}
			optima = append(optima, best.FloatObjective)
		}
		if math.Abs(optima[0]-optima[1]) > 2*model.DefaultTolerance*optima[1] {
			t.Errorf("seed %d: the optimum is %g with cuts and %g without", seed, optima[0], optima[1])
		}
	}
}
