package flips

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// addProgram draws sums of 0/1 variables: plain, under a condition, and reified. It returns the best objective.
func addProgram(g *proptest.Gen) (best int64, feasible bool) {
	xs := make([]flatzinc.Expr, 6)
	for i := range xs {
		xs[i] = g.Variable(model.Span(0, 1), false)
	}
	for range g.Between(1, 3) {
		args := []flatzinc.Expr{g.Consts(4, -3, 3), g.Array(4, func() flatzinc.Expr { return xs[g.Between(0, 5)] }), g.Const(-1, 3)}
		switch kind := g.Between(0, 4); kind {
		case 0:
			g.Add("int_lin_eq", args...)
		case 1:
			g.Add("int_lin_le", args...)
		default:
			g.Add([]string{"int_lin_le_imp", "int_lin_le_reif", "int_lin_eq_imp"}[kind-2], append(args, g.Bool())...)
		}
	}
	g.Add("array_bool_or", g.Array(2, g.Bool), g.Bool())
	return g.Optimize()
}

// assignments yields every one of the 0/1 variables, with its totals.
func assignments(p proptest.Prepared, rows *program) (all []model.Assignment) {
	all = []model.Assignment{make(model.Assignment, len(p.Variables))}
	for v := range model.Var(len(p.Variables)) {
		if isTotal(p.Structure, v) {
			continue
		}
		var longer []model.Assignment
		for _, value := range p.Domain(v).AppendValues(nil) {
			for _, values := range all {
				values[v] = value
				longer = append(longer, slices.Clone(values))
			}
		}
		all = longer
	}
	for _, values := range all {
		for v, total := range rows.totals {
			values[v] = total.at(values)
		}
	}
	return all
}

// forPrograms runs a property on the random models that suit, which must be many.
func forPrograms(t *testing.T, property func(g *proptest.Gen, p proptest.Prepared, rows *program, best int64)) {
	suited := 0
	proptest.Seeded(t, func(g *proptest.Gen) {
		best, feasible := addProgram(g)
		if p := proptest.Prepare(g, g.Model); feasible && Suits(p.Structure) {
			if rows := read(p.Structure); rows != nil {
				suited++
				property(g, p, rows, best)
			}
		}
	})
	if suited < 30 {
		t.Errorf("only %d models suit", suited)
	}
}

func TestTheRowsHoldExactlyInSolutions(t *testing.T) {
	forPrograms(t, func(g *proptest.Gen, p proptest.Prepared, rows *program, _ int64) {
		for _, values := range assignments(p, rows) {
			holds := !slices.ContainsFunc(rows.rows, func(excess sum) bool { return excess.at(values) > 0 })
			if err := p.Check(values); holds != (err == nil) {
				g.Fatalf("the rows hold for %v: %t, but the checker says %v", values, holds, err)
			}
			if got, want := rows.cost.at(values), values.Of(p.Cost()); got != want {
				g.Fatalf("%v costs %d, want %d", values, got, want)
			}
		}
	})
}

func (s *state) penalty() (total float64) {
	for _, r := range s.rows {
		total += r.weight * positive(r.excess)
	}
	return total
}

func TestAScoreIsWhatItsFlipGains(t *testing.T) {
	forPrograms(t, func(g *proptest.Gen, p proptest.Prepared, rows *program, _ int64) {
		s, random := newState(rows, assignments(p, rows)[0]), rand.New(rand.NewPCG(1, 2))
		for i := 0; i < 50 && len(s.rows) > 0; i++ {
			r := &s.rows[random.IntN(len(s.rows))]
			s.weigh(r)
			for _, e := range r.entries[:min(len(r.entries), 1+random.IntN(3))] {
				want := s.penalty() - s.vars[e.index].score
				s.flip(e.index)
				if got := s.penalty(); math.Abs(got-want) > 1e-6 {
					g.Fatalf("the penalty is %g, want %g", got, want)
				}
			}
		}
	})
}

func TestTheArmGoesFromTheWorstSolutionToTheBest(t *testing.T) {
	runs, optimal := 0, 0
	forPrograms(t, func(g *proptest.Gen, p proptest.Prepared, rows *program, best int64) {
		solutions := slices.DeleteFunc(assignments(p, rows), func(values model.Assignment) bool { return p.Check(values) != nil })
		board := armtest.NewBoard(g, p)
		engine.NewWorkerAs(board, engine.Outsider, 1).Offer(slices.MaxFunc(solutions, func(a, b model.Assignment) int {
			return int(rows.cost.at(a) - rows.cost.at(b))
		}))
		New(board, 1).Turn(20_000)
		runs++
		if board.Objective(board.Cost()) == best {
			optimal++
		}
	})
	if optimal < runs*9/10 {
		t.Errorf("reached %d optima of %d", optimal, runs)
	}
}
