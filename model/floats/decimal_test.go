package floats

import "testing"

func TestRational(t *testing.T) {
	for x, want := range map[float64]string{
		1.25: "5/4", -0.1: "-1/10", 0.30000000000000004: "3/10", 0.3333333333333333: "1/3", -0.6666666666666666: "-2/3",
		0.333333333: "333333333/1000000000", 1e15 + 1: "1000000000000001/1", 1.4142135623730951: "14142135623730951/10000000000000000",
	} {
		if got := Rational(x).String(); got != want {
			t.Errorf("%v is read as %s, want %s", x, got, want)
		}
	}
}
