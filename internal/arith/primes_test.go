package arith_test

import (
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/internal/arith"
)

func TestDivisorsAndInverses(t *testing.T) {
	for _, n := range []int64{1, 2, 12, 64, 97, 360, 67 * 67, 67 * 71, 67 * 67 * 71} {
		var want []int64
		for d := int64(1); d <= n; d++ {
			if n%d == 0 {
				want = append(want, d)
			}
			if arith.GCD(d, n) == 1 && d*arith.Inverse(d, n)%n != 1%n {
				t.Fatalf("the inverse of %d modulo %d is not %d", d, n, arith.Inverse(d, n))
			}
		}
		if got := slices.Sorted(slices.Values(arith.AppendDivisors(nil, n))); !slices.Equal(got, want) {
			t.Errorf("the divisors of %d: got %v, want %v", n, got, want)
		}
	}
}

func TestLargePrimePowers(t *testing.T) {
	for _, want := range [][]int64{{1 << 62}, {1<<61 - 1}, {1000000007, 1999999973}, {4, 1000000007 * 1000000007}} {
		n := int64(1)
		for _, power := range want {
			n *= power
		}
		if got := arith.PrimePowers(n); !slices.Equal(got, want) {
			t.Errorf("%d: got %v, want %v", n, got, want)
		}
	}
}
