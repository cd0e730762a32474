package search_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

// assumedModel is a medium model with all its solutions.
type assumedModel struct {
	*medium
	truth
	all []flatzinc.Assignment
}

func TestMediumModelsUnderAssumptionsMatchBruteForce(t *testing.T) {
	for seed := *mediumSeed; seed < *mediumSeed+*mediumCases; seed++ {
		m, text := newMedium(seed)
		if len(m.flags) == 0 {
			continue
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			a := &assumedModel{medium: m, truth: truth{model: read(t, text)}}
			m.solutions(a.model, func(values flatzinc.Assignment) { a.all = append(a.all, slices.Clone(values)) })
			t.Run("incremental", a.testIncremental)
			t.Run("counting", a.testCounting)
			t.Run("minimal conflict, smallest repair", a.testConflictAndRepair)
		})
	}
}

// draw returns literals, perhaps repeated or opposed. FlatZinc's variable i is the typed model's i + 1.
func (a *assumedModel) draw(n int) []model.Assumption {
	assumptions := make([]model.Assumption, n)
	for i := range assumptions {
		lit := model.Var(pick(a.medium, a.flags) + 1).Lit()
		if a.oneIn(3) {
			lit = lit.Not()
		}
		assumptions[i] = lit
	}
	return assumptions
}

func falsified(values flatzinc.Assignment, assumptions []model.Assumption) (positions []int) {
	for i, a := range assumptions {
		if lit := a.(model.Lit); (values[lit.Var()-1] == 0) != lit.IsNegated() {
			positions = append(positions, i)
		}
	}
	return positions
}

func (a *assumedModel) bestUnder(assumptions []model.Assumption) (cost int64, exists bool) {
	cost = math.MaxInt64
	for _, values := range a.all {
		if falsified(values, assumptions) == nil {
			cost = min(cost, a.cost(values))
			exists = true
		}
	}
	return cost, exists
}

func (a *assumedModel) allows(assumptions []model.Assumption, positions []int) bool {
	var chosen []model.Assumption
	for _, at := range positions {
		chosen = append(chosen, assumptions[at])
	}
	_, exists := a.bestUnder(chosen)
	return exists
}

func (a *assumedModel) testIncremental(t *testing.T) {
	solver, err := search.NewIncremental(a.model, search.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for range 12 {
		assumptions := a.draw(a.IntN(5))
		result, err := solver.Solve(t.Context(), assumptions...)
		switch cost, exists := a.bestUnder(assumptions); {
		case err != nil:
			t.Fatal(err)
		case !exists:
			if result.Status != search.Unsatisfiable || a.allows(assumptions, result.Core) {
				t.Fatalf("%v: %v with the core %v", assumptions, result.Status, result.Core)
			}
		case result.Status != search.Complete && (result.Status != search.Satisfied || a.model.Solve.Goal != flatzinc.Satisfy):
			t.Fatalf("%v: %v, yet there is a solution", assumptions, result.Status)
		case falsified(result.Solution.Values, assumptions) != nil || a.cost(result.Solution.Values) != cost:
			t.Fatalf("%v: %v, and the least cost is %d", assumptions, result.Solution.Values, cost)
		}
	}
}

func (a *assumedModel) testCounting(t *testing.T) {
	solver, err := search.NewIncremental(a.model, search.Options{})
	if err != nil {
		t.Fatal(err)
	}
	solver.Count()
	for range 12 {
		assumptions := a.draw(a.IntN(5))
		result, err := solver.Solve(t.Context(), assumptions...)
		_, exists := a.bestUnder(assumptions)
		isRefuted := result.Status == search.Unsatisfiable && !a.allows(assumptions, result.Core)
		if err != nil || exists && result.Status != search.Satisfied || !exists && !isRefuted {
			t.Fatalf("%v: %v with the core %v, %v", assumptions, result.Status, result.Core, err)
		}
	}
}

// TestShortagesAreCounted has people with random limits cover more days than they can, so that only the LP refutes
// a set. Whether one can hold is a matter of adding up.
func TestShortagesAreCounted(t *testing.T) {
	const people, days = 5, 30
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		b := model.NewBuilder()
		var assumptions []model.Assumption
		var byDay [days][]model.Bool
		capacity := 0
		for person := range people {
			works := b.Ints(fmt.Sprint("person", person), days, 0, 1)
			for day, x := range works {
				byDay[day] = append(byDay[day], b.Truth(x.In(1)))
			}
			limit := 3 + random.IntN(3)
			capacity += limit
			assumptions = append(assumptions, b.Truth(model.Sum(works...).Le(model.Const(int64(limit)))))
		}
		for _, working := range byDay {
			assumptions = append(assumptions, b.Truth(model.Any(working...)))
		}
		conflict, err := search.FindConflict(t.Context(), b, search.Options{}, assumptions, nil)
		if err != nil || !conflict.Minimal || len(conflict.Members) != people+capacity+1 || conflict.Members[people-1] != people-1 {
			t.Errorf("%d days can be covered: %+v, %v", capacity, conflict, err)
		}
	}
}

func (a *assumedModel) testConflictAndRepair(t *testing.T) {
	assumptions := a.draw(a.IntN(9))
	var groups []int
	for range assumptions {
		groups = append(groups, a.IntN(4))
	}
	fewest := math.MaxInt
	for _, values := range a.all {
		fewest = min(fewest, len(falsified(values, assumptions)))
	}
	conflict, err := search.FindConflict(t.Context(), a.model, search.Options{}, assumptions, groups)
	if err != nil || (conflict.Status == search.Satisfied) != (fewest == 0) {
		t.Fatalf("%+v, %v; %d must go", conflict, err, fewest)
	}
	if fewest > 0 && (!conflict.Minimal || a.allows(assumptions, conflict.Members)) {
		t.Fatalf("%+v is no minimal conflict", conflict)
	}
	for i := range conflict.Members {
		if !a.allows(assumptions, slices.Delete(slices.Clone(conflict.Members), i, i+1)) {
			t.Fatalf("%+v does not need its member %d", conflict, i)
		}
	}
	repair, err := search.FindRepair(t.Context(), a.model, search.Options{}, assumptions, conflict)
	if err != nil || repair.Status != proved(len(a.all) > 0) {
		t.Fatalf("%v, %v", repair.Status, err)
	}
	if len(a.all) > 0 && (len(repair.Dropped) != fewest || !slices.Equal(repair.Dropped, falsified(repair.Solution.Values, assumptions))) {
		t.Fatalf("%v are dropped, and %d must go", repair.Dropped, fewest)
	}
}

func TestIncrementalRefusesWhatItCannotAssume(t *testing.T) {
	b := model.NewBuilder()
	named, other := b.Bool("named"), b.Bool("other")
	solver, err := search.NewIncremental(b, search.Options{}, named)
	if err != nil {
		t.Fatal(err)
	}
	for i, bad := range []model.Assumption{other, b.Bool("later"), model.NewBuilder().Bool("foreign"), flatzinc.NewFloat(1), nil} {
		if _, err := solver.Solve(t.Context(), bad); err == nil {
			t.Errorf("assumption %d is accepted", i)
		}
	}
}

func TestIncrementalGoesOnAfterAStop(t *testing.T) {
	b, offDuty := whatIfRoster()
	solver, err := search.NewIncremental(b, search.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for range 2 {
		if result, err := solver.Solve(ended, offDuty[0]); err != nil || result.Status != search.Unknown {
			t.Fatal(result.Status, err)
		}
		if result, err := solver.Solve(t.Context(), offDuty[0]); err != nil || !result.Solution.IsTrue(offDuty[0]) {
			t.Fatal(result.Status, err)
		}
	}
}

func ExampleIncremental() {
	b := model.NewBuilder()
	x := b.Int("x", 0, 9)
	low, odd, high := b.Truth(x.Le(model.Const(3))), b.Truth(x.In(1, 3, 5, 7, 9)), b.Truth(x.Ge(model.Const(8)))
	solver, _ := search.NewIncremental(b, search.Options{})

	result, _ := solver.Solve(context.Background(), low, high, odd)
	fmt.Println(result.Status, result.Core)
	result, _ = solver.Solve(context.Background(), high, odd)
	fmt.Println(result.Status, result.Solution.Value(x))
	// Output:
	// unsatisfiable [0 1]
	// satisfied 9
}

// whatIfRoster has 12 people cover 9 shifts on each of 14 days. It returns who is off on which day.
func whatIfRoster() (*model.Builder, []model.Bool) {
	const people, days, off, night = 12, 14, 0, 3
	b := model.NewBuilder()
	var offDuty []model.Bool
	byDay := make([][]model.Expr, days)
	for person := range people {
		shifts := b.Ints(fmt.Sprint("person", person), days, off, night)
		for day, shift := range shifts {
			byDay[day] = append(byDay[day], shift)
			offDuty = append(offDuty, b.Truth(shift.In(off)))
			if day > 0 {
				b.RequireIf(b.Truth(shifts[day-1].In(night)), shift.In(night, off))
			}
			if day >= 5 {
				b.Require(model.Any(offDuty[len(offDuty)-6:]...))
			}
		}
		b.Require(b.Count(shifts, night).Le(model.Const(3)))
	}
	for _, shifts := range byDay {
		b.Cardinality(shifts, []int64{1, 2, night}, model.Consts(4, 3, 2))
	}
	return b, offDuty
}

// BenchmarkAssumptions asks 1,000 times whether six random wishes for a day off can all be granted.
func BenchmarkAssumptions(b *testing.B) {
	const questions, wishes = 1000, 6
	roster, offDuty := whatIfRoster()
	b.Run("incremental", func(b *testing.B) {
		for b.Loop() {
			random := rand.New(rand.NewPCG(1, 1))
			solver, _ := search.NewIncremental(roster, search.Options{})
			for range questions {
				var assumptions []model.Assumption
				for range wishes {
					assumptions = append(assumptions, offDuty[random.IntN(len(offDuty))])
				}
				if result, err := solver.Solve(b.Context(), assumptions...); result.Status == search.Unknown {
					b.Fatal(err)
				}
			}
		}
	})
	b.Run("fresh", func(b *testing.B) {
		for b.Loop() {
			random := rand.New(rand.NewPCG(1, 1))
			for range questions {
				b.StopTimer()
				roster, offDuty := whatIfRoster()
				for range wishes {
					roster.Require(model.All(offDuty[random.IntN(len(offDuty))]))
				}
				b.StartTimer()
				solver, _ := search.New(roster, search.Options{Free: true})
				if _, err := solver.Solve(b.Context()); solver.Status() == search.Unknown {
					b.Fatal(err)
				}
			}
		}
	})
}
