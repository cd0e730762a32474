package routes

import (
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// deliveries is pickup and delivery with time windows. The pickups come first, then their deliveries, the starts and the ends.
type deliveries struct {
	requests, vehicles   int
	distances            [][]int64
	opens, closes, loads []int64
	// planted is the length of the routes that the windows were made for.
	planted int64
}

func newDeliveries(requests, vehicles int, random *rand.Rand) deliveries {
	const side, slack, horizon = 50, 15, 2000
	n := 2 * (requests + vehicles)
	d := deliveries{requests: requests, vehicles: vehicles, opens: make([]int64, n), closes: make([]int64, n), loads: make([]int64, n)}
	places := make([][2]int64, n)
	for i := range 2 * requests {
		places[i] = [2]int64{random.Int64N(side), random.Int64N(side)}
	}
	for i, a := range places {
		var row []int64
		for _, b := range places {
			row = append(row, 1+max(a[0]-b[0], b[0]-a[0])+max(a[1]-b[1], b[1]-a[1]))
		}
		d.distances = append(d.distances, row)
		d.closes[i] = horizon
	}
	for v := range vehicles {
		at, now := 2*requests+v, int64(0)
		for request := v; request < requests; request += vehicles {
			d.loads[request] = 1 + random.Int64N(5)
			d.loads[request+requests] = -d.loads[request]
			for _, node := range []int{request, request + requests} {
				now += d.distances[at][node]
				d.opens[node] = max(now-slack, 0)
				d.closes[node] = now + slack
				at = node
			}
		}
		d.planted += now + d.distances[at][n-1]
	}
	return d
}

// stops has a variable of each resource at each node.
type stops struct{ next, time, load, vehicle []model.Expr }

// spelling states how the resources are carried along the arcs out of the nodes that are no ends.
type spelling func(b *model.Builder, d deliveries, s stops)

func bySuccessor(b *model.Builder, d deliveries, s stops) {
	for i, next := range s.next[:len(s.next)-d.vehicles] {
		b.Require(b.Element(next, s.vehicle).Eq(s.vehicle[i]))
		b.Require(b.Element(next, s.time).Ge(s.time[i].Plus(b.Lookup(next, d.distances[i]))))
		b.Require(b.Element(next, s.load).Eq(s.load[i].Plus(b.Lookup(next, d.loads))))
	}
}

func byPredecessor(b *model.Builder, d deliveries, s stops) {
	previous := b.Ints("", len(s.next), 0, int64(len(s.next)-1))
	b.Inverse(s.next, previous)
	for i, before := range previous {
		if i < 2*d.requests || i >= 2*d.requests+d.vehicles {
			arrival := b.Element(before, s.time).Plus(b.Lookup(before, d.distances[i]))
			b.Require(b.Element(before, s.vehicle).Eq(s.vehicle[i]))
			b.Require(s.time[i].Eq(b.Max(model.Const(d.opens[i]), arrival)))
			b.Require(s.load[i].Eq(b.Element(before, s.load).Offset(d.loads[i])))
		}
	}
}

func byImplication(b *model.Builder, d deliveries, s stops) {
	for i, next := range s.next[:len(s.next)-d.vehicles] {
		for j := range s.next {
			taken := b.Truth(next.Eq(model.Const(int64(j))))
			b.RequireIf(taken, s.vehicle[j].Eq(s.vehicle[i]), s.time[j].Ge(s.time[i].Offset(d.distances[i][j])), s.load[j].Eq(s.load[i].Offset(d.loads[j])))
		}
	}
}

func (d deliveries) build(b *model.Builder, carry spelling) {
	const capacity = 8
	n, firstStart := len(d.loads), 2*d.requests
	s := stops{next: b.Ints("", n, 0, int64(n-1)), load: b.Ints("", n, 0, capacity), vehicle: b.Ints("", n, 0, int64(d.vehicles-1))}
	for i := range n {
		s.time = append(s.time, b.Int("", d.opens[i], d.closes[i]))
	}
	for v := range d.vehicles {
		start, end := firstStart+v, firstStart+d.vehicles+v
		s.next[end] = model.Const(int64(firstStart + (v+1)%d.vehicles))
		s.vehicle[start] = model.Const(int64(v))
		s.vehicle[end] = s.vehicle[start]
		s.load[start] = model.Const(0)
	}
	b.Circuit(s.next...)
	for pickup := range d.requests {
		b.Require(s.vehicle[pickup].Eq(s.vehicle[pickup+d.requests]), s.time[pickup].Lt(s.time[pickup+d.requests]))
	}
	carry(b, d, s)
	var length model.Expr
	for i, next := range s.next[:n-d.vehicles] {
		length = length.Plus(b.Lookup(next, d.distances[i]))
	}
	b.Minimize(length)
}

// run gives the arm some ticks, or fewer if a cost is reached. It fails the test on a wrong solution.
func run(t *testing.T, b *model.Builder, ticks, enough int64) *engine.Board {
	t.Helper()
	compiled, err := b.Compile()
	if err != nil {
		t.Fatal(err)
	}
	presolved, err := presolve.Run(t.Context(), compiled.Model, presolve.Options{})
	if err != nil {
		t.Fatal(err)
	}
	board := engine.NewBoard(structure.Of(presolved.Model), func(found *engine.Incumbent) {
		if err := propagators.Check(compiled.Model, presolved.Restore(found.Values)); err != nil {
			t.Fatal(err)
		}
	})
	const turn = 50_000
	arm := New(board, 1, branch.Settings{})
	for spent := int64(0); spent < ticks && board.Cost() > enough && Suits(board.Model); spent += turn {
		arm.Turn(turn)
	}
	return board
}

func TestTightPickupsAndDeliveriesAreRoutedHoweverTheyAreWritten(t *testing.T) {
	for name, carry := range map[string]spelling{"successors": bySuccessor, "predecessors": byPredecessor, "implications": byImplication} {
		for _, vehicles := range []int{1, 5} {
			d, b := newDeliveries(20, vehicles, rand.New(rand.NewPCG(uint64(vehicles), 0))), model.NewBuilder()
			d.build(b, carry)
			if cost := run(t, b, 20_000_000, d.planted).Cost(); cost > d.planted {
				t.Errorf("by %s, with %d vehicles: cost %d, want at most %d", name, vehicles, cost, d.planted)
			}
		}
	}
}

func TestOddToursGiveOnlyRightSolutions(t *testing.T) {
	solved := 0
	for seed := range uint64(300) {
		random, b := rand.New(rand.NewPCG(seed, 0)), model.NewBuilder()
		n := 6 + random.IntN(6)
		next, time := make([]model.Expr, n), b.Ints("", 2*n, 0, 40)
		var length model.Expr
		for i := range next {
			next[i] = b.Int("", 0, int64(n-1+random.IntN(3)*int(seed%2)))
			if random.IntN(5) == 0 {
				next[i] = model.Const(random.Int64N(int64(n)))
			}
			distances := make([]int64, 2*n)
			for j := range distances {
				distances[j] = random.Int64N(9) - 2
			}
			distances[i] = 0
			leg := b.Lookup(next[i], distances)
			length = length.Plus(leg)
			if random.IntN(4) > 0 {
				b.Require(b.Element(next[i], time).Ge(time[i].Plus(leg)))
			}
		}
		[]func(...model.Expr){b.Circuit, b.Subcircuit, b.AllDifferent}[seed%3](next...)
		b.Minimize(length)
		if run(t, b, 100_000, -engine.NoCost).Best() != nil {
			solved++
		}
	}
	if solved < 50 {
		t.Errorf("only %d were solved", solved)
	}
}
