package relaxed_test

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/relaxed"
)

func TestArmProvesOptima(t *testing.T) { armtest.Prove(t, relaxed.New) }

// lotSizing returns a random plan for one product, and its optimum by Wagner and Whitin's recursion.
func lotSizing(random *rand.Rand, periods int) (text string, optimum int64) {
	const most = 1_000_000
	var variables, constraints strings.Builder
	demands, setups := make([]int64, periods), make([]int64, periods)
	coefs, terms := "-1", "cost"
	variables.WriteString("var 0..1000000000: cost;\nvar 0..0: s0;\n")
	for i := range periods {
		demands[i] = random.Int64N(20_000)
		setups[i] = random.Int64N(100_000)
		fmt.Fprintf(&variables, "var 0..%d: x%d;\nvar 0..%[1]d: s%[2]d;\nvar 0..1: y%[2]d;\n", most, i+1)
		fmt.Fprintf(&constraints, "constraint int_lin_eq([1,1,-1],[s%d,x%d,s%[2]d],%d);\n", i, i+1, demands[i])
		fmt.Fprintf(&constraints, "constraint int_lin_le([1,-%d],[x%d,y%[2]d],0);\n", most, i+1)
		coefs += fmt.Sprintf(",1,%d", setups[i])
		terms += fmt.Sprintf(",s%d,y%[1]d", i+1)
	}
	fmt.Fprintf(&constraints, "constraint int_lin_eq([%s],[%s],0);\nsolve minimize cost;\n", coefs, terms)
	best := make([]int64, periods+1)
	for from := periods - 1; from >= 0; from-- {
		best[from] = math.MaxInt64
		cost := setups[from]
		for to := from; to < periods; to++ {
			cost += int64(to-from) * demands[to]
			best[from] = min(best[from], cost+best[to+1])
		}
	}
	return variables.String() + constraints.String(), best[0]
}

func TestArmClosesFixedChargeGaps(t *testing.T) {
	const turns, ticks = 1000, 20_000
	for seed := range uint64(20) {
		text, optimum := lotSizing(rand.New(rand.NewPCG(seed, 0)), 40)
		board := armtest.NewBoard(t, armtest.Read(t, text))
		arm := relaxed.New(board, seed, branch.Settings{})
		for turn := 0; turn < turns && !board.Stopped(); turn++ {
			arm.Turn(ticks)
		}
		if proved, err := board.Result(); !proved || board.Cost() != optimum {
			t.Errorf("seed %d: cost %d, proved: %t, error %v; want %d", seed, board.Cost(), proved, err, optimum)
		}
	}
}

// TestTreeProvesMarketSplits has a weak LP, so that the tree is left and taken up again many times.
func TestTreeProvesMarketSplits(t *testing.T) {
	const items, rows, turns, ticks = 18, 2, 100_000, 3000
	for seed := range uint64(15) {
		random := rand.New(rand.NewPCG(seed, 1))
		var weights [rows + 1][items]int64
		var text strings.Builder
		var names string
		for j := range items {
			fmt.Fprintf(&text, "var 0..1: x%d;\n", j)
			names += fmt.Sprintf("x%d,", j)
		}
		text.WriteString("var -9999..0: cost;\n")
		for i := range weights {
			var coefs string
			for j := range items {
				weights[i][j] = random.Int64N(50)
				coefs += fmt.Sprint(weights[i][j], ",")
			}
			if i < rows {
				fmt.Fprintf(&text, "constraint int_lin_eq([%s0],[%scost],%d);\n", coefs, names, 12*items)
			} else {
				fmt.Fprintf(&text, "constraint int_lin_eq([%s1],[%scost],0);\nsolve minimize cost;\n", coefs, names)
			}
		}
		optimum := int64(engine.NoCost)
		for set := range uint(1 << items) {
			var sums [rows + 1]int64
			for ; set != 0; set &= set - 1 {
				for i := range sums {
					sums[i] += weights[i][bits.TrailingZeros(set)]
				}
			}
			if sums[0] == 12*items && sums[1] == 12*items {
				optimum = min(optimum, -sums[rows])
			}
		}
		board := armtest.NewBoard(t, armtest.Read(t, text.String()))
		arm := relaxed.New(board, seed, branch.Settings{})
		for turn := 0; turn < turns && !board.Stopped(); turn++ {
			arm.Turn(ticks)
			if board.Bound() > optimum {
				t.Fatalf("seed %d: a bound of %d; the optimum is %d", seed, board.Bound(), optimum)
			}
		}
		if proved, err := board.Result(); !proved || board.Cost() != optimum {
			t.Errorf("seed %d: cost %d, proved: %t, error %v; want %d", seed, board.Cost(), proved, err, optimum)
		}
	}
}

func TestAnAssignmentByIntegersIsSolvedAsAnIntegerProgram(t *testing.T) {
	const n = 30
	random := rand.New(rand.NewPCG(1, 2))
	planted := random.Perm(n)
	b := model.NewBuilder()
	tasks := b.Ints("", n, 0, n-1)
	b.AllDifferent(tasks...)
	// A price for each task, and none on top for the planted assignment, make that the cheapest.
	prices := random.Perm(n)
	var costs []model.Expr
	for i, task := range tasks {
		row := make([]int64, n)
		for j := range row {
			row[j] = 100 * int64(prices[j])
			if j != planted[i] {
				row[j] += 1 + random.Int64N(50)
			}
		}
		costs = append(costs, b.Lookup(task, row))
	}
	b.Minimize(model.Sum(costs...))
	solver, err := search.New(b, search.Options{NodeLimit: 20_000})
	if err != nil {
		t.Fatal(err)
	}
	const optimum = 100 * n * (n - 1) / 2
	best, err := solver.Solve(t.Context())
	if solver.Status() != search.Complete || best.Objective != optimum {
		t.Errorf("%v at %d, error %v; want %d", solver.Status(), best.Objective, err, optimum)
	}
}
