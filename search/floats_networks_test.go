package search_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/floats"
	"github.com/seapearl/seapearl-go/search"
)

// link carries a flow for a price, if its gate is open. A negative gate is none.
type link struct{ from, to, price, gate int }

// design is a network without capacities that is fed from node 0. Its data are integers.
type design struct {
	demands, charges []int
	links            []link
}

func randomDesign(r *rand.Rand, nodes, gates int) design {
	d := design{demands: make([]int, nodes)}
	for v := 1; v < nodes; v++ {
		d.demands[v] = r.IntN(2) * r.IntN(30)
		d.links = append(d.links, link{0, v, 60 + r.IntN(60), -1})
	}
	for gate := range gates {
		from := r.IntN(nodes)
		l := link{from, (from + 1 + r.IntN(nodes-1)) % nodes, r.IntN(4), gate}
		d.charges = append(d.charges, 50+r.IntN(400))
		d.links = append(d.links, l)
		if r.IntN(2) == 0 {
			d.links = append(d.links, link{l.to, l.from, l.price, gate})
		}
	}
	return d
}

// optimum sends each demand along a shortest path, for each choice of gates.
func (d design) optimum() int {
	best := math.MaxInt
	distances := make([]int, len(d.demands))
	for open := range 1 << len(d.charges) {
		for v := 1; v < len(distances); v++ {
			distances[v] = math.MaxInt32
		}
		for range distances {
			for _, l := range d.links {
				if l.gate < 0 || open>>l.gate&1 != 0 {
					distances[l.to] = min(distances[l.to], distances[l.from]+l.price)
				}
			}
		}
		cost := 0
		for v, demand := range d.demands {
			cost += demand * distances[v]
		}
		for gate, charge := range d.charges {
			cost += charge * (open >> gate & 1)
		}
		best = min(best, cost)
	}
	return best
}

// build varies the unit, the signs of the equations and of the gates, and whether node 0 has an equation.
// With capacities the program is another, but can still be solved.
func (d design) build(r *rand.Rand, capacities bool) *floats.Builder {
	b := model.NewBuilder()
	f, unit := floats.Extend(b), math.Pow(10, float64(r.IntN(7)-2))
	var cost floats.Expr
	var gates []floats.Expr
	for _, charge := range d.charges {
		open := f.Of(b.Int("", 0, 1+r.Int64N(2)))
		if r.IntN(3) == 0 {
			open = floats.Const(1).Minus(f.Of(b.Int("", 0, 1)))
		}
		gates = append(gates, open)
		cost = cost.Plus(open.Times(float64(charge)))
	}
	excess, total := make([]floats.Expr, len(d.demands)), 0
	for v, demand := range d.demands {
		excess[v] = floats.Const(-unit * float64(demand))
		total += demand
	}
	excess[0] = floats.Const(unit * float64(total))
	for _, l := range d.links {
		load, most := f.Var(0, math.Inf(1)), total+r.IntN(9)
		if capacities {
			most = 1 + r.IntN(40)
		}
		if l.gate >= 0 {
			f.Require(load.Le(gates[l.gate].Times(unit * float64(most))))
		}
		excess[l.to] = excess[l.to].Plus(load)
		excess[l.from] = excess[l.from].Minus(load)
		cost = cost.Plus(load.Times(float64(l.price) / unit))
	}
	for _, e := range excess[r.IntN(2):] {
		f.Require(e.Times(float64(2*r.IntN(2) - 1)).Eq(floats.Const(0)))
	}
	f.Minimize(cost)
	return f
}

func capacitated(r *rand.Rand) *floats.Builder { return randomDesign(r, 7, 12).build(r, true) }

func TestNetworksAgainstShortestPaths(t *testing.T) {
	for seed := range *cutCases {
		r := rand.New(rand.NewPCG(seed, 7))
		d := randomDesign(r, 7, 11)
		got, status := solveBuilt(t, d.build(r, false), search.Options{})
		if want := float64(d.optimum()); status != search.Complete || math.Abs(got-want) > 1e-5*max(want, 1) {
			t.Fatalf("seed %d: %v at %g, but the optimum is %g", seed, status, got, want)
		}
	}
}

func TestDicutsProveADesign(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 7))
	if _, status := solveBuilt(t, randomDesign(r, 30, 100).build(r, false), search.Options{NodeLimit: 2500}); status != search.Complete {
		t.Error(status)
	}
}
