package search_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/search"
)

// The plan is long enough for its LP to be reduced, and its quantities lie beyond the first stand-in bounds.
// Each period is best served by the cheapest of those before it.
func TestALongProductionPlan(t *testing.T) {
	const periods, holding = 3000, 0.01
	random := rand.New(rand.NewPCG(1, 0))
	var variables, constraints, prices, priced strings.Builder
	want, cheapest := 0.0, math.Inf(1)
	variables.WriteString("var float: cost; var 0.0..0.0: stock0;\n")
	for i := 1; i <= periods; i++ {
		price, demand := 1+9*random.Float64(), 1e6*(1+random.Float64())
		cheapest = min(cheapest+holding, price)
		want += cheapest * demand
		fmt.Fprintf(&variables, "var 0.0..infinity: made%d; var 0.0..infinity: stock%[1]d; var float: ready%[1]d;\n", i)
		fmt.Fprintf(&constraints, "constraint float_plus(stock%d, made%d, ready%[2]d);\n", i-1, i)
		fmt.Fprintf(&constraints, "constraint float_plus(stock%d, %.9f, ready%[1]d);\n", i, demand)
		fmt.Fprintf(&prices, "%.12f, %g, ", price, holding)
		fmt.Fprintf(&priced, "made%d, stock%[1]d, ", i)
	}
	text := fmt.Sprintf("%s%sconstraint float_lin_eq([%s-1.0], [%scost], 0.0); solve minimize cost;", &variables, &constraints, &prices, &priced)
	solutions, status := solveFloats(t, text, search.Options{})
	if status != search.Complete {
		t.Fatal(status)
	}
	if got := solutions[len(solutions)-1].FloatObjective; math.Abs(got-want) > 1e-6*want {
		t.Errorf("%.12g, want %.12g", got, want)
	}
}

// The sign of each miss is a Boolean that is fractional in the LP, and on which a split is wasted.
// The points come in pairs, equally far above and below the plane of zeros, so none fits them better.
func TestASumOfMagnitudesNeedsNoTree(t *testing.T) {
	const pairs, dimensions = 100, 8
	random := rand.New(rand.NewPCG(1, 0))
	var variables, constraints, slopes, sizes strings.Builder
	for k := range dimensions {
		fmt.Fprintf(&variables, "var -50.0..50.0: slope%d;\n", k)
		fmt.Fprintf(&slopes, "slope%d, ", k)
	}
	var want float64
	for i := range pairs {
		var point string
		for range dimensions {
			point += fmt.Sprintf("%d.0, ", random.IntN(20))
		}
		height := float64(1 + random.IntN(9))
		want += 2 * height
		for k, sign := range []float64{1, -1} {
			fmt.Fprintf(&variables, "var -1e4..1e4: miss%d; var 0.0..1e4: size%[1]d;\n", 2*i+k)
			fmt.Fprintf(&constraints, "constraint float_lin_eq([%s-1.0], [%smiss%d], %.1f);\n", point, &slopes, 2*i+k, sign*height)
			fmt.Fprintf(&constraints, "constraint float_abs(miss%d, size%[1]d);\n", 2*i+k)
			fmt.Fprintf(&sizes, "size%d, ", 2*i+k)
		}
	}
	text := fmt.Sprintf("%svar 0.0..1e7: cost; %sconstraint float_lin_eq([%s-1.0], [%scost], 0.0); solve minimize cost;",
		&variables, &constraints, strings.Repeat("1.0, ", 2*pairs), &sizes)
	solutions, status := solveFloats(t, text, search.Options{NodeLimit: 10 * pairs})
	if status != search.Complete || len(solutions) != 1 {
		t.Fatalf("%v after %d solutions", status, len(solutions))
	}
	if got := solutions[0].FloatObjective; math.Abs(got-want) > 1e-6*want {
		t.Errorf("%.12g, want %g", got, want)
	}
}
