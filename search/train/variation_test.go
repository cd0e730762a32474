package train

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search"
)

const knapsackDeclarations = `
	var 0..2: a; var 0..2: b; var 0..2: c; var 0..2: d; var 0..2: e; var 0..2: f; var 0..2: g; var 0..2: h;
	array [1..8] of var int: x :: output_array([1..8]) = [a, b, c, d, e, f, g, h];
	var 300..9999: worth;
	constraint int_lin_le([3, 4, 5, 7, 8, 9, 11, 12], x, 50);
	constraint int_lin_eq([31, 42, 50, 73, 80, 95, 111, 125, -1], [a, b, c, d, e, f, g, h, worth], 0);
`

func instanceOf(t *testing.T, name, text string) search.Instance {
	t.Helper()
	model, err := flatzinc.ReadText(t.Context(), name, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return search.Instance{Name: name, Model: model}
}

func optimumOf(t *testing.T, instance search.Instance) search.Trial {
	t.Helper()
	trial, err := search.Measure(t.Context(), instance, search.Options{})
	if err != nil || !trial.Finished || trial.Best == nil {
		t.Fatalf("no optimum: %+v, %v", trial, err)
	}
	return trial
}

func TestVariationsAreSolvableAndLeaveTheInstanceAlone(t *testing.T) {
	instance := instanceOf(t, "knapsack", knapsackDeclarations+"solve maximize worth;")
	original := optimumOf(t, instance)
	optima, fixings := map[int64]bool{}, 0
	for seed := range uint64(30) {
		variation := Variation{seed, partOf(original.Best, instance.Model, rand.New(rand.NewPCG(seed, 0)))}
		varied := variation.of(instance)
		if !slices.Equal(varied.Model.Traits(), instance.Model.Traits()) {
			t.Errorf("seed %d: the traits became %v", seed, varied.Model.Traits())
		}
		trial := optimumOf(t, varied)
		optima[trial.Cost()] = true
		for _, f := range variation.Fixed {
			fixings++
			if trial.Best[f.Variable] != original.Best[f.Variable] {
				t.Errorf("seed %d: variable %d is not fixed", seed, f.Variable)
			}
		}
	}
	if len(optima) < 15 || fixings < 15 {
		t.Errorf("30 variations have only %d optima and %d fixed variables", len(optima), fixings)
	}
	if again := optimumOf(t, instance); again.Cost() != original.Cost() {
		t.Errorf("the instance's own cost went from %d to %d", original.Cost(), again.Cost())
	}
}

func TestCostsStayWhereTheyDecideWhatIsASolution(t *testing.T) {
	for name, text := range map[string]string{
		"constrained objective": knapsackDeclarations + "constraint int_lin_le([-1, 1], [worth, a], -500); solve maximize worth;",
		"no objective":          knapsackDeclarations + "solve satisfy;",
		"scaled objective":      "var 1..9: a; var 1..99: y; constraint int_lin_eq([30, -10], [a, y], 0); solve maximize y;",
		"unbounded term":        "var int: a; var 1..99: y; constraint int_lin_eq([30, -1], [a, y], 0); solve maximize y;",
	} {
		instance := instanceOf(t, name, text)
		if got, want := optimumOf(t, Variation{Seed: 1}.of(instance)).Cost(), optimumOf(t, instance).Cost(); got != want {
			t.Errorf("%s: the cost is %d, want %d", name, got, want)
		}
	}
}
