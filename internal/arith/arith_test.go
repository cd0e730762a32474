package arith

import (
	"math"
	"math/big"
	"testing"
)

func TestOperationsMatchUnboundedIntegers(t *testing.T) {
	samples := []int64{0, 1, -1, 2, -3, 7, 1 << 31, -1 << 31, 3037000500, 1 << 62, -1 << 62, Huge, -Huge, math.MaxInt64, -math.MaxInt64}
	saturated := func(n *big.Int) int64 {
		if n.CmpAbs(big.NewInt(Huge)) > 0 {
			return int64(n.Sign()) * Huge
		}
		return n.Int64()
	}
	for _, a := range samples {
		for _, b := range samples {
			x, y := big.NewInt(a), big.NewInt(b)
			if got, want := Add(a, b), saturated(new(big.Int).Add(x, y)); got != want {
				t.Errorf("%d + %d = %d, want %d", a, b, got, want)
			}
			if got, want := Mul(a, b), saturated(new(big.Int).Mul(x, y)); got != want {
				t.Errorf("%d * %d = %d, want %d", a, b, got, want)
			}
			if b > 0 && (FloorDiv(a, b) != new(big.Int).Div(x, y).Int64() || CeilDiv(a, -b) != -FloorDiv(a, b)) {
				t.Errorf("%d / %d rounds wrongly", a, b)
			}
			if a >= 0 && b >= 0 && b < 64 && Pow(a, b) != saturated(new(big.Int).Exp(x, y, nil)) {
				t.Errorf("%d ^ %d = %d", a, b, Pow(a, b))
			}
		}
	}
}
