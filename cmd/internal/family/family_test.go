package family

import (
	"math"
	"testing"

	"github.com/seapearl/seapearl-go/search"
)

func TestGraphsHaveAboutTheDensityAskedFor(t *testing.T) {
	const count = 300
	var edges float64
	for i := range count {
		edges += float64(len(Nth(Colouring{Vertices: 20, Density: 0.2}, 1, i).(graph).tail)) / count
	}
	// Some ends of the highest degrees find no partner.
	if want := 20 * 19 * 0.2 / 2; math.Abs(edges/want-0.9) > 0.1 {
		t.Errorf("a graph has %.1f edges on average, want a little under %.1f", edges, want)
	}
}

func TestNoPackingBeatsItsBound(t *testing.T) {
	instances, err := Load(t.Context(), Knapsack{Items: 4, Knapsacks: 2, MaxWeight: 10, Broad: true}, 1, 40)
	if err != nil {
		t.Fatal(err)
	}
	reached := 0
	for _, in := range instances {
		bound := *in.Bound
		in.Bound = nil
		trial, err := search.Measure(t.Context(), in, search.Options{NodeLimit: 500})
		if err != nil || -trial.Cost() > bound {
			t.Fatalf("%s: the value %d and the error %v, with the bound %d", in.Name, -trial.Cost(), err, bound)
		}
		if -trial.Cost() == bound {
			reached++
		}
	}
	if reached < len(instances)/2 {
		t.Errorf("only %d of %d bounds are reached", reached, len(instances))
	}
}
