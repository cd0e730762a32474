package structure_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// sketch is a model written as presolve would leave it, so that its variables keep their numbers.
type sketch struct{ *model.Model }

func newSketch() sketch { return sketch{model.New(0)} }

func (m sketch) variable(lo, hi int64) model.Var {
	return m.AddVariable(model.Variable{Domain: model.Span(lo, hi)})
}

func (m sketch) variables(n int, lo, hi int64) (vars []model.Var) {
	for range n {
		vars = append(vars, m.variable(lo, hi))
	}
	return vars
}

func (m sketch) add(r model.Relation) { m.define(model.One, r) }

func (m sketch) define(v model.Var, r model.Relation) {
	m.Constraints = append(m.Constraints, model.Constraint{Relation: r, Defines: v})
}

// total defines a variable over lo..hi as a weighted sum plus a constant.
func (m sketch) total(lo, hi int64, coefs []int64, vars []model.Var, constant int64) model.Var {
	total := m.variable(lo, hi)
	m.define(total, sum(append(coefs, -1), append(slices.Clip(vars), total), model.Equal, -constant))
	return total
}

func (m sketch) optimize(goal model.Goal, v model.Var) {
	m.Goal = goal
	m.Objective = model.ObjectiveOf(v.Int())
}

func sum(coefs []int64, vars []model.Var, comparison model.Comparison, constant int64) *model.Linear {
	l := &model.Linear{Comparison: comparison, Constant: constant}
	for i, v := range vars {
		l.Terms = append(l.Terms, model.Term{Coef: coefs[i], Var: v})
	}
	return l
}

func ints(vars ...model.Var) (xs []model.Int) {
	for _, v := range vars {
		xs = append(xs, v.Int())
	}
	return xs
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func coefficients(terms []model.Term) map[model.Var]int64 {
	coefs := map[model.Var]int64{}
	for _, t := range terms {
		coefs[t.Var] += t.Coef
	}
	return coefs
}

func TestTheCostUnfoldsThroughItsSums(t *testing.T) {
	for goal, sign := range map[model.Goal]int64{model.Minimize: 1, model.Maximize: -1} {
		m := newSketch()
		x := m.variables(3, 0, 9)
		part := m.total(-99, 99, []int64{1, -2}, x[:2], 1)
		m.optimize(goal, m.total(-999, 999, []int64{3, 5}, []model.Var{part, x[2]}, 4))
		cost := structure.Of(m.Model).CostSum()
		wantEqual(t, "terms", coefficients(cost.Terms), map[model.Var]int64{x[0]: 3 * sign, x[1]: -6 * sign, x[2]: 5 * sign})
		wantEqual(t, "constant", cost.Constant, 7*sign)
		wantEqual(t, "sums", cost.Sums, map[int32]bool{0: true, 1: true})
	}
}

func TestAPartWithABetterBoundStaysWhole(t *testing.T) {
	m := newSketch()
	x := m.variables(3, 0, 9)
	distance := m.total(0, 9, []int64{1, -1}, x[:2], 0)
	m.optimize(model.Minimize, m.total(0, 99, []int64{2, 1}, []model.Var{distance, x[2]}, 0))
	wantEqual(t, "terms", coefficients(structure.Of(m.Model).CostSum().Terms), map[model.Var]int64{distance: 2, x[2]: 1})
}

func TestAnInequalityUnfoldsOnlyIfItBoundsTheCostFromBelow(t *testing.T) {
	m := newSketch()
	x := m.variables(3, 0, 9)
	m.add(sum([]int64{1, 1, -1}, x, model.AtMost, 0))
	m.optimize(model.Minimize, x[2])
	wantEqual(t, "minimised", coefficients(structure.Of(m.Model).CostSum().Terms), map[model.Var]int64{x[0]: 1, x[1]: 1})
	m.optimize(model.Maximize, x[2])
	wantEqual(t, "maximised", coefficients(structure.Of(m.Model).CostSum().Terms), map[model.Var]int64{x[2]: -1})
}

func TestGroupsAreExclusiveTermsOfTheCost(t *testing.T) {
	count := func(comparison model.Comparison, constant int64) func(sketch, []model.Var) {
		return func(m sketch, x []model.Var) { m.add(sum([]int64{1, 1, 1}, x, comparison, constant)) }
	}
	pairs := func(m sketch, x []model.Var) {
		for i := range x {
			m.add(&model.Clause{Lits: []model.Lit{x[i].Lit().Not(), x[(i+1)%len(x)].Lit().Not()}})
		}
	}
	for name, c := range map[string]struct {
		constrain      func(sketch, []model.Var)
		goal           model.Goal
		grouped, exact bool
	}{
		"at most one gain": {count(model.AtMost, 1), model.Maximize, true, false},
		"at most one loss": {count(model.AtMost, 1), model.Minimize, false, false},
		"exactly one loss": {count(model.Equal, 1), model.Minimize, true, true},
		"at most two":      {count(model.AtMost, 2), model.Maximize, false, false},
		"a clique":         {pairs, model.Maximize, true, false},
	} {
		m := newSketch()
		x := m.variables(3, 0, 1)
		c.constrain(m, x)
		m.optimize(c.goal, m.total(0, 9, []int64{2, 3, 4}, x, 0))
		var want []structure.Group
		if c.grouped {
			want = []structure.Group{{Lits: []model.Lit{x[0].Lit(), x[1].Lit(), x[2].Lit()}, Exact: c.exact}}
		}
		var got []structure.Group
		for _, g := range structure.Of(m.Model).Groups() {
			got = append(got, structure.Group{Lits: slices.Sorted(slices.Values(g.Lits)), Exact: g.Exact})
		}
		wantEqual(t, name, got, want)
	}
}

func TestIncidenceSeesThroughABooleanAndLeavesOutTheCost(t *testing.T) {
	m := newSketch()
	x := m.variables(4, 0, 9)
	small, other := m.variable(0, 1), m.variable(0, 1)
	m.Constraints = []model.Constraint{{Relation: sum([]int64{1}, x[:1], model.AtMost, 3), Enforcer: small.Lit(), Reified: true}}
	m.add(&model.Clause{Lits: []model.Lit{small.Lit(), other.Lit()}})
	m.add(&model.AllDifferent{Items: ints(x...)})
	m.optimize(model.Minimize, x[3])
	g := structure.Of(m.Model).Incidence()
	wantEqual(t, "members", g.Members, [][]model.Var{{x[0], other}, x[:3]})
	wantEqual(t, "uses", g.Uses[x[0]], []int32{0, 1})
	wantEqual(t, "neighbours in pairs", slices.Collect(g.Neighbours(x[0], 2)), []model.Var{x[0], other})
}

func TestPoolsComeFromTheSearchOrElseTheOutputs(t *testing.T) {
	m := newSketch()
	x := m.variables(10, 0, 9)
	m.Variables[x[8]].Introduced = true
	m.optimize(model.Minimize, x[9])
	pools := func() [][]model.Var { return structure.Of(m.Model).Pools() }
	wantEqual(t, "the modeller's own", pools(), [][]model.Var{x[:8]})
	m.Outputs = []model.Output{{Items: ints(x[:5]...), IsArray: true}}
	m.Search.Steps = []model.Step{{Vars: ints(x...), IsHint: true}}
	wantEqual(t, "outputs", pools(), [][]model.Var{x[:5]})
	m.Search.Steps = []model.Step{{Vars: ints(x[:4]...)}, {Vars: ints(x[4:]...)}}
	wantEqual(t, "search", pools(), [][]model.Var{x[:9], x[:4], x[4:9]})
}

func TestResourcesClassesAndDefinitions(t *testing.T) {
	m := newSketch()
	starts, bins := ints(m.variables(2, 0, 9)...), ints(m.variables(4, 1, 3)...)
	lengths := []model.Int{model.Constant(2), model.Constant(3)}
	m.add(&model.Cumulative{Starts: starts, Lengths: lengths, Demands: lengths, Capacity: model.Constant(4)})
	m.add(&model.Disjunctive{Starts: starts, Lengths: lengths, Present: []model.Lit{model.True, model.True}})
	m.add(&model.ValueSequence{Items: bins[:3]}) // as many classes as items
	used := m.variable(1, 3)
	m.define(used, &model.ValueCount{Result: used.Int(), Items: bins})
	s := structure.Of(m.Model)
	tasks := func(first, second model.Int) []structure.Task {
		return []structure.Task{{Start: starts[0], Length: lengths[0], Demand: first}, {Start: starts[1], Length: lengths[1], Demand: second}}
	}
	wantEqual(t, "resources", s.Resources(), [][]structure.Task{tasks(lengths[0], lengths[1]), tasks(model.Constant(1), model.Constant(1))})
	wantEqual(t, "classes", s.Classes(), [][]model.Int{bins})
	wantEqual(t, "definitions", s.Definitions(), append(slices.Repeat([]int32{structure.None}, int(used)), 3))
}

// lookUpDistances puts the nodes on a line.
func (m sketch) lookUpDistances(next []model.Int, places []int64) {
	for from, x := range next {
		var row []int64
		for _, place := range places {
			row = append(row, max(place-places[from], places[from]-place))
		}
		m.add(&model.Lookup{Index: x, Values: row, Result: m.variable(0, 99).Int(), First: 1})
	}
}

func TestATourHasItsArcsShortestFirst(t *testing.T) {
	m := newSketch()
	next := ints(m.variables(4, 1, 4)...)
	m.add(&model.Circuit{Next: next, First: 1})
	m.lookUpDistances(next, []int64{0, 7, 2, 3})
	tours := structure.Of(m.Model).Tours()
	if len(tours) != 1 {
		t.Fatalf("found %d tours", len(tours))
	}
	wantEqual(t, "arcs", tours[0].Arcs[0], []structure.Arc{{To: 2, Length: 2}, {To: 3, Length: 3}, {To: 1, Length: 7}})
	wantEqual(t, "nearest", tours[0].Nearest()[1], []int{3, 2, 0})
}

func TestDistinctValuesAreATourOnlyWithDistances(t *testing.T) {
	m := newSketch()
	next := ints(m.variables(4, 1, 4)...)
	m.add(&model.AllDifferent{Items: next})
	wantEqual(t, "tours without distances", len(structure.Of(m.Model).Tours()), 0)
	m.lookUpDistances(next, []int64{0, 7, 2, 3})
	wantEqual(t, "tours with distances", len(structure.Of(m.Model).Tours()), 1)
}

func TestRoutesStartAtTheDepots(t *testing.T) {
	m := newSketch()
	free := ints(m.variables(5, 0, 6)...)
	// The routes start at 0 and 1, and end at 5 and 6, which lead to the other's start.
	m.add(&model.Circuit{Next: append(free, model.Constant(1), model.Constant(0))})
	tour := structure.Of(m.Model).Tours()[0]
	wantEqual(t, "depots", tour.Depots, []bool{true, true, false, false, false, true, true})
	wantEqual(t, "routes", tour.Routes(model.Assignment{1, 4, 3, 5, 6, 2}), [][]int{{0, 4, 2}, {1, 3}, {5}, {6}})
}
