package exact

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestSnapSolvesEachSumNearThePoint(t *testing.T) {
	const unknowns, noise = 9, 1e-12
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		truth, point := make([]*big.Rat, unknowns), make([]*big.Rat, unknowns)
		for i := range truth {
			truth[i] = big.NewRat(1+r.Int64N(20), 1+r.Int64N(7))
			point[i] = new(big.Rat).SetFloat64(noise * r.Float64())
			point[i].Add(point[i], truth[i])
		}
		// More sums than unknowns make some depend on the others.
		sums := make([][]Term, r.IntN(2*unknowns))
		for s := range sums {
			for range 1 + r.IntN(3) {
				sums[s] = append(sums[s], Term{big.NewRat(r.Int64N(9)-4, 1), r.Int32N(unknowns)})
			}
			last, rest := r.Int32N(unknowns), valueOf(sums[s], truth)
			sums[s] = append(sums[s], Term{rest.Neg(rest.Quo(rest, truth[last])), last})
		}
		if _, done := Snap(point, sums, func(int) bool { return false }); !done {
			t.Fatalf("seed %d: stopped", seed)
		}
		for _, sum := range sums {
			if valueOf(sum, point).Sign() != 0 {
				t.Fatalf("seed %d: %v is not zero at %v", seed, sum, point)
			}
		}
		for i := range point {
			if off, _ := new(big.Rat).Sub(point[i], truth[i]).Float64(); max(off, -off) > 1e-6 {
				t.Fatalf("seed %d: unknown %d is off by %g", seed, i, off)
			}
		}
	}
}

func valueOf(sum []Term, point []*big.Rat) *big.Rat {
	value := new(big.Rat)
	for _, t := range sum {
		value.Add(value, new(big.Rat).Mul(t.Coef, point[t.Index]))
	}
	return value
}
