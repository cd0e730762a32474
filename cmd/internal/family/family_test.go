package family

import (
	"math"
	"regexp"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/cmd/internal/routing"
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

func TestCoversHaveTheShapeAskedFor(t *testing.T) {
	for i := range 100 {
		c := SetCover{Elements: 9, Sets: 7, Density: 0.1, MaxCost: 5, Broad: true}.draw(Source(1, i))
		holders := make([]int, c.elements)
		for s, set := range c.sets {
			if len(set.elements) == 0 || len(slices.Compact(slices.Clone(set.elements))) < len(set.elements) {
				t.Fatalf("a set has the elements %v", set.elements)
			}
			if before := c.sets[max(0, s-1)]; set.cost*len(before.elements) > before.cost*len(set.elements) {
				t.Fatalf("%v comes after %v", set, before)
			}
			for _, e := range set.elements {
				holders[e]++
			}
		}
		if slices.Min(holders) < 2 {
			t.Fatalf("the elements are in %v sets", holders)
		}
	}
	members := 0
	for _, set := range (SetCover{Elements: 200, Sets: 1000, Density: 0.05, MaxCost: 100}).draw(Source(1, 0)).sets {
		members += len(set.elements)
	}
	if members < 9_700 || members > 10_300 {
		t.Errorf("the sets have %d members, want about 10000", members)
	}
}

func TestCutGraphsAreSimple(t *testing.T) {
	for family, want := range map[MaxCut]int{{50, 4.4, 9, false}: 110, {7, 6, 9, false}: 21, {2, 1, 9, false}: 1} {
		g, weight := family.draw(Source(1, 0))
		edges := map[[2]int]bool{}
		for e := range weight {
			if g.tail[e] < g.head[e] && weight[e] >= 1 && weight[e] <= min(9, weight[max(0, e-1)]) {
				edges[[2]int{g.tail[e], g.head[e]}] = true
			}
		}
		if len(edges) != want || len(weight) != want {
			t.Errorf("%v: %d sound edges of %d, want %d", family, len(edges), len(weight), want)
		}
	}
}

func TestEveryJobVisitsEveryMachineOnce(t *testing.T) {
	data := JobShop{Jobs: 4, Machines: 3, MaxDuration: 9}.Data(Source(1, 0))
	orders := regexp.MustCompile(`(M\d), (M\d), (M\d) \|`).FindAllStringSubmatch(data, -1)
	orders = slices.DeleteFunc(orders, func(order []string) bool {
		return !slices.Equal(slices.Sorted(slices.Values(order[1:])), numbered("M", 3))
	})
	if durations := regexp.MustCompile(` [1-9], [1-9], [1-9] \|`).FindAllString(data, -1); len(orders) != 4 || len(durations) != 4 {
		t.Errorf("want four jobs of three steps in\n%s", data)
	}
}

func TestEveryCustomerCanBeServed(t *testing.T) {
	for i := range 200 {
		in := Routing{Customers: 100, Fleet: []routing.Vehicle{{Capacity: 1 + i, Price: 1}}, Broad: true}.draw(Source(1, i))
		if err := in.Check(); err != nil {
			t.Fatal(err)
		}
	}
}
