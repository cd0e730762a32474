package presolve_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// alternatives lets a task run on either of two resources, beside one other task on each.
func alternatives(g *proptest.Gen) {
	start, present := variables(g, 1, -1, 1)[0], variables(g, 2, 0, 1)
	for k, own := range variables(g, 2, 0, 2) {
		enforcer := present[k]
		if g.OneIn(2) {
			enforcer = variables(g, 1, 0, 1)[0]
			g.Add("bool_clause", array(g, enforcer), array(g, present[g.Between(0, int64(k))]))
		}
		name := oneOf(g, "int_lin_eq_imp", "int_lin_eq_imp", "int_lin_eq_reif", "int_lin_ne_imp", "int_lin_le_imp")
		g.Add(name, array(g, number(1), number(-1)), array(g, own, start), g.Const(0, 1), enforcer)
		starts, lengths := array(g, own, g.Const(0, 2)), g.Consts(2, 1, 2)
		if g.OneIn(2) {
			g.Add("seapearl_disjunctive", starts, lengths, array(g, present[k], yes), yes)
			continue
		}
		demand := g.Variable(model.Binary, false)
		g.Add("bool2int", present[k], demand)
		g.Add("seapearl_cumulative", starts, lengths, array(g, demand, number(1)), number(1))
	}
}

// clashes has tasks of which most pairs overload one of three resources.
func clashes(g *proptest.Gen) {
	random := rand.New(rand.NewPCG(uint64(g.Between(0, 1<<30)), 0))
	starts, lengths := array(g, variables(g, 4, 0, 4)...), g.Consts(4, 1, 2)
	for range 3 {
		g.Add("seapearl_cumulative", starts, lengths, g.Array(4, func() flatzinc.Expr { return number(1 + random.Int64N(4)) }), number(5))
	}
}

// setups keeps four tasks apart pair by pair, with gaps, perhaps with lengths or machines that are
// variables. It returns the values of those that this allows.
func setups(g *proptest.Gen) []flatzinc.Assignment {
	random := rand.New(rand.NewPCG(uint64(g.Between(0, 1<<30)), 0))
	starts, lengths, machines := variables(g, 4, 0, 4), make([]flatzinc.Expr, 4), []flatzinc.Expr(nil)
	for i := range lengths {
		lengths[i] = number(1)
	}
	if g.OneIn(2) {
		lengths[random.IntN(len(lengths))] = g.Variable(model.Span(g.Between(-1, 0), 1), false)
	} else if g.OneIn(2) {
		machines = variables(g, 4, 1, 2)
	}
	solutions := proptest.Solutions(g.Model, g.Checker())
	for i := range starts {
		for j := range i {
			clause, tasks := variables(g, 2, 0, 1), [2]int{i, j}
			gaps := [2]int64{random.Int64N(5) / 3, random.Int64N(5) / 3}
			for k, own := range tasks {
				terms := array(g, starts[own], lengths[own], starts[tasks[1-k]])
				g.Add(oneOf(g, "int_lin_le_imp", "int_lin_le_reif"), array(g, number(1), number(1), number(-1)), terms, number(-gaps[k]), clause[k])
			}
			var same []flatzinc.Expr
			if machines != nil {
				same = variables(g, 1, 0, 1)
				g.Add("int_eq_reif", machines[i], machines[j], same[0])
			}
			g.Add("bool_clause", array(g, clause...), array(g, same...))
			solutions = slices.DeleteFunc(solutions, func(a flatzinc.Assignment) bool {
				meet := machines == nil || a.Of(machines[i]) == a.Of(machines[j])
				return meet && a.Of(starts[i])+a.Of(lengths[i])+gaps[0] > a.Of(starts[j]) && a.Of(starts[j])+a.Of(lengths[j])+gaps[1] > a.Of(starts[i])
			})
		}
	}
	return solutions
}

func countCumulatives(g *proptest.Gen) (count int) {
	for _, c := range proptest.Prepare(g, g.Model).Constraints {
		if _, is := c.Relation.(*model.Cumulative); is {
			count++
		}
	}
	return count
}

func TestSetupsBecomeResources(t *testing.T) {
	found := 0
	proptest.Seeded(t, func(g *proptest.Gen) {
		solutions := setups(g)
		p := proptest.Prepare(g, g.Model)
		for _, c := range p.Constraints {
			if r, is := c.Relation.(*model.Cumulative); is {
				found++
				requireRoom(g, p, r, solutions)
			}
		}
	})
	if t.Log(found, "resources"); found == 0 {
		t.Error("no resource was found")
	}
}

// requireRoom holds a resource against solutions that lack their Booleans.
func requireRoom(g *proptest.Gen, p proptest.Prepared, r *model.Cumulative, solutions []flatzinc.Assignment) {
	meter, whole := &post.Meter{}, make(flatzinc.Assignment, len(g.Model.Variables))
	var rules propagators.Rules
	for _, solution := range solutions {
		copy(whole, solution)
		if meter.Assignment = p.Project(whole); rules.Of(r).Violation(meter, r) > 0 {
			g.Fatalf("%+v cuts off %v", r, solution)
		}
	}
}

func TestClashesBecomeAResource(t *testing.T) {
	found := 0
	proptest.Seeded(t, func(g *proptest.Gen) {
		clashes(g)
		found += countCumulatives(g) - 3
	})
	if t.Log(found, "resources"); found == 0 {
		t.Error("no resource was found")
	}
}

func TestAlternativesShareTheirStart(t *testing.T) {
	m, err := flatzinc.ReadText(t.Context(), "either.fzn", strings.NewReader(`
		var 0..9: s; var 0..9: a; var 0..9: b; var bool: p; var bool: q;
		constraint int_eq_imp(a, s, p); constraint int_eq_imp(b, s, q);
		constraint seapearl_disjunctive([a, 1], [2, 2], [p, true], true);
		constraint seapearl_disjunctive([b, 3], [2, 2], [q, true], true); solve satisfy;`))
	if err != nil {
		t.Fatal(err)
	}
	p := proptest.Prepare(t, m)
	for _, tasks := range p.Resources() {
		if want := p.View(flatzinc.Expr{Kind: flatzinc.Var}); tasks[0].Start != want {
			t.Errorf("an alternative starts at %v, want %v", tasks[0].Start, want)
		}
	}
}
