package lattice_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/propagators/internal/numbers/lattice"
)

func holds(rows []lattice.Row, point []big.Int) bool {
	for _, row := range rows {
		var sum, term big.Int
		for j := range point {
			sum.Add(&sum, term.Mul(&row.Coefs[j], &point[j]))
		}
		if lo, hi := row.Range[0], row.Range[1]; lo != nil && sum.Cmp(lo) < 0 || hi != nil && sum.Cmp(hi) > 0 {
			return false
		}
	}
	return true
}

const reach = 4

// exists tries the values within ±reach of the variables from one on.
func exists(rows []lattice.Row, point []big.Int, from int) bool {
	if from == len(point) {
		return holds(rows, point)
	}
	for value := int64(-reach); value <= reach; value++ {
		point[from].SetInt64(value)
		if exists(rows, point, from+1) {
			return true
		}
	}
	return false
}

func randomRow(random *rand.Rand, n int) lattice.Row {
	row, size := lattice.Row{Coefs: make([]big.Int, n)}, int64(2)<<random.IntN(7)
	for j := range row.Coefs {
		row.Coefs[j].SetInt64(random.Int64N(2*size+1) - size)
	}
	lo := random.Int64N(6*size) - 3*size
	row.Range = [2]*big.Int{big.NewInt(lo), big.NewInt(lo + random.Int64N(size)>>random.IntN(4))}
	if open := random.IntN(5); open < 2 {
		row.Range[open] = nil
	}
	return row
}

func TestAgainstBruteForce(t *testing.T) {
	verdicts := map[lattice.Verdict]int{}
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 1))
		n, open := 1+random.IntN(4), seed%3 == 0
		bounds := make([][2]*big.Int, n)
		for j := range bounds {
			bounds[j] = [2]*big.Int{big.NewInt(-reach), big.NewInt(reach)}
			if open {
				bounds[j][random.IntN(2)] = nil
				bounds[j][random.IntN(2)] = nil
			}
		}
		var rows []lattice.Row
		for range 1 + random.IntN(4) {
			rows = append(rows, randomRow(random, n))
		}
		solver := lattice.Solver{Limit: 1 << 30}
		verdict, point := solver.Solve(bounds, rows)
		verdicts[verdict]++
		want := exists(rows, make([]big.Int, n), 0)
		switch {
		case verdict == lattice.Feasible && (!holds(rows, point) || !open && !want):
			t.Fatalf("seed %d: %v is no solution", seed, point)
		case verdict == lattice.Infeasible && want, verdict == lattice.Unknown && !open:
			t.Fatalf("seed %d: verdict %d, a solution exists: %t", seed, verdict, want)
		}
		hurried := lattice.Solver{Limit: random.Int64N(solver.Ticks + 1)}
		if early, _ := hurried.Solve(bounds, rows); early == lattice.Infeasible && verdict == lattice.Feasible {
			t.Fatalf("seed %d: refuted for lack of time", seed)
		}
	}
	t.Log(verdicts)
}
