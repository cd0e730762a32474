package branch_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

func over(domains ...model.IntSet) (m *model.Model, xs []model.Int) {
	m = model.New(len(domains))
	for _, domain := range domains {
		xs = append(xs, m.AddVariable(model.Variable{Domain: domain}).Int())
	}
	return m, xs
}

func start(t *testing.T, m *model.Model, settings branch.Settings) (*engine.Worker, *branch.Plan) {
	t.Helper()
	board := engine.NewBoard(structure.Of(m), func(*engine.Incumbent) {})
	board.Enumerate = true
	w := engine.NewWorker(board, 1)
	plan := branch.NewPlan(w, settings)
	if !w.Restart() {
		t.Fatal("the root fails")
	}
	return w, plan
}

// leftAfter takes one decision, and returns the values that x has then.
func leftAfter(t *testing.T, w *engine.Worker, b engine.Brancher, x kernel.Int) []int64 {
	t.Helper()
	decision, open := b.Next()
	if !open {
		t.Fatal("there is no decision")
	}
	w.Decide(decision)
	defer w.Store.Backtrack(0)
	w.Propagate()
	return w.Store.Values(nil, x)
}

func dive(t *testing.T, w *engine.Worker, b engine.Brancher) []int64 {
	t.Helper()
	if !w.Restart() || w.Dive(b, 0, engine.Unlimited) != engine.Solved {
		t.Fatal("there is no solution")
	}
	return w.Accept().Values[1:]
}

func TestValueChoices(t *testing.T) {
	for choice, want := range map[model.ValueChoice][]int64{
		model.MinValue:       {1},
		model.MaxValue:       {12},
		model.MedianValue:    {4},
		model.MiddleValue:    {7},
		model.LowerHalf:      {1, 2, 4},
		model.UpperHalf:      {7, 12},
		model.FirstInterval:  {1, 2},
		model.NotMinValue:    {2, 4, 7, 12},
		model.NotMaxValue:    {1, 2, 4, 7},
		model.NotMedianValue: {1, 2, 7, 12},
	} {
		m, xs := over(model.SetOf(1, 2, 4, 7, 12))
		m.Search.Steps = []model.Step{{Vars: xs, Value: choice}}
		w, plan := start(t, m, branch.Settings{})
		if got := leftAfter(t, w, plan.Search, w.Int(xs[0])); !slices.Equal(got, want) {
			t.Errorf("choice %d leaves %v, want %v", choice, got, want)
		}
	}
}

func TestRandomChoicesReachEveryOutcome(t *testing.T) {
	for choice, want := range map[model.ValueChoice]string{
		model.RandomValue:    "map[[1]:true [2]:true [9]:true]",
		model.RandomHalf:     "map[[1 2]:true [9]:true]",
		model.NotRandomValue: "map[[1 2]:true [1 9]:true [2 9]:true]",
	} {
		m, xs := over(model.SetOf(1, 2, 9))
		m.Search.Steps = []model.Step{{Vars: xs, Value: choice}}
		w, plan := start(t, m, branch.Settings{})
		seen := map[string]bool{}
		for range 50 {
			seen[fmt.Sprint(leftAfter(t, w, plan.Search, w.Int(xs[0])))] = true
		}
		if got := fmt.Sprint(seen); got != want {
			t.Errorf("choice %d leaves %s, want %s", choice, got, want)
		}
	}
}

func TestVariableChoices(t *testing.T) {
	for choice, want := range map[model.VariableChoice]int{
		model.InputOrder:      0,
		model.FirstFail:       1,
		model.AntiFirstFail:   2,
		model.Smallest:        3,
		model.Largest:         4,
		model.MaxRegret:       5,
		model.Occurrence:      6,
		model.MostConstrained: 7,
		model.DomWDeg:         6,
	} {
		m, xs := over(model.Span(10, 14), model.Span(10, 12), model.Span(10, 30), model.Span(2, 6),
			model.Span(50, 54), model.SetOf(10, 20, 21, 22), model.Span(10, 13), model.Span(11, 13))
		for _, other := range []int{0, 2, 7} {
			m.Constraints = append(m.Constraints, model.Constraint{Relation: &model.AllDifferent{Items: []model.Int{xs[6], xs[other]}}})
		}
		m.Search.Steps = []model.Step{{Vars: xs, Variable: choice}}
		w, plan := start(t, m, branch.Settings{})
		x, _ := plan.Groups[0].Select()
		if got := slices.Index(w.Ints(xs), x); got != want {
			t.Errorf("choice %d selects variable %d, want %d", choice, got, want)
		}
	}
}

func TestStepsAreTakenInOrderAndAgainAfterARestart(t *testing.T) {
	m, xs := over(model.Span(1, 3), model.Span(1, 3), model.Span(1, 3))
	m.Constraints = []model.Constraint{{Relation: &model.AllDifferent{Items: xs}}}
	m.Search.Steps = []model.Step{{Vars: xs[1:2], Value: model.MaxValue}, {Vars: xs, Value: model.MaxValue}}
	w, plan := start(t, m, branch.Settings{})
	for range 2 {
		if got, want := dive(t, w, plan.Search), []int64{2, 3, 1}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	w, plan = start(t, m, branch.Settings{Override: branch.Least})
	if got, want := dive(t, w, plan.Search), []int64{2, 1, 3}; !slices.Equal(got, want) {
		t.Errorf("with the values overridden: got %v, want %v", got, want)
	}
}

func TestHintsLastUntilTheFirstSolution(t *testing.T) {
	m, xs := over(model.Span(1, 5), model.Span(1, 5))
	m.Search.Steps = []model.Step{{Vars: xs, IsHint: true, Hints: []int64{9, 4}}, {Vars: xs}}
	w, plan := start(t, m, branch.Settings{})
	for _, want := range [][]int64{{1, 4}, {1, 1}} {
		if got := dive(t, w, plan.Search); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestGuidedSearchFollowsTheModelAndThenTheGuide(t *testing.T) {
	m, xs := over(model.Span(1, 5), model.Span(1, 5))
	m.Search.Steps = []model.Step{{Vars: xs, Value: model.MaxValue}}
	w, plan := start(t, m, branch.Settings{})
	dive(t, w, plan.NewGroup(w.Ints(xs), model.InputOrder, branch.Least))
	guide := w.Store.Snapshot(nil)
	if got := dive(t, w, plan.Guided()); !slices.Equal(got, []int64{5, 5}) {
		t.Errorf("without a guide: got %v", got)
	}
	w.Guide = guide
	if got := dive(t, w, plan.Guided()); !slices.Equal(got, []int64{1, 1}) {
		t.Errorf("with a guide: got %v", got)
	}
}

func TestRestartSchedules(t *testing.T) {
	for restarts, want := range map[model.Restarts][]int64{
		{}: nil,
		{Sequence: model.ConstantRestarts, Scale: 5}:                  {5, 5, 5},
		{Sequence: model.ConstantRestarts, Scale: -5}:                 {1, 1},
		{Sequence: model.LinearRestarts, Scale: 5}:                    {5, 10, 15},
		{Sequence: model.GeometricRestarts, Scale: 4, Base: 1.5}:      {4, 6, 9, 13},
		{Sequence: model.GeometricRestarts, Scale: 1e10, Base: 1e200}: {1e10, 1e18, 1e18},
		{Sequence: model.LubyRestarts, Scale: 2}:                      {2, 2, 4, 2, 2, 4, 8, 2},
	} {
		m, _ := over()
		m.Search.Restarts = restarts
		_, plan := start(t, m, branch.Settings{})
		if (plan.Restarts == nil) != (want == nil) {
			t.Fatalf("%+v has a schedule: %t", restarts, plan.Restarts != nil)
		}
		for i, conflicts := range want {
			if got := plan.Restarts(int64(i)); got != conflicts {
				t.Errorf("%+v allows %d conflicts in run %d, want %d", restarts, got, i, conflicts)
			}
		}
	}
}
