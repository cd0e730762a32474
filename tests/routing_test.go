package tests

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	routingModel = "../examples/routing/routing.mzn"
	townFile     = "../examples/routing/town.txt"
)

// The columns of a Solomon file.
const (
	placeX = iota + 1
	placeY
	placeDemand
	placeReady
	placeDue
	placeService
)

// town prices routes from the Solomon file itself, with exact distances.
type town struct {
	places     [][]float64
	payWaiting bool
}

func numbersIn(text string) (numbers []float64) {
	for _, word := range regexp.MustCompile(`[0-9.]*[0-9]`).FindAllString(text, -1) {
		number, _ := strconv.ParseFloat(word, 64)
		numbers = append(numbers, number)
	}
	return numbers
}

// newTown returns the first customers of the example, and a file with their data.
func newTown(t *testing.T, customers int, objective string) (town, string) {
	text, err := os.ReadFile(townFile)
	if err != nil {
		t.Fatal(err)
	}
	_, rows, _ := strings.Cut(string(text), "SERVICE TIME")
	places := slices.Collect(slices.Chunk(numbersIn(rows), 7))[:customers+1]
	dir := t.TempDir()
	succeed(t, direct(t, "generate", "routing", townFile, "-o", dir, "--objective", objective, "--customers", strconv.Itoa(customers)))
	return town{places, objective == "duration"}, filepath.Join(dir, "town.dzn")
}

// cost returns the least cost of a route, which is infinite if it cannot be driven.
func (w town) cost(route []float64) float64 {
	var load, distance float64
	// Leaving up to slack later keeps every window, and saves as much waiting.
	at, time, waiting, slack := w.places[0], 0.0, 0.0, math.Inf(1)
	for _, customer := range append(slices.Clip(route), 0) {
		to := w.places[int(customer)]
		leg := math.Hypot(at[placeX]-to[placeX], at[placeY]-to[placeY])
		if time += leg; time > to[placeDue] {
			return math.Inf(1)
		}
		slack = min(slack, to[placeDue]-time+waiting)
		waiting += max(to[placeReady]-time, 0)
		at, time, load, distance = to, max(time, to[placeReady])+to[placeService], load+to[placeDemand], distance+leg
	}
	if w.payWaiting {
		distance += max(waiting-slack, 0)
	}
	for _, vehicle := range [][2]float64{{30, 50}, {50, 80}, {80, 140}, {120, 250}, {200, 500}} {
		if load <= vehicle[0] {
			return vehicle[1] + distance
		}
	}
	return math.Inf(1)
}

// optimum tries every way to serve the customers that are left, after an open route.
func (w town) optimum(open, left []float64) float64 {
	best := w.cost(open)
	if len(left) == 0 || math.IsInf(best, 1) {
		return best
	}
	if len(open) == 0 {
		best = math.Inf(1)
	} else {
		best += w.optimum(nil, left)
	}
	for i, customer := range left {
		best = min(best, w.optimum(append(slices.Clip(open), customer), slices.Concat(left[:i], left[i+1:])))
	}
	return best
}

// check recomputes a printed solution, and returns its cost.
func (w town) check(t *testing.T, solution string) float64 {
	t.Helper()
	routes, printed, _ := strings.Cut(solution, "cost =")
	var cost float64
	var served []float64
	for _, text := range strings.Split(routes, "vehicle")[1:] {
		route := numbersIn(text)[1:]
		cost, served = cost+w.cost(route), append(served, route...)
	}
	if n := len(w.places) - 1; len(served) != n || len(slices.Compact(slices.Sorted(slices.Values(served)))) != n {
		t.Errorf("not each customer is served once in %s", solution)
	}
	// The model rounds each leg up to a hundredth.
	if over := numbersIn(printed)[0] - cost; over < -1e-6 || over > 0.02*float64(len(served)) {
		t.Errorf("the routes cost %.2f in %s", cost, solution)
	}
	return cost
}

func TestRoutesAreFeasibleAndCostWhatIsPrinted(t *testing.T) {
	t.Parallel()
	for _, objective := range []string{"distance", "duration"} {
		w, data := newTown(t, 25, objective)
		a := solve(t, minizinc(t, routingModel, data, "-i", "--search", "scatter", "--node-limit", "10000"))
		a.expectSome(t, noClaim)
		for _, solution := range a.solutions {
			w.check(t, solution)
		}
		if first, last := w.check(t, a.solutions[0]), w.check(t, a.last()); last >= first {
			t.Errorf("%s: no gain over the first cost, %.2f", objective, first)
		}
	}
}

func TestRoutingOptimaMatchBruteForce(t *testing.T) {
	t.Parallel()
	for _, objective := range []string{"distance", "duration"} {
		w, data := newTown(t, 8, objective)
		a := solve(t, minizinc(t, routingModel, data, "--search", "scatter"))
		a.expect(t, 1, complete)
		if got, want := w.check(t, a.last()), w.optimum(nil, []float64{1, 2, 3, 4, 5, 6, 7, 8}); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s: the optimum is %.2f, want %.2f", objective, got, want)
		}
	}
}

func TestTheExampleDataIsWhatGenerateWrites(t *testing.T) {
	t.Parallel()
	want, err := os.ReadFile("../examples/routing/town.dzn")
	if got := succeed(t, direct(t, "generate", "routing", townFile)).stdout; err != nil || got != string(want) {
		t.Errorf("got\n%s%v", got, err)
	}
}

func TestScatterAnnotationReportsGenerations(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	model := writeFile(t, dir, "model.mzn", `include "seapearl.mzn"; include "all_different.mzn";
		array[1..14] of var 1..14: x;
		constraint all_different(x);
		solve :: scatter_search(x) minimize sum(i in 2..14)((i * i mod 11) * abs(x[i] - x[i * 5 mod 13 + 1]) + x[i] * (i mod 3));`)
	population := filepath.Join(dir, "population.svm")
	r := succeed(t, direct(t, "-v", "--population", population, "--node-limit", "150000", compile(t, model)))
	if !regexp.MustCompile(`generation=2 population=\d+ words=\d+ margin=[0-9.]+ clusters=\d+@\d+`).MatchString(r.stderr) {
		t.Errorf("no second generation in\n%s", r.stderr)
	}
	if text, err := os.ReadFile(population); err != nil || !regexp.MustCompile(`^([1-5]( \d+:1){14}\n){2,}$`).Match(text) {
		t.Errorf("the population is\n%s%v", text, err)
	}
}
