package presolve_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/search"
)

var (
	yes    = flatzinc.Expr{Kind: flatzinc.Bool, Value: 1}
	number = proptest.Number
)

func oneOf[T string | flatzinc.Expr](g *proptest.Gen, items ...T) T {
	return rapid.SampledFrom(items).Draw(g.T, "item")
}

func variables(g *proptest.Gen, n, lo, hi int64) []flatzinc.Expr {
	vars := make([]flatzinc.Expr, n)
	for i := range vars {
		vars[i] = g.Variable(model.IntSet{{Min: lo, Max: hi}}, lo == 0 && hi == 1)
	}
	return vars
}

func array(g *proptest.Gen, items ...flatzinc.Expr) flatzinc.Expr { return g.Model.NewArray(items) }

// comparisons reifies several comparisons of the same two variables.
func comparisons(g *proptest.Gen) {
	xs := variables(g, 2, -1, 2)
	if g.OneIn(3) {
		g.Add("seapearl_all_different", array(g, xs...))
	}
	for range g.Between(2, 5) {
		first, sign := g.Between(0, 1), 2*g.Between(0, 1)-1
		coefs := array(g, number(sign), number(-sign))
		if g.OneIn(6) {
			coefs = array(g, number(sign), number(sign))
		}
		name := oneOf(g, "int_lin_le", "int_lin_eq", "int_lin_ne") + oneOf(g, "_reif", "_reif", "_imp")
		g.Add(name, coefs, array(g, xs[first], xs[1-first]), g.Const(-1, 1), g.Bool())
	}
}

// switches reifies comparisons of variables that have two values.
func switches(g *proptest.Gen) {
	for range g.Between(1, 3) {
		low := g.Between(-1, 1)
		x := g.Variable(model.Span(low, low+1), false)
		g.Add(oneOf(g, "int_lin_le_reif", "int_lin_eq_reif", "int_lin_ne_reif"), g.Consts(1, -2, 2), array(g, x), g.Const(-1, 1), g.Bool())
	}
	g.AddBuiltins(g.Between(0, 1))
}

// separated keeps two tasks apart, by Booleans that other constraints may use too.
func separated(g *proptest.Gen) {
	xs, orders := variables(g, 2, -1, 2), variables(g, 2, 0, 1)
	for k, order := range orders {
		g.Add(oneOf(g, "int_lin_le_imp", "int_lin_le_reif"), array(g, number(1), number(-1)), array(g, xs[k], xs[1-k]), g.Const(-2, 0), order)
	}
	g.Add("bool_clause", array(g, orders...), array(g))
	g.AddBuiltins(g.Between(0, 1))
}

func unequals(g *proptest.Gen) {
	xs := make([]flatzinc.Expr, 7)
	for i := range xs {
		lo := int64(i) + g.Between(0, 1)
		xs[i] = g.Variable(model.IntSet{{Min: lo, Max: lo + 2}}, false)
	}
	for i, x := range xs {
		for _, y := range xs[:i] {
			if !g.OneIn(20) {
				g.Add("int_ne", x, y)
			}
		}
	}
	g.Add("int_le_reif", xs[0], xs[1], g.Bool())
}

// choices has a cost on Booleans that exclude each other in one of three ways.
func choices(g *proptest.Gen) {
	bools := variables(g, 6, 0, 1)
	ints := variables(g, 1, -1, 2)
	group := bools[:g.Between(3, 6)]
	switch g.Between(0, 2) {
	case 0:
		for _, b := range group {
			g.Add(oneOf(g, "int_eq_reif", "int_ne_reif", "int_le_reif"), ints[0], g.Const(-1, 2), b)
		}
	case 1:
		total := oneOf(g, number(1), number(1), number(int64(len(group)-1)))
		g.Add(oneOf(g, "bool_lin_eq", "bool_lin_le"), g.Consts(int64(len(group)), 1, 1), array(g, group...), total)
	default:
		for i, b := range group {
			for _, other := range group[:i] {
				g.Add("bool_clause", array(g), array(g, b, other))
			}
		}
	}
	cost := g.Variable(model.IntSet{{Min: -2, Max: 5}}, false)
	g.Add("bool_lin_eq", g.Consts(6, g.Between(-2, 1), 4), array(g, bools...), cost)
	g.Model.Constraints[len(g.Model.Constraints)-1].Defines = int32(cost.Value)
	g.Model.Solve = flatzinc.Solve{Goal: flatzinc.Maximize - flatzinc.Goal(g.Between(0, 1)), Objective: cost}
}

func mixture(g *proptest.Gen) { g.AddBuiltins(g.Between(1, 5)) }

var generators = map[string]func(*proptest.Gen){
	"switches":    switches,
	"comparisons": comparisons, "separated": separated, "unequals": unequals, "choices": choices, "sums": sums,
	"alternatives": alternatives, "clashes": clashes, "program": program,
	"mixture": mixture,
}

func TestEverythingIsKept(t *testing.T) {
	for name, generate := range generators {
		t.Run(name, func(t *testing.T) { proptest.Check(t, generate) })
	}
}

// outputs returns what a search prints, sorted. The solver checks each solution in full.
func outputs(g *proptest.Gen, options search.Options) (printed []string, last search.Solution) {
	solver, err := search.New(g.Model, options)
	if err != nil {
		g.Fatal(err)
	}
	for last = range solver.Solutions(g.Context()) {
		printed = append(printed, string(g.Model.AppendSolution(nil, last.Values)))
	}
	if solver.Err() != nil {
		g.Fatal(solver.Err())
	}
	slices.Sort(printed)
	return printed, last
}

func show(g *proptest.Gen, v flatzinc.Expr) {
	g.Model.Outputs = append(g.Model.Outputs, flatzinc.Output{Name: fmt.Sprint("x", v.Value), Value: v})
}

func requireOutputs(g *proptest.Gen, solutions []flatzinc.Assignment) {
	requireOutputsUnder(g, solutions, search.Options{Enumerate: true, Free: g.OneIn(2)})
}

func requireOutputsUnder(g *proptest.Gen, solutions []flatzinc.Assignment, options search.Options) {
	var want []string
	for _, solution := range solutions {
		want = append(want, string(g.Model.AppendSolution(nil, solution)))
	}
	slices.Sort(want)
	if got, _ := outputs(g, options); !slices.Equal(got, slices.Compact(want)) {
		g.Fatalf("printed %q, want %q", got, want)
	}
}

func forEachGenerator(t *testing.T, property func(*proptest.Gen, []flatzinc.Assignment)) {
	for name, generate := range generators {
		t.Run(name, func(t *testing.T) {
			proptest.Seeded(t, func(g *proptest.Gen) {
				generate(g)
				property(g, proptest.Solutions(g.Model, g.Checker()))
			})
		})
	}
}

func TestVisibleSolutionsAreKept(t *testing.T) {
	forEachGenerator(t, func(g *proptest.Gen, solutions []flatzinc.Assignment) {
		g.Model.Solve = flatzinc.Solve{}
		for _, v := range slices.Concat(g.Variables(false), g.Variables(true)) {
			if g.OneIn(4) != !g.Model.Variables[v.Value].Bool {
				show(g, v)
			}
		}
		requireOutputs(g, solutions)
	})
}

func TestAnOptimumIsKept(t *testing.T) {
	forEachGenerator(t, func(g *proptest.Gen, solutions []flatzinc.Assignment) {
		solve := &g.Model.Solve
		if solve.Goal == flatzinc.Satisfy {
			*solve = flatzinc.Solve{Goal: flatzinc.Minimize, Objective: oneOf(g, append(g.Variables(false), number(0))...)}
		}
		var values []int64
		for _, solution := range solutions {
			values = append(values, solution.Of(solve.Objective))
		}
		if slices.Sort(values); solve.Goal == flatzinc.Maximize {
			slices.Reverse(values)
		}
		printed, last := outputs(g, search.Options{Free: true})
		if (len(printed) > 0) != (len(values) > 0) || len(values) > 0 && last.Objective != values[0] {
			g.Fatalf("%d solutions, the last with objective %d; want the first of %v", len(printed), last.Objective, values)
		}
	})
}

func TestTheModelsSearchFindsTheSameFirstSolution(t *testing.T) {
	forEachGenerator(t, func(g *proptest.Gen, solutions []flatzinc.Assignment) {
		m := g.Model
		searched := make([]flatzinc.Expr, g.Between(0, int64(len(m.Variables))))
		for i := range searched {
			searched[i] = flatzinc.Expr{Kind: flatzinc.Var, Value: int64(i)}
		}
		m.Solve = flatzinc.Solve{Annotations: []flatzinc.Expr{
			m.NewCall("int_search", array(g, searched...), m.NewCall("input_order"), m.NewCall("indomain_min")),
		}}
		_, first := outputs(g, search.Options{})
		if n := len(searched); len(solutions) > 0 && !slices.Equal(first.Values[:n], solutions[0][:n]) {
			g.Fatalf("found %v first, want %v in the first %d", first.Values, solutions[0], n)
		}
	})
}

// machine keeps four tasks apart pair by pair, and returns the starts that this allows.
func machine(g *proptest.Gen) []flatzinc.Assignment {
	starts, lengths := variables(g, 4, 0, 4), g.Model.Array(g.Consts(4, 1, 2))
	solutions := proptest.Solutions(g.Model, g.Checker())
	for i, x := range starts {
		show(g, x)
		for j, y := range starts[:i] {
			orders, gaps := variables(g, 2, 0, 1), [2]int64{lengths[i].Value, lengths[j].Value}
			if g.OneIn(20) {
				gaps[0] = g.Between(-1, 3)
			}
			name, coefs := oneOf(g, "int_lin_le_imp", "int_lin_le_reif"), array(g, number(1), number(-1))
			g.Add(name, coefs, array(g, x, y), number(-gaps[0]), orders[0])
			g.Add(name, coefs, array(g, y, x), number(-gaps[1]), orders[1])
			g.Add("array_bool_or", array(g, orders...), yes)
			if g.OneIn(30) {
				g.Add("bool_not", orders[1], variables(g, 1, 0, 1)[0])
			}
			forced := g.OneIn(20)
			if forced {
				g.Add("array_bool_or", array(g, orders[0]), yes)
			}
			solutions = slices.DeleteFunc(solutions, func(a flatzinc.Assignment) bool {
				return a.Of(x)+gaps[0] > a.Of(y) && (forced || a.Of(y)+gaps[1] > a.Of(x))
			})
		}
	}
	return solutions
}

func TestResourcesKeepTheirSchedules(t *testing.T) {
	proptest.Seeded(t, func(g *proptest.Gen) { requireOutputs(g, machine(g)) })
}

// sums has an equation of three, and other sums that share two of its terms.
func sums(g *proptest.Gen) {
	xs := variables(g, 4, -1, 2)
	sign := func() flatzinc.Expr { return number(2*g.Between(0, 1) - 1) }
	g.Add("int_lin_eq", g.Array(3, sign), array(g, xs[:3]...), g.Const(-1, 1))
	for range g.Between(1, 2) {
		name := oneOf(g, "int_lin_le", "int_lin_eq", "int_lin_ne")
		args := []flatzinc.Expr{g.Array(3, sign), array(g, xs[1:]...), g.Const(-1, 1)}
		if g.OneIn(2) {
			name += oneOf(g, "_reif", "_imp")
			args = append(args, g.Bool())
		}
		g.Add(name, args...)
	}
}

func count[R model.Relation](m *model.Model, counts func(R) bool) (n int) {
	for _, c := range m.Constraints {
		if r, is := c.Relation.(R); is && counts(r) {
			n++
		}
	}
	return n
}

func gains[R model.Relation](p proptest.Prepared) bool {
	every := func(R) bool { return true }
	return count(p.Model, every) > count(p.Compiled.Model, every)
}

func TestMayDropFixesWhatNothingHoldsBack(t *testing.T) {
	b := model.NewBuilder()
	x, y := b.Int("x", 0, 9), b.Int("y", 0, 9)
	b.Require(model.Sum(x, y).Le(model.Const(12)))
	b.Maximize(x)
	compiled, err := b.Compile()
	if err != nil {
		t.Fatal(err)
	}
	for options, yIsFixed := range map[presolve.Options]bool{{}: false, {MayDrop: true}: true, {MayDrop: true, KeepOutputs: true}: false} {
		r, err := presolve.Run(t.Context(), compiled.Model, options)
		if got := r.View(model.Var(2).Int()) == model.Constant(0); got != yIsFixed || err != nil {
			t.Errorf("%+v: y is fixed: %t, error %v", options, got, err)
		}
	}
}

func TestCancellingEndsIt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := presolve.Run(ctx, model.New(0), presolve.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEachStepFires(t *testing.T) {
	shrinks := func(p proptest.Prepared) bool { return len(p.Constraints) < len(p.Compiled.Constraints) }
	ternary := func(l *model.Linear) bool { return len(l.Terms) == 3 }
	for name, step := range map[string]struct {
		generate func(*proptest.Gen)
		fired    func(proptest.Prepared) bool
	}{
		"duplicates":      {comparisons, shrinks},
		"opposite orders": {separated, shrinks},
		"switches":        {switches, shrinks},
		"all different":   {unequals, gains[*model.AllDifferent]},
		"disjunctive":     {func(g *proptest.Gen) { machine(g) }, gains[*model.Disjunctive]},
		"groups":          {choices, func(p proptest.Prepared) bool { return len(p.Groups()) > 0 }},
		"named sums":      {sums, func(p proptest.Prepared) bool { return count(p.Model, ternary) < count(p.Compiled.Model, ternary) }},
	} {
		t.Run(name, func(t *testing.T) {
			fired := 0
			proptest.Seeded(t, func(g *proptest.Gen) {
				step.generate(g)
				before := g.String()
				if step.fired(proptest.Prepare(g, g.Model)) {
					fired++
				}
				if g.String() != before {
					g.Fatal("presolve changed the model")
				}
			})
			if fired < 5 {
				t.Errorf("fired on %d instances", fired)
			}
		})
	}
}
