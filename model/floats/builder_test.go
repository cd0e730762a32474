package floats_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/floats"
	"github.com/seapearl/seapearl-go/search"
)

// The can of a litre or more that takes the least metal, in whole centimetres of height.
func Example() {
	b := model.NewBuilder()
	f := floats.Extend(b)
	height, radius := b.Int("height", 5, 30), f.Var(1, 20)
	lid := f.Product(radius, radius).Times(math.Pi)
	f.Require(f.Product(lid, f.Of(height)).Ge(floats.Const(1000)))
	f.Minimize(lid.Times(2).Plus(f.Product(radius, f.Of(height)).Times(2 * math.Pi)))

	solver, err := search.New(f, search.Options{})
	if err != nil {
		panic(err)
	}
	best, err := solver.Solve(context.Background())
	if err != nil {
		panic(err)
	}
	fmt.Printf("%d %.2f %.1f %v\n", best.Value(height), radius.Value(best.Answer), best.FloatObjective, solver.Status())
	// Output: 11 5.38 553.6 complete
}

func TestMistakes(t *testing.T) {
	for want, build := range map[string]func(f *floats.Builder){
		"empty range":   func(f *floats.Builder) { f.Var(1, 0) },
		"not finite":    func(f *floats.Builder) { f.Minimize(f.Var(0, 1).Times(math.NaN())) },
		"another model": func(f *floats.Builder) { f.Minimize(floats.Extend(model.NewBuilder()).Var(0, 1)) },
		"no items":      func(f *floats.Builder) { f.Max() },
	} {
		f := floats.Extend(model.NewBuilder())
		build(f)
		if _, err := f.Compile(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// node is an expression with its value at a planted point.
type node struct {
	floats.Expr
	value float64
}

var plainFunctions = [...]func(float64) float64{
	math.Sqrt, math.Exp, math.Log, math.Log2, math.Log10, math.Sin, math.Cos, math.Tan, math.Asin, math.Acos, math.Atan,
	math.Sinh, math.Cosh, math.Tanh, math.Asinh, math.Acosh, math.Atanh,
}

func combine(r *rand.Rand, f *floats.Builder, x, y node, index model.Expr, at int64) (float64, func() floats.Expr) {
	switch r.IntN(10) {
	case 0:
		return x.value * y.value, func() floats.Expr { return f.Product(x.Expr, y.Expr) }
	case 1:
		return x.value / y.value, func() floats.Expr { return f.Quotient(x.Expr, y.Expr) }
	case 2:
		exponent := float64(r.IntN(11)-4) / 2
		return math.Pow(x.value, exponent), func() floats.Expr { return f.Power(x.Expr, floats.Const(exponent)) }
	case 3:
		return min(x.value, y.value), func() floats.Expr { return f.Min(x.Expr, y.Expr) }
	case 4:
		return math.Abs(x.value), func() floats.Expr { return f.Abs(x.Expr) }
	case 5:
		return [...]float64{x.value, y.value, 0.25}[at], func() floats.Expr { return f.Element(index, []floats.Expr{x.Expr, y.Expr, floats.Const(0.25)}) }
	case 6:
		return 1.5*x.value - y.value, func() floats.Expr { return x.Times(1.5).Minus(y.Expr) }
	}
	k := r.IntN(len(plainFunctions))
	return plainFunctions[k](x.value), func() floats.Expr { return f.Apply(floats.Function(k), x.Expr) }
}

// TestPlantedPoints builds models around a point, which no proof may rule out.
func TestPlantedPoints(t *testing.T) {
	const models, nodes, mostOpen = 200, 7, 15
	open := 0
	for seed := range uint64(models) {
		r, b := rand.New(rand.NewPCG(seed, 7)), model.NewBuilder()
		f, index, at := floats.Extend(b), b.Int("", 0, 2), r.Int64N(3)
		pool := []node{{f.Of(index), float64(at)}, {f.Var(-3, 3), 6*r.Float64() - 3}, {f.Var(0.5, 4), 0.5 + 3*r.Float64()}}
		for len(pool) < nodes {
			if value, build := combine(r, f, pool[r.IntN(len(pool))], pool[r.IntN(len(pool))], index, at); math.Abs(value) < 20 {
				pool = append(pool, node{build(), value})
				f.Require(pool[len(pool)-1].Le(floats.Const(20)), pool[len(pool)-1].Ge(floats.Const(-20)))
			}
		}
		held, cost := pool[nodes-2], pool[nodes-1]
		f.Require(held.Le(floats.Const(held.value+1e-9)), held.Ge(floats.Const(held.value-1e-9-float64(r.IntN(2)))))
		f.Minimize(cost.Plus(pool[1].Times(0.1)))
		planted := cost.value + 0.1*pool[1].value

		solver, err := search.New(f, search.Options{NodeLimit: 1000})
		if err != nil {
			t.Fatal(err)
		}
		best, err := solver.Solve(t.Context())
		switch status, stats := solver.Status(), solver.Statistics(); {
		case err != nil || status == search.Unsatisfiable || status == search.Unbounded:
			t.Fatalf("seed %d: %v, %v", seed, status, err)
		case stats.HasBound && stats.FloatBound > planted+1e-9:
			t.Fatalf("seed %d: the bound is %g, and %g is planted", seed, stats.FloatBound, planted)
		case status != search.Complete:
			open++
			t.Logf("seed %d: %v at %g after %d nodes", seed, status, best.FloatObjective, stats.Nodes)
		}
	}
	if open > mostOpen {
		t.Errorf("%d of %d models are not finished", open, models)
	}
}
