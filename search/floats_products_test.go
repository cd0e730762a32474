package search_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/floats"
	"github.com/seapearl/seapearl-go/search"
)

func solveBuilt(t *testing.T, f *floats.Builder, options search.Options) (float64, search.Status) {
	solver, err := search.New(f, options)
	if err != nil {
		t.Fatal(err)
	}
	best, err := solver.Solve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return best.FloatObjective, solver.Status()
}

func approximate(x *big.Rat) float64 {
	value, _ := x.Float64()
	return value
}

// bilinear returns a sum of products and quotients over a box, with its minimum. Only the last
// variable divides, and it does nothing else, so the sum is monotone in each and least at a corner.
func bilinear(r *rand.Rand, spread int) (*floats.Builder, *big.Rat) {
	const n, last = 5, 4
	f := floats.Extend(model.NewBuilder())
	var xs [n]floats.Expr
	var ends [n][2]*big.Rat
	var units [n]int
	for j := range xs {
		least := r.IntN(12) - 8
		if j == last {
			least = []int{1, 4, -12}[r.IntN(3)]
		}
		units[j] = r.IntN(2*spread+1) - spread
		ends[j] = [2]*big.Rat{decimal(least, units[j]), decimal(least+1+r.IntN(9), units[j])}
		xs[j] = f.Var(approximate(ends[j][0]), approximate(ends[j][1]))
	}
	var cost floats.Expr
	var corners [1 << n]big.Rat
	for i := range xs {
		for j := i + 1; j < n; j++ {
			term, apply, unit := f.Product, (*big.Rat).Mul, units[i]+units[j]
			if j == last {
				term, apply, unit = f.Quotient, (*big.Rat).Quo, units[i]-units[j]
			}
			coef := decimal(r.IntN(41)-20, -1-unit)
			cost = cost.Plus(term(xs[i], xs[j]).Times(approximate(coef)))
			for corner := range corners {
				value := apply(new(big.Rat), ends[i][corner>>i&1], ends[j][corner>>j&1])
				corners[corner].Add(&corners[corner], value.Mul(value, coef))
			}
		}
	}
	f.Minimize(cost)
	least := &corners[0]
	for i := range corners {
		if corners[i].Cmp(least) < 0 {
			least = &corners[i]
		}
	}
	return f, least
}

// The tolerance lets a small product be far off, so only an unscaled program must not beat its optimum.
func TestBilinearProgramsAgainstRationals(t *testing.T) {
	var unproved uint64
	for seed := range *cutCases {
		spread := int(seed % 4)
		f, exact := bilinear(rand.New(rand.NewPCG(seed, 6)), spread)
		got, status := solveBuilt(t, f, search.Options{NodeLimit: 2000})
		want := approximate(exact)
		switch room := 2 * model.DefaultTolerance * max(1, math.Abs(want)); {
		case status == search.Unsatisfiable, status == search.Complete && (got > want+room || spread == 0 && got < want-100*room):
			t.Fatalf("seed %d: %v at %g, but the optimum is %g", seed, status, got, want)
		case status != search.Complete:
			unproved++
		}
	}
	if unproved > *cutCases/20 {
		t.Errorf("%d programs are not proved", unproved)
	}
}

// The greatest least distances of points in the unit square are known (Schaer and Meir).
func TestDescentsSpreadPoints(t *testing.T) {
	for n, want := range map[int]float64{5: 1.0 / 2, 6: 13.0 / 36, 9: 1.0 / 4} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			f := floats.Extend(model.NewBuilder())
			least := f.Var(0, 2)
			square := func(a, b floats.Expr) floats.Expr { return f.Power(a.Minus(b), floats.Const(2)) }
			var xs, ys []floats.Expr
			for i := range n {
				xs = append(xs, f.Var(0, 1))
				ys = append(ys, f.Var(0, 1))
				for j := range i {
					f.Require(least.Le(square(xs[i], xs[j]).Plus(square(ys[i], ys[j]))))
				}
			}
			f.Maximize(least)
			if got, _ := solveBuilt(t, f, search.Options{NodeLimit: 100}); math.Abs(got-want) > 1e-5 {
				t.Errorf("%g, want %g", got, want)
			}
		})
	}
}

// Haverly's pooling problem has the optimum 400, whatever the unit of its flows. The quality must be split as well as those.
func TestPoolingIsProvedInAnyUnit(t *testing.T) {
	for _, unit := range []float64{0.01, 1, 1000} {
		f := floats.Extend(model.NewBuilder())
		flow := func(most float64) floats.Expr { return f.Var(0, most*unit) }
		sour, sweet, quality := flow(300), flow(300), f.Var(1, 3)
		profit := floats.Sum(sour.Times(-6), sweet.Times(-16))
		var outflow, sulphur floats.Expr
		for _, product := range []struct{ demand, limit, price float64 }{{100, 2.5, 9}, {200, 1.5, 15}} {
			pooled, direct := flow(product.demand), flow(product.demand)
			sold, carried := pooled.Plus(direct), f.Product(quality, pooled)
			f.Require(sold.Le(floats.Const(product.demand*unit)), carried.Plus(direct.Times(2)).Le(sold.Times(product.limit)))
			outflow = outflow.Plus(pooled)
			sulphur = sulphur.Plus(carried)
			profit = floats.Sum(profit, sold.Times(product.price), direct.Times(-10))
		}
		f.Require(sour.Plus(sweet).Eq(outflow), sour.Times(3).Plus(sweet).Eq(sulphur))
		f.Maximize(profit)
		if got, status := solveBuilt(t, f, search.Options{NodeLimit: 30}); status != search.Complete || math.Abs(got/unit-400) > 1e-2 {
			t.Errorf("unit %g: %v at %g", unit, status, got)
		}
	}
}
