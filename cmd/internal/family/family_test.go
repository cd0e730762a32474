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

func TestASchoolHidesATimetable(t *testing.T) {
	for i := range 200 {
		s := Timetable{Classes: 6, Hours: 4, Load: 0.2 + 0.1*float64(i%9), Broad: true}.draw(Source(1, i))
		classes, teachers, rooms := map[[2]int]int{}, map[[2]int]int{}, map[int]int{}
		for _, c := range s.courses {
			for _, p := range c.periods {
				classes[[2]int{c.class, p}]++
				teachers[[2]int{c.teacher, p}]++
				rooms[p]++
				if classes[[2]int{c.class, p}] > 1 || teachers[[2]int{c.teacher, p}] > 1 || rooms[p] > s.rooms || slices.Contains(s.away[c.teacher-1], p) {
					t.Fatalf("school %d: %+v clashes in period %d", i, c, p)
				}
			}
		}
		if len(s.courses) == 0 {
			t.Fatalf("school %d has no course", i)
		}
	}
}

func TestTheCoverTakesUpTheContracts(t *testing.T) {
	const duties = 500
	needed := 0
	for _, day := range (Roster{Weeks: 4, Shifts: 3}).cover(Source(1, 0), duties) {
		needed += day[0] + day[1] + day[2]
	}
	if needed < 0.97*duties || needed > 1.03*duties {
		t.Errorf("the shifts need %d people in all, want about %d", needed, duties)
	}
}
