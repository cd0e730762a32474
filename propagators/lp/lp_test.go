package lp

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// trial is a model in a store, with a cost.
type trial struct {
	*post.Binder
	cost   kernel.Int
	random *rand.Rand
}

func times(coef int64, x kernel.Int) linear.Term { return linear.Term{Coef: coef, X: x} }

func load(g *proptest.Gen, cost flatzinc.Expr) *trial {
	p := proptest.Prepare(g, g.Model)
	t := &trial{Binder: post.NewBinder(kernel.NewStore(0), p.Structure), random: rand.New(rand.NewPCG(1, 1))}
	Record(t.Binder)
	propagators.Load(t.Binder)
	t.cost = t.Int(p.View(cost))
	t.Store.Propagate()
	return t
}

// enumerate appends every solution by plain backtracking, which leaves the store as it was.
func (t *trial) enumerate(solutions []kernel.Snapshot) []kernel.Snapshot {
	s := t.Store
	if s.Propagate() == kernel.Conflict {
		return solutions
	}
	v, open := s.FirstUnfixed()
	if !open {
		return append(solutions, s.Snapshot(nil))
	}
	half := v.Int().AtMost(s.Low(v) + (s.Max(v.Int())-s.Low(v))/2)
	for _, a := range []kernel.Atom{half, half.Not()} {
		s.Decide(a)
		solutions = t.enumerate(solutions)
		s.Backtrack(s.Level() - 1)
	}
	return solutions
}

// dive searches at random, with learning, for one solution. Some of its decisions are the LP's.
func (t *trial) dive(r *Relaxation) bool {
	for s := t.Store; ; {
		if s.Propagate() == kernel.Conflict {
			if s.ConflictLevel() == 0 {
				return false
			}
			s.Learn(0)
			continue
		}
		open := slices.DeleteFunc(slices.Clone(s.Primaries()), func(v kernel.Var) bool { return s.Fixed(v.Int()) })
		if len(open) == 0 {
			return true
		}
		if t.random.IntN(4) == 0 {
			r.AppendBox(nil)
		}
		if t.random.IntN(4) == 0 && r.Cut() {
			continue
		}
		if splits, _ := r.Splits(); len(splits) > 0 && t.random.IntN(2) == 0 {
			s.Decide(r.Take(r.Rule.Choose(splits, 1<<20), t.random.IntN(2)))
			continue
		}
		x := (open[t.random.IntN(len(open))] ^ kernel.Var(t.random.IntN(2))).Int()
		s.Decide(x.AtLeast(s.Nth(x, 1+t.random.Int64N(s.Size(x)-1))))
	}
}

func (t *trial) tighten(r *Relaxation) {
	for range 30 {
		if t.Store.Propagate() != kernel.Fixpoint || r.Tighten(1<<20, true) == Settled {
			break
		}
	}
	t.Store.Propagate()
}

func (t *trial) value(solution kernel.Snapshot, x kernel.Int) int64 {
	value, _ := t.Store.ValueIn(solution, x)
	return value
}

// tally counts what the random models have exercised.
type tally struct{ cuts, prunings int64 }

// check gives the model a cost with a limit. No row, cut or (in a checked build) explanation
// may exclude a solution within that limit, and the search must still find them all.
func (n *tally) check(g *proptest.Gen, scale int64) {
	vars := g.Variables(false)
	cost := g.Model.NewVariable(flatzinc.Variable{Name: "cost", Domain: model.IntSet{{Min: -1000 * scale, Max: 1000 * scale}}})
	coefs := g.Model.Array(g.Consts(int64(len(vars)), -9*scale, 9*scale))
	g.Add("int_lin_eq", g.Model.NewArray(append(slices.Clone(coefs), proptest.Number(-1))), g.Model.NewArray(append(vars, cost)), proptest.Number(0))
	g.Model.Solve.Goal, g.Model.Solve.Objective = flatzinc.Minimize, cost
	t := load(g, cost)
	s, want := t.Store, t.enumerate(nil)
	if s.Refuted() {
		return
	}
	known := len(s.Snapshot(nil))
	if g.OneIn(2) {
		t.cost = t.cost.Neg()
	}
	r := New(t.Binder, t.cost)
	if r == nil {
		return
	}
	// Without rounds at the root, more is left for the LP to find in the tree.
	tighten := t.tighten
	if g.OneIn(2) {
		tighten = func(*Relaxation) { s.Propagate() }
	}
	if len(want) > 0 {
		slices.SortFunc(want, func(a, b kernel.Snapshot) int { return int(t.value(a, t.cost) - t.value(b, t.cost)) })
		limit := t.value(want[t.random.IntN(min(len(want), 40))], t.cost)
		tighten(r)
		n.checkRows(g, t, r, want)
		want = slices.DeleteFunc(want, func(w kernel.Snapshot) bool { return t.value(w, t.cost) > limit })
		s.Require(t.cost.AtMost(limit))
	}
	s.SetWitnesses(want)
	for range 5 {
		tighten(r)
		if g.OneIn(3) {
			r.DropCuts()
		}
		r.MarkRoot()
		t.dive(r)
		s.Backtrack(0)
		r.ReturnToRoot()
	}
	n.checkRows(g, t, r, want)
	// Where only the LP ties a table's literals to its cost, one solution may have several of them.
	got := map[string]bool{}
	for _, solution := range t.enumerate(nil) {
		got[fmt.Sprint(solution[:known])] = true
	}
	if len(got) != len(want) {
		g.Fatalf("found %d solutions, want %d", len(got), len(want))
	}
	n.prunings += r.Prunings
}

func (n *tally) checkRows(g *proptest.Gen, t *trial, r *Relaxation, solutions []kernel.Snapshot) {
	for _, w := range r.pool {
		if w.cut {
			n.cuts++
		}
		for _, solution := range solutions {
			// The literals of a table's rows are newer than the solutions. Counting those at the end covers them.
			if slices.ContainsFunc(w.terms, func(e term) bool { return t.Store.Owner(r.columns[e.column].v).Index() >= len(solution) }) {
				break
			}
			var sum int64
			for _, e := range w.terms {
				sum += e.coef * t.value(solution, r.columns[e.column].v.Int())
			}
			if sum < w.lower || sum > w.upper {
				g.Fatalf("%+v over %v cuts off %v", *w, r.columns, solution)
			}
		}
	}
}

func knapsacks(g *proptest.Gen, scale int64) {
	vars := make([]flatzinc.Expr, g.Between(4, 7))
	for i := range vars {
		vars[i] = g.Variable(model.IntSet{{Min: 0, Max: max(1, g.Between(-2, 3))}}, false)
	}
	for range g.Between(2, 4) {
		g.Add("int_lin_le", g.Consts(int64(len(vars)), -4*scale, 12*scale), g.Model.NewArray(vars), g.Const(5*scale, 20*scale))
	}
}

// fixedCharges is a short chain of stocks, whose inflows need a switch and share a capacity.
func fixedCharges(g *proptest.Gen, _ int64) {
	number := proptest.Number
	upTo := func(lo, hi int64) flatzinc.Expr { return g.Variable(model.IntSet{{Min: lo, Max: hi}}, false) }
	list := func(items ...flatzinc.Expr) flatzinc.Expr { return g.Model.NewArray(items) }
	stock := upTo(0, g.Between(0, 1))
	var inflows []flatzinc.Expr
	for range 3 {
		inflow, open, next := upTo(0, g.Between(3, 6)), upTo(0, 1), upTo(g.Between(-1, 0), 4)
		most := g.Between(3, 8)
		if g.OneIn(3) {
			g.Add("int_lin_le", list(number(1), number(most)), list(inflow, open), number(most))
		} else {
			g.Add("int_lin_le", list(number(1), number(-most)), list(inflow, open), number(g.Between(0, 4)/4))
		}
		balance := rapid.SampledFrom([]string{"int_lin_eq", "int_lin_eq", "int_lin_le"}).Draw(g.T, "balance")
		g.Add(balance, list(number(-1), number(-1-g.Between(0, 3)/3), number(1)), list(stock, inflow, next), g.Const(-3, -1))
		inflows = append(inflows, inflow)
		stock = next
	}
	g.Add("int_lin_le", g.Consts(3, 1, 3), list(inflows...), g.Const(8, 20))
}

// quantities has two wide variables with switches, which nearly add up to a demand.
func quantities(g *proptest.Gen, scale int64) {
	number := proptest.Number
	list := func(items ...flatzinc.Expr) flatzinc.Expr { return g.Model.NewArray(items) }
	var amounts, switches []flatzinc.Expr
	for range 2 {
		amount, open := g.Variable(model.Span(0, 2*narrowSpan), false), g.Variable(model.Binary, false)
		g.Add("int_lin_le", list(number(1), g.Const(-3*narrowSpan, -narrowSpan)), list(amount, open), number(0))
		amounts = append(amounts, amount)
		switches = append(switches, open)
	}
	demand := g.Between(narrowSpan, 3*narrowSpan)
	g.Add("int_lin_le", g.Consts(2, -1, -1), list(amounts...), number(-demand))
	g.Add("int_lin_le", g.Consts(2, 1, 1), list(amounts...), number(demand+1))
	g.Add("int_lin_le", g.Consts(4, scale, 7*scale), list(slices.Concat(amounts, switches)...), number(4*demand*scale))
}

func packing(g *proptest.Gen, _ int64) {
	vars := make([]flatzinc.Expr, 8)
	for i := range vars {
		vars[i] = g.Variable(model.IntSet{{Min: 0, Max: 1}}, false)
		for _, other := range vars[:i] {
			if g.OneIn(2) {
				g.Add("int_lin_le", g.Consts(2, 1, 1), g.Model.NewArray([]flatzinc.Expr{other, vars[i]}), proptest.Number(1))
			}
		}
	}
}

// degrees has rows of small coefficients that share few columns, whose sums often have odd sides.
func degrees(g *proptest.Gen, _ int64) {
	vars := make([]flatzinc.Expr, 7)
	for i := range vars {
		vars[i] = g.Variable(model.Span(min(0, g.Between(-1, 5)), max(1, g.Between(-3, 2))), false)
	}
	for i := range g.Between(3, 7) {
		row := g.Model.NewArray([]flatzinc.Expr{vars[i], vars[(i+1)%7], vars[(i+g.Between(2, 6))%7]})
		name, sign := "int_lin_le", 2*g.Between(0, 1)-1
		if g.OneIn(4) {
			name = "int_lin_eq"
		}
		coefs := g.Array(3, func() flatzinc.Expr { return proptest.Number(sign * max(1, g.Between(-1, 3))) })
		g.Add(name, coefs, row, proptest.Number(sign*g.Between(1, 3)))
	}
}

func tours(g *proptest.Gen, _ int64) {
	next := make([]flatzinc.Expr, 5)
	for i := range next {
		next[i] = g.Variable(model.IntSet{{Min: 1, Max: 5}}, false)
		g.Add("array_int_element", next[i], g.Consts(5, 0, 9), g.Variable(model.IntSet{{Min: 0, Max: 9}}, false))
	}
	name := rapid.SampledFrom([]string{"seapearl_circuit", "seapearl_subcircuit"}).Draw(g.T, "name")
	g.Add(name, g.Model.NewArray(next), proptest.Number(1))
}

func graphs(g *proptest.Gen, _ int64) {
	g.AddGraph(rapid.SampledFrom(proptest.GraphGlobals()).Draw(g.T, "name"))
	for _, chosen := range g.Variables(true) {
		g.Add("bool2int", chosen, g.Variable(model.Binary, false))
	}
}

func nonlinear(g *proptest.Gen, _ int64) {
	hasRows := regexp.MustCompile("_(abs|max|min|maximum|minimum|times|element)$").MatchString
	relaxed := slices.DeleteFunc(flatzinc.Builtins(), func(p flatzinc.Predicate) bool { return !hasRows(p.Name) })
	for range g.Between(1, 2) {
		g.AddTyped(rapid.SampledFrom(relaxed).Draw(g.T, "builtin"))
	}
	for range g.Between(0, 4) {
		g.Add(rapid.SampledFrom([]string{"int_le_reif", "int_eq_reif"}).Draw(g.T, "name"), g.Int(-4, 5), g.Const(-3, 4), g.Bool())
	}
	g.AddBuiltins(g.Between(0, 1))
}

func TestNoSolutionIsLost(t *testing.T) {
	families := map[string]func(*proptest.Gen, int64){
		"knapsacks": knapsacks, "packing": packing, "tours": tours, "nonlinear": nonlinear, "fixed charges": fixedCharges,
		"quantities": quantities,
		"schedules":  schedules,
		"tables":     func(g *proptest.Gen, _ int64) { g.Costs() },
		"puzzles":    func(g *proptest.Gen, _ int64) { g.Puzzle() },
		"graphs":     graphs,
		"degrees":    degrees,
	}
	var prunings int64
	for name, generate := range families {
		t.Run(name, func(t *testing.T) {
			var n tally
			proptest.Seeded(t, func(g *proptest.Gen) {
				scale := rapid.SampledFrom([]int64{1, 10, 1 << 20, 1 << 40, 1 << 44}).Draw(g.T, "scale")
				generate(g, scale)
				n.check(g, scale)
			})
			if prunings += n.prunings; n.cuts == 0 {
				t.Error("no model was cut")
			}
		})
	}
	if t.Log(prunings, "prunings"); prunings == 0 {
		t.Error("the LP never pruned below the root")
	}
}

// Five literals that exclude each other in pairs have the LP bound 5/2 without a cut.
func TestCutsCloseAGapAtTheRoot(t *testing.T) {
	b := post.NewBinder(kernel.NewStore(0), structure.Of(model.New(0)))
	Record(b)
	s, chosen := b.Store, b.NewInt(0, 5)
	terms := append(b.Terms(), times(-1, chosen))
	for range 5 {
		l := s.NewBool()
		for _, other := range terms[1:] {
			s.AddClause(l.Not(), kernel.Lit(other.X.Var).Not())
		}
		terms = append(terms, times(1, l.Int()))
	}
	b.Linear.Equal(terms, 0, kernel.True)
	s.Propagate()
	(&trial{Binder: b}).tighten(New(b, chosen.Neg()))
	if s.Max(chosen) != 1 {
		t.Errorf("up to %d literals can be chosen, want 1", s.Max(chosen))
	}
}
