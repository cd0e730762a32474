package interval

import (
	"math"
	"math/rand/v2"
	"testing"
)

var functions = map[string]*Function{
	"product": Product, "quotient": Quotient, "power": Power, "sqrt": Sqrt, "exp": Exp, "ln": Ln, "log2": Log2, "log10": Log10,
	"sin": Sin, "cos": Cos, "tan": Tan, "asin": Asin, "acos": Acos, "atan": Atan,
	"sinh": Sinh, "cosh": Cosh, "tanh": Tanh, "asinh": Asinh, "acosh": Acosh, "atanh": Atanh,
}

func number(r *rand.Rand) float64 {
	switch r.IntN(4) {
	case 0:
		return float64(r.IntN(9) - 4)
	case 1:
		return math.Pi / 2 * float64(r.IntN(9)-4)
	}
	return r.NormFloat64() * math.Pow(10, float64(r.IntN(7)-4))
}

func around(r *rand.Rand, x float64) Interval {
	step := func() float64 {
		return [...]float64{0, 0, math.Abs(number(r)), math.Abs(number(r)), math.Inf(1)}[r.IntN(5)]
	}
	return Interval{x - step(), x + step()}
}

func TestFunctionsKeepEveryPoint(t *testing.T) {
	for name, f := range functions {
		r := rand.New(rand.NewPCG(1, 2))
		for range 20_000 {
			x, y := number(r), number(r)
			z := f.At(x, y)
			if math.IsNaN(z) || math.IsInf(z, 0) || z == 0 && x != 0 && name == "power" {
				continue
			}
			xs, ys, zs := around(r, x), around(r, y), around(r, z).widen(resultError, resultFloor)
			if !f.Image(xs, ys).Contains(z) || !f.First(xs, ys, zs).Contains(x) || f.Second != nil && !f.Second(xs, ys, zs).Contains(y) {
				t.Fatalf("%s(%g, %g) = %g is lost from %v, %v, %v", name, x, y, z, xs, ys, zs)
			}
			dx, dy := f.Slopes(xs, ys)
			if !xs.IsFinite() || !ys.IsFinite() || !dx.IsFinite() || !dy.IsFinite() || dx.IsEmpty() {
				continue
			}
			mx, my := Point(xs.Middle()), Point(ys.Middle())
			middle := f.Image(mx, my)
			plane := middle.Add(dx.Mul(Point(x).Sub(mx))).Add(dy.Mul(Point(y).Sub(my)))
			if !middle.IsEmpty() && !plane.Contains(z) {
				t.Fatalf("%s(%g, %g) = %g is off its slopes over %v, %v", name, x, y, z, xs, ys)
			}
		}
	}
}

func TestCodesKeepTheOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 10_000 {
		x := number(r)
		if code := Code(x); !(Floor(code) <= x && x < Floor(code+1)) {
			t.Fatalf("%g is outside its code", x)
		}
	}
	if first, last := Whole.Codes(); Floor(first) != Whole.Min || Floor(last+1) != Whole.Max {
		t.Error("the codes do not cover the reals")
	}
}
