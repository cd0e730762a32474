package parity

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestEachSumIsOddAndHasItsLoss(t *testing.T) {
	const columns = 70
	found := 0
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		weights := make([]float64, columns)
		for j := range weights {
			weights[j] = random.Float64()
		}
		rows := make([]Row, 20+random.IntN(80))
		for i := range rows {
			rows[i] = Row{Odd: random.IntN(2) == 0, Slack: float64(random.IntN(4)/3) * random.Float64()}
			for _, j := range random.Perm(columns)[:2+random.IntN(2)] {
				rows[i].Columns = append(rows[i].Columns, int32(j))
			}
		}
		sums, _ := Sums(rows, weights, 1<<20)
		found += len(sums)
		for _, s := range sums {
			if odd, loss := addUp(rows, weights, s.Rows); !odd || loss >= mostLoss || math.Abs(loss-s.Loss) > 1e-9 {
				t.Fatalf("seed %d: %+v has a loss of %g, odd: %t", seed, s, loss, odd)
			}
		}
	}
	if found == 0 {
		t.Error("no sum was found")
	}
}

func addUp(rows []Row, weights []float64, chosen []int32) (odd bool, loss float64) {
	counts := make([]int, len(weights))
	for _, i := range chosen {
		odd = odd != rows[i].Odd
		loss += rows[i].Slack
		for _, j := range rows[i].Columns {
			counts[j]++
		}
	}
	for j, count := range counts {
		loss += float64(count%2) * weights[j]
	}
	return odd, loss
}
