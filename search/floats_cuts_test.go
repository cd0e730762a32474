package search_test

import (
	"flag"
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

// network has arcs with fixed charges, least loads and gates of either polarity, and a spill that keeps it solvable.
func network(r *rand.Rand) *floats.Builder {
	const nodes, arcs = 6, 14
	b := model.NewBuilder()
	f := floats.Extend(b)
	var costs []floats.Expr
	var inflows [nodes]floats.Expr
	for range arcs {
		from, to, least := r.IntN(nodes), 1+r.IntN(nodes-1), float64(r.IntN(3)*r.IntN(2))-1
		load, open := f.Var(least, least+float64(3+r.IntN(30))), f.Of(b.Int("", 0, 1))
		if r.IntN(3) == 0 {
			open = floats.Const(1).Plus(open.Times(-1))
		}
		f.Require(load.Le(open.Times(float64(5 + r.IntN(100))).Plus(floats.Const(least))))
		inflows[to] = inflows[to].Plus(load.Times([]float64{1, 1, 0.9}[r.IntN(3)]))
		inflows[from] = inflows[from].Plus(load.Times(-1))
		costs = append(costs, load.Plus(floats.Const(1)).Times(r.Float64()), open.Times(1+20*r.Float64()))
	}
	for _, inflow := range inflows[1:] {
		spill, demand := f.Var(0, math.Inf(1)), floats.Const(float64(r.IntN(80))/10)
		costs = append(costs, spill.Times(15))
		f.Require(demand.Le(inflow.Plus(spill)))
		if r.IntN(2) == 0 {
			f.Require(inflow.Le(demand.Plus(spill).Plus(floats.Const(arcs))))
		}
	}
	f.Minimize(floats.Sum(costs...))
	return f
}

// knapsacks has a weak LP, and so a tree of some size.
func knapsacks(r *rand.Rand) *floats.Builder {
	const items, rows = 16, 3
	b := model.NewBuilder()
	f := floats.Extend(b)
	var loads [rows]floats.Expr
	for range items {
		taken := f.Of(b.Int("", 0, 1))
		for i := range loads {
			loads[i] = loads[i].Plus(taken.Times(float64(r.IntN(100))))
		}
	}
	miss := f.Var(0, math.Inf(1))
	for _, load := range loads {
		excess := load.Plus(floats.Const(-items*25 - r.Float64()))
		f.Require(excess.Le(miss), excess.Times(-1).Le(miss))
	}
	f.Minimize(miss)
	return f
}

// depots has one row for all that a depot sends, and at times a cost with a step.
func depots(r *rand.Rand) *floats.Builder {
	const sites, customers = 5, 6
	b := model.NewBuilder()
	f, stepped := floats.Extend(b), r.IntN(2) == 0
	var costs []floats.Expr
	var served [customers]floats.Expr
	for range sites {
		open := f.Of(b.Int("", 0, 1+r.Int64N(2)))
		var sent floats.Expr
		for i := range served {
			share := f.Var(0, 0.4+r.Float64())
			served[i] = served[i].Plus(share)
			sent = sent.Plus(share.Times(float64(1 + r.IntN(3))))
			if !stepped {
				costs = append(costs, share.Times(10*r.Float64()))
			}
		}
		f.Require(sent.Le(open.Times(float64(3 + r.IntN(12))).Plus(floats.Const(float64(r.IntN(2)) / 3))))
		costs = append(costs, open.Times(float64(8+r.IntN(8))/4))
	}
	for _, share := range served {
		f.Require(share.Eq(floats.Const(1)))
	}
	f.Minimize(floats.Sum(costs...))
	return f
}

var cutCases = flag.Uint64("cuts.cases", 200, "programs for each test of cuts and envelopes")

// TestCutsKeepTheOptimum holds the full search against the fixed one, which has no cuts and no tree.
func TestCutsKeepTheOptimum(t *testing.T) {
	for seed := range *cutCases {
		kinds := [...]func(*rand.Rand) *floats.Builder{lotSizing, network, lotSizing, network, knapsacks, depots, depots, capacitated}
		f := kinds[seed%uint64(len(kinds))](rand.New(rand.NewPCG(seed, 5)))
		var optima []float64
		for _, strategy := range []search.Strategy{search.Auto, search.Fixed} {
			solver, err := search.New(f, search.Options{Strategy: strategy, Workers: 1 + int(seed%3)})
			if err != nil {
				t.Fatal(err)
			}
			best, err := solver.Solve(t.Context())
			if err != nil || solver.Status() != search.Complete {
				t.Fatalf("seed %d, %s: %v, %v", seed, strategy, solver.Status(), err)
			}
			optima = append(optima, best.FloatObjective)
		}
		if math.Abs(optima[0]-optima[1]) > 2*model.DefaultTolerance*max(optima[1], 1) {
			t.Errorf("seed %d: the optimum is %g with cuts and %g without", seed, optima[0], optima[1])
		}
	}
}
