package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

// goals is a few sums over three variables from -2 to 2, all to be minimised in turn, under one inequality.
type goals struct {
	limit  []int64
	levels [][]int64
}

func randomGoals(random *rand.Rand) goals {
	row := func() []int64 { return []int64{random.Int64N(3) - 1, random.Int64N(3) - 1, random.Int64N(5) - 2} }
	g := goals{limit: row()}
	for range 2 + random.IntN(3) {
		g.levels = append(g.levels, row())
	}
	return g
}

func weigh(row, xs []int64) int64 { return row[0]*xs[0] + row[1]*xs[1] + row[2]*xs[2] }

func (g goals) costs(xs []int64) (costs []int64) {
	for _, level := range g.levels {
		costs = append(costs, weigh(level, xs))
	}
	return costs
}

func (g goals) optimum() (best []int64) {
	for code := range int64(125) {
		xs := []int64{code%5 - 2, code/5%5 - 2, code/25 - 2}
		if weigh(g.limit, xs) <= 1 && (best == nil || slices.Compare(g.costs(xs), best) < 0) {
			best = g.costs(xs)
		}
	}
	return best
}

// built maximises the negation of every other level.
func (g goals) built() model.Problem {
	b := model.NewBuilder()
	xs := b.Ints("x", 3, -2, 2)
	b.Require(model.WeightedSum(g.limit, xs).Le(model.Const(1)))
	b.Maximize(model.WeightedSum(g.levels[0], xs).Times(-1))
	for i, level := range g.levels[1:] {
		if cost := model.WeightedSum(level, xs).Offset(7); i%2 == 0 {
			b.ThenMinimize(cost)
		} else {
			b.ThenMaximize(cost.Times(-1))
		}
	}
	return b
}

func (g goals) text() string {
	list := func(row []int64) string { return fmt.Sprintf("%d,%d,%d", row[0], row[1], row[2]) }
	variables := "var -2..2: a :: output_var; var -2..2: b :: output_var; var -2..2: c :: output_var;"
	constraints := fmt.Sprintf("constraint int_lin_le([%s],[a,b,c],1);", list(g.limit))
	var hierarchy []string
	for i, level := range g.levels {
		variables += fmt.Sprintf("var int: g%d;", i)
		constraints += fmt.Sprintf("constraint int_lin_eq([%s,%d],[a,b,c,g%d],0);", list(level), 2*(i%2)-1, i)
		hierarchy = append(hierarchy, fmt.Sprintf("%s(g%d)", [...]string{"min_goal", "int_max_goal"}[i%2], i))
	}
	return variables + constraints + "solve :: goal_hierarchy([" + strings.Join(hierarchy, ",") + "]) satisfy;"
}

func TestAHierarchyEndsAtTheLexicographicOptimum(t *testing.T) {
	for seed := range uint64(200) {
		g := randomGoals(rand.New(rand.NewPCG(seed, 0)))
		for _, problem := range []model.Problem{g.built(), read(t, g.text())} {
			solver, err := search.New(problem, search.Options{Free: seed%2 == 0})
			if err != nil {
				t.Fatal(err)
			}
			var last []int64
			for solution := range solver.Solutions(t.Context()) {
				costs := g.costs(solution.Values)
				if last != nil && slices.Compare(costs, last) >= 0 {
					t.Fatalf("%s: %v follows %v", g.text(), costs, last)
				}
				last = costs
			}
			if !slices.Equal(last, g.optimum()) || solver.Status() != search.Complete {
				t.Fatalf("%s: %v (%v, %v), want %v", g.text(), last, solver.Status(), solver.Err(), g.optimum())
			}
		}
	}
}

func TestHierarchiesOfOtherKinds(t *testing.T) {
	for _, c := range []struct {
		text   string
		status search.Status
		first  int64
	}{
		{"var 0..3: a; var bool: b; constraint int_le_reif(a,1,b); solve :: goal_hierarchy([sat_goal(b),max_goal(a)]) satisfy;", search.Complete, 1},
		{"var 0..3: a; var 0..3: b; constraint int_ne(a,b); solve :: goal_hierarchy([max_goal(a)]) maximize b;", search.Complete, 2},
		{`var 0..3: a; var 0.0..2.5: x; var 0.0..3.0: y; constraint int2float(a,y); constraint float_lin_le([1.0,1.0],[x,y],4.0);
			solve :: goal_hierarchy([float_max_goal(x),max_goal(a)]) satisfy;`, search.Complete, 1},
		{"var 0..3: a; constraint int_lt(a,0); solve :: goal_hierarchy([max_goal(a),min_goal(a)]) satisfy;", search.Unsatisfiable, 0},
		{"var 2..3: a; var int: b; solve :: goal_hierarchy([min_goal(a),max_goal(b)]) satisfy;", search.Unbounded, 2},
	} {
		solver, solutions := run(t, read(t, c.text), search.Options{})
		if solver.Status() != c.status || len(solutions) > 0 && solutions[len(solutions)-1].Values[0] != c.first {
			t.Errorf("%s: %v (%v) after %v", c.text, solver.Status(), solver.Err(), solutions)
		}
	}
}

// splitting has a bound of 1000 at once, and an optimum that takes long to prove.
func splitting() *model.Builder {
	b, random := model.NewBuilder(), rand.New(rand.NewPCG(1, 1))
	xs, cost := b.Ints("", 50, 0, 1), model.Const(1000)
	for range 6 {
		weights := make([]int64, len(xs))
		for i := range weights {
			weights[i] = random.Int64N(100)
		}
		cost = cost.Plus(b.Abs(model.WeightedSum(weights, xs).Offset(-1250)))
	}
	b.Minimize(cost)
	return b
}

func TestAGapStopsTheSearchWithoutAProof(t *testing.T) {
	for _, options := range []search.Options{{RelativeGap: 0.1}, {AbsoluteGap: 110}} {
		var bounds []int64
		options.OnBound = func(b search.Bound) { bounds = append(bounds, b.ObjectiveBound) }
		solver, _ := search.New(splitting(), options)
		best, err := solver.Solve(t.Context())
		if err != nil || solver.Status() != search.Satisfied || best.Objective > 1111 || best.ObjectiveBound != 1000 {
			t.Errorf("%d over %d: %v, %v", best.Objective, best.ObjectiveBound, solver.Status(), err)
		}
		if !slices.Equal(bounds, []int64{1000}) {
			t.Errorf("the bounds %v were reported", bounds)
		}
	}
}

func TestAHierarchyGoesOnAfterAGapButClaimsNoProof(t *testing.T) {
	b := splitting()
	extra := b.Int("extra", 0, 1000)
	b.ThenMaximize(extra)
	solver, _ := search.New(b, search.Options{AbsoluteGap: 110})
	if best, err := solver.Solve(t.Context()); err != nil || solver.Status() != search.Satisfied || best.Value(extra) < 890 {
		t.Errorf("%v: %v, %v", best.Values, solver.Status(), err)
	}
}

func TestRestartsSetWhatTheModelAsksFor(t *testing.T) {
	solver, solutions := run(t, read(t, `var 1..5: status; var 0..9: x; var 0..9: before; var 0..9: kept; var 4..6: drawn; var bool: done;
		constraint fzn_on_restart_status(status); constraint fzn_on_restart_last_val_int(x,before);
		constraint fzn_on_restart_sol_int(x,kept); constraint fzn_on_restart_uniform_int(5,6,drawn);
		constraint int_le_reif(3,x,done); constraint fzn_on_restart_complete(done);
		solve :: int_search([x],input_order,indomain_min) maximize x;`), search.Options{})
	if len(solutions) != 4 || solver.Status() != search.Complete {
		t.Fatalf("%v: %v", solutions, solver.Status())
	}
	for i, solution := range solutions {
		x, values := int64(i), solution.Values
		if i == 0 && values[0] != 1 || i > 0 && !slices.Equal(values[:4], []int64{4, x, x - 1, x - 1}) || values[4] < 5 {
			t.Errorf("solution %d is %v", i, values)
		}
	}
}
