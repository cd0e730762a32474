package search_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/search"
)

// curves define y from x, and may use the spare float s. Each has the least x that it is tried on.
var curves = []struct {
	text  string
	least float64
	at    func(x float64) float64
}{
	{"float_times(x#, x#, y#)", -3, func(x float64) float64 { return x * x }},
	{"float_lin_eq([2.5, 1.0], [x#, s#], 0.0); constraint float_times(s#, x#, y#)", -3, func(x float64) float64 { return -2.5 * x * x }},
	{"float_lin_eq([0.3, -2.0], [x#, s#], 0.0); constraint float_times(x#, s#, y#)", -3, func(x float64) float64 { return 0.15 * x * x }},
	{"float_pow(x#, 3.0, y#)", -3, func(x float64) float64 { return x * x * x }},
	{"float_pow(x#, 1.5, y#)", 0, func(x float64) float64 { return math.Pow(x, 1.5) }},
	{"float_pow(x#, 0.3, y#)", 0.1, func(x float64) float64 { return math.Pow(x, 0.3) }},
	{"float_div(-2.0, x#, y#)", 0.1, func(x float64) float64 { return -2 / x }},
	{"float_div(3.0, x#, y#)", 0.1, func(x float64) float64 { return 3 / x }},
	{"float_div(3.0, x#, y#)", -7, func(x float64) float64 { return 3 / x }},
	{"float_pow(x#, -2.0, y#)", 0.5, func(x float64) float64 { return 1 / (x * x) }},
	{"float_pow(0.5, x#, y#)", -3, func(x float64) float64 { return math.Pow(0.5, x) }},
	{"float_sin(x#, y#)", -3, math.Sin},
	{"float_cos(x#, y#)", -3, math.Cos},
	{"float_atan(x#, y#)", -3, math.Atan},
	{"float_tanh(x#, y#)", -3, math.Tanh},
	{"float_sinh(x#, y#)", -3, math.Sinh},
	{"float_asinh(x#, y#)", -3, math.Asinh},
	{"float_acosh(x#, y#)", 1.1, math.Acosh},
	{"float_lin_eq([0.3, -1.0], [x#, s#], 0.0); constraint float_asin(s#, y#)", -3, func(x float64) float64 { return math.Asin(0.3 * x) }},
	{"float_lin_eq([0.3, -1.0], [x#, s#], 0.0); constraint float_acos(s#, y#)", -3, func(x float64) float64 { return math.Acos(0.3 * x) }},
	{"float_lin_eq([0.3, -1.0], [x#, s#], 0.0); constraint float_atanh(s#, y#)", -3, func(x float64) float64 { return math.Atanh(0.3 * x) }},
	{"float_exp(x#, y#)", -3, math.Exp},
	{"float_cosh(x#, y#)", -3, math.Cosh},
	{"float_ln(x#, y#)", 0.1, math.Log},
	{"float_sqrt(x#, y#)", 0.1, math.Sqrt},
}

// The terms share no variable, so the optimum is the sum of their own, which a fine grid finds.
func TestSumsOfCurvesReachTheirOptima(t *testing.T) {
	const terms, width, steps = 2, 3, 30_000
	for seed := range *cutCases / 2 {
		random := rand.New(rand.NewPCG(seed, 0))
		var variables, constraints, weights, weighted strings.Builder
		var want float64
		for i := range terms {
			c := curves[random.IntN(len(curves))]
			from := c.least + float64(random.IntN(4))
			a, b := float64(random.IntN(9)-4), float64(random.IntN(9)-4)
			fmt.Fprintf(&variables, "var %f..%f: x%d; var float: y%[3]d; var -99.0..99.0: s%[3]d;\n", from, from+width, i)
			fmt.Fprintf(&constraints, "constraint %s;\n", strings.ReplaceAll(c.text, "#", fmt.Sprint(i)))
			fmt.Fprintf(&weights, "%f, %f, ", a, b)
			fmt.Fprintf(&weighted, "y%d, x%[1]d, ", i)
			least := math.Inf(1)
			for step := range steps + 1 {
				x := from + width*float64(step)/steps
				least = min(least, a*c.at(x)+b*x)
			}
			want += least
		}
		text := fmt.Sprintf("%svar float: cost; %sconstraint float_lin_eq([%s-1.0], [%scost], 0.0); solve minimize cost;", &variables, &constraints, &weights, &weighted)
		solutions, status := solveFloats(t, text, search.Options{NodeLimit: 20_000})
		if status != search.Complete {
			t.Fatalf("%v:\n%s", status, text)
		}
		if got := solutions[len(solutions)-1].FloatObjective; math.Abs(got-want) > 1e-5*max(1, math.Abs(want)) {
			t.Fatalf("%.9g, want %.9g:\n%s", got, want, text)
		}
	}
}

// The least sum of squares that add up to 1, weighted by w, is 1 over the sum of all 1/w.
func TestAConvexProgramNeedsNoSplit(t *testing.T) {
	const n = 30
	var variables, constraints, shares, terms strings.Builder
	var inverses float64
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&variables, "var 0.0..1.0: x%d; var float: s%[1]d; var float: y%[1]d;\n", i)
		fmt.Fprintf(&constraints, "constraint float_lin_eq([%d.0, -1.0], [x%[1]d, s%[1]d], 0.0); constraint float_times(s%[1]d, x%[1]d, y%[1]d);\n", i)
		fmt.Fprintf(&shares, "x%d, ", i)
		fmt.Fprintf(&terms, "y%d, ", i)
		inverses += 1 / float64(i)
	}
	ones := strings.Repeat("1.0, ", n)
	text := fmt.Sprintf("%svar float: cost; %sconstraint float_lin_eq([%s0.0], [%scost], 1.0); constraint float_lin_eq([%s-1.0], [%scost], 0.0); solve minimize cost;",
		&variables, &constraints, ones, &shares, ones, &terms)
	solutions, status := solveFloats(t, text, search.Options{NodeLimit: n})
	if status != search.Complete {
		t.Fatal(status)
	}
	if got := solutions[len(solutions)-1].FloatObjective; math.Abs(got-1/inverses) > 1e-5 {
		t.Errorf("%.9g, want %.9g", got, 1/inverses)
	}
}
