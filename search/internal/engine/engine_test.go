package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// pigeons puts so many into different holes. Variable i is the hole of pigeon i, counted from 1.
func pigeons(count int, holes int64) *model.Model {
	m := model.New(count)
	for range count {
		v := m.AddVariable(model.Variable{Domain: model.Span(1, holes)})
		for other := model.Var(1); other < v; other++ {
			apart := &model.Linear{Terms: []model.Term{{Coef: 1, Var: v}, {Coef: -1, Var: other}}, Comparison: model.Unequal}
			m.Constraints = append(m.Constraints, model.Constraint{Relation: apart})
		}
	}
	return m
}

// optimizing makes the first pigeon's hole the objective.
func optimizing(m *model.Model, goal model.Goal) *model.Model {
	m.Goal = goal
	m.Objective = model.ObjectiveOf(model.Var(1).Int())
	return m
}

func newBoard(m *model.Model) *engine.Board {
	return engine.NewBoard(structure.Of(m), func(*engine.Incumbent) {})
}

func dive(w *engine.Worker, budget engine.Budget) engine.Outcome {
	return w.Dive(branch.Sequence{}, 0, budget)
}

func wantProof(t *testing.T, board *engine.Board, want bool) {
	t.Helper()
	if exhausted, err := board.Result(); exhausted != want || err != nil {
		t.Errorf("proved: %t with the error %v, want %t", exhausted, err, want)
	}
}

func TestTwoWorkersThatShareClausesProveTheOptimum(t *testing.T) {
	proptest.Seeded(t, func(g *proptest.Gen) {
		g.Puzzle()
		best, feasible := g.Optimize()
		board := armtest.NewBoard(g, proptest.Prepare(g, g.Model))
		board.SharesClauses = true
		workers := []*engine.Worker{engine.NewWorker(board, 1), engine.NewWorker(board, 2)}
		for turn := int64(0); workers[turn%2].Restart(); turn++ {
			w := workers[turn%2]
			if dive(w, w.Conflicts(1+turn)) == engine.Solved {
				w.Accept()
			}
		}
		exhausted, err := board.Result()
		if !exhausted || feasible != (board.Best() != nil) || feasible && board.Objective(board.Cost()) != best {
			g.Fatalf("cost %d, proved: %t, error %v; want objective %d (feasible: %t)", board.Cost(), exhausted, err, best, feasible)
		}
	})
}

func TestTheBoardPassesOnOnlyBetterSolutions(t *testing.T) {
	var holes []int64
	board := engine.NewBoard(structure.Of(optimizing(pigeons(2, 9), model.Maximize)), func(found *engine.Incumbent) {
		holes = append(holes, found.Values[1])
	})
	w := engine.NewWorkerAs(board, engine.Explorer, 1)
	for _, hole := range []int64{4, 3, 4, 7} {
		if w.Complete(model.Assignment{1, hole, 1}) == nil {
			t.Errorf("an explorer cannot reach hole %d", hole)
		}
	}
	if w.Complete(model.Assignment{1, 8, 8}) != nil {
		t.Error("two pigeons share a hole")
	}
	if !slices.Equal(holes, []int64{4, 7}) || board.Cost() != -7 {
		t.Errorf("got the holes %v and the cost %d", holes, board.Cost())
	}
	prover := engine.NewWorker(board, 1)
	if !prover.Restart() || prover.Store.Min(prover.Var(1)) != 8 || board.Bound() != -9 {
		t.Errorf("a prover starts from hole %d, with the bound %d", prover.Store.Min(prover.Var(1)), board.Bound())
	}
}

func TestAPausedDiveGoesOn(t *testing.T) {
	board := newBoard(pigeons(8, 7))
	w := engine.NewWorker(board, 1)
	if outcome := dive(w, w.Conflicts(3)); outcome != engine.Paused || w.Store.Conflicts < 3 {
		t.Fatalf("got the outcome %d after %d conflicts", outcome, w.Store.Conflicts)
	}
	wantProof(t, board, false)
	if outcome := dive(w, engine.Unlimited); outcome != engine.Stopped {
		t.Errorf("got the outcome %d", outcome)
	}
	wantProof(t, board, true)
}

func TestAFailureUnderAssumptionsProvesNothing(t *testing.T) {
	board := newBoard(pigeons(4, 4))
	w := engine.NewWorker(board, 1)
	w.Restart()
	w.Store.OpenLevel()
	for v := model.Var(1); v <= 4; v++ {
		w.Impose(w.Var(v).AtMost(3))
	}
	if found, finished := w.Descend(branch.Sequence{}, 1000, false); found != nil || !finished {
		t.Errorf("found %v, finished: %t", found, finished)
	}
	wantProof(t, board, false)
	if !w.Restart() || dive(w, engine.Unlimited) != engine.Solved {
		t.Error("the assumptions have outlived their level")
	}
}

func TestLimitsStopARunWithoutAProof(t *testing.T) {
	board := newBoard(pigeons(9, 8))
	board.NodeLimit = 20
	w := engine.NewWorker(board, 1)
	dive(w, engine.Unlimited)
	w.Publish()
	if nodes := board.Tally().Nodes; nodes != 20 || !board.Stopped() {
		t.Errorf("it took %d nodes, stopped: %t", nodes, board.Stopped())
	}
	wantProof(t, board, false)

	board = newBoard(pigeons(2, 2))
	board.TickLimit = 10
	for _, want := range []bool{false, true} {
		board.Elapse(5)
		if board.Stopped() != want {
			t.Errorf("after %d ticks, stopped: %t", board.Elapsed(), !want)
		}
	}
}

func TestAnInnerBoardStopsWithTheOuterAndProvesNothingOfIt(t *testing.T) {
	outer := newBoard(pigeons(4, 4))
	inner := outer.Within(structure.Of(pigeons(4, 3)), func(*engine.Incumbent) {})
	w := engine.NewWorker(inner, 1)
	dive(w, engine.Unlimited)
	w.Publish()
	inner.Close()
	wantProof(t, inner, true)
	wantProof(t, outer, false)
	if outer.Stopped() || outer.Tally().Nodes != w.Nodes {
		t.Errorf("the outer board counts %d of %d nodes, stopped: %t", outer.Tally().Nodes, w.Nodes, outer.Stopped())
	}
	inner = outer.Within(outer.Model, func(*engine.Incumbent) {})
	outer.Stop()
	if !inner.Stopped() {
		t.Error("the inner board runs on")
	}
}

func TestWithheldSolutionsWaitForTheModelsSearch(t *testing.T) {
	board := newBoard(optimizing(pigeons(2, 9), model.Minimize))
	board.Withhold(true)
	w := engine.NewWorker(board, 1)
	solution := model.Assignment{1, 5, 1}
	w.Complete(solution)
	if board.Best() != nil || !board.Irrefutable() {
		t.Fatalf("the best is %v, irrefutable: %t", board.Best(), board.Irrefutable())
	}
	w.FollowsModel = true
	w.Complete(solution)
	if board.Cost() != 5 || board.Irrefutable() {
		t.Errorf("the cost is %d, irrefutable: %t", board.Cost(), board.Irrefutable())
	}
}

func TestAPanicBecomesTheErrorOfTheRun(t *testing.T) {
	board := newBoard(pigeons(2, 2))
	func() {
		defer board.Recover()
		panic("out of order")
	}()
	_, err := board.Result()
	if !board.Stopped() || err == nil || !strings.Contains(err.Error(), "out of order") || !strings.Contains(err.Error(), t.Name()) {
		t.Errorf("got the error %v, stopped: %t", err, board.Stopped())
	}
}

func TestAPartThatIsPassedOverSpoilsOnlyAProofThatItMightBeat(t *testing.T) {
	for floor, want := range map[int64]bool{0: false, 1: true, 2: true} {
		board := newBoard(optimizing(pigeons(3, 3), model.Minimize))
		board.PassOver(floor)
		w := engine.NewWorker(board, 0)
		for w.Restart() && dive(w, engine.Unlimited) == engine.Solved {
			w.Accept()
		}
		if proved, _ := board.Result(); proved != want || board.Cost() != 1 || board.Bound() != min(floor, 1) {
			t.Errorf("floor %d: cost %d, bound %d, proved: %t", floor, board.Cost(), board.Bound(), proved)
		}
	}
}

// ahead keeps one variable above another, in a way that the kernel cannot see through.
type ahead struct{ from, to kernel.Int }

func (p *ahead) Attach(w kernel.Watcher) { w.OnMin(p.from) }

func (p *ahead) Propagate(s *kernel.Store) bool {
	return s.Set(p.to.AtLeast(s.Min(p.from)+1), 0)
}

func (p *ahead) Explain(past kernel.Past, _ kernel.Atom, _ int32, why []kernel.Atom) []kernel.Atom {
	return append(why, p.from.AtLeast(past.Min(p.from)))
}

func TestADiveThatCreepsFromConflictToConflictPauses(t *testing.T) {
	const enoughTicks = 1 << 26
	m := model.New(2)
	for range 2 {
		m.AddVariable(model.Variable{Domain: model.Span(0, 1<<45)})
	}
	w := engine.NewWorker(newBoard(m), 1)
	w.Store.Post(&ahead{from: w.Var(1), to: w.Var(2)}, kernel.Slow)
	w.Store.Post(&ahead{from: w.Var(2), to: w.Var(1)}, kernel.Slow)
	if outcome := dive(w, w.Conflicts(2).Until(enoughTicks)); outcome != engine.Paused || w.Store.Ticks >= enoughTicks {
		t.Errorf("got the outcome %d after %d conflicts and %d ticks", outcome, w.Store.Conflicts, w.Store.Ticks)
	}
}
