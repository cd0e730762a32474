package relaxed_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/relaxed"
)

// Only a solution bounds the waste and the cost, so the first LP has neither.
func TestAnUnboundedCostGetsAnLPOnceThereIsASolution(t *testing.T) {
	const turns, ticks = 1000, 20_000
	text, optimum := lotSizing(rand.New(rand.NewPCG(1, 0)), 40)
	text = strings.NewReplacer(
		"var 0..1000000000: cost;", "var int: cost;\nvar int: waste;",
		"int_lin_eq([-1,", "int_lin_le([-1,1],[waste,s40],0);\nconstraint int_lin_eq([1,-1,",
		"[cost,", "[waste,cost,",
	).Replace(text)
	board := armtest.NewBoard(t, armtest.Read(t, text))
	arm := relaxed.New(board, 0, branch.Settings{})
	for turn := 0; turn < turns && !board.Stopped(); turn++ {
		arm.Turn(ticks)
	}
	if proved, err := board.Result(); !proved || board.Cost() != optimum {
		t.Errorf("cost %d, proved: %t, error %v; want %d", board.Cost(), proved, err, optimum)
	}
}

// Each ring of five nodes must be left by a dear edge, which only the parity of its degrees shows.
func TestOddRingsAreMatchedAtOnce(t *testing.T) {
	const rings, size, dear = 40, 5, 100
	random := rand.New(rand.NewPCG(1, 3))
	b := model.NewBuilder()
	var ends [rings * size][]model.Expr
	var costs []model.Expr
	join := func(u, v int, price int64) {
		edge := b.Int("", 0, 1)
		ends[u] = append(ends[u], edge)
		ends[v] = append(ends[v], edge)
		costs = append(costs, edge.Times(price))
	}
	for u := range ends {
		ring := u / size
		join(u, ring*size+(u+1)%size, 1)
		join(u, (ring+1)%rings*size+random.IntN(size), dear)
	}
	for _, edges := range ends {
		b.Require(model.Sum(edges...).Eq(model.Const(1)))
	}
	b.Minimize(model.Sum(costs...))
	solver, err := search.New(b, search.Options{NodeLimit: 5000})
	if err != nil {
		t.Fatal(err)
	}
	const optimum = rings/2*dear + rings*(size-1)/2
	best, err := solver.Solve(t.Context())
	if solver.Status() != search.Complete || best.Objective != optimum {
		t.Errorf("%v at %d, error %v; want %d", solver.Status(), best.Objective, err, optimum)
	}
}
