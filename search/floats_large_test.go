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
