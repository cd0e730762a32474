package search_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/portfolio"
)

var (
	mediumCases = flag.Uint64("medium.cases", 80, "the number of medium models")
	mediumSeed  = flag.Uint64("medium.seed", 0, "the seed of the first")
)

// endless is a number of nodes that no medium model needs.
const endless = 500_000

// truth is what brute force says of a model.
type truth struct {
	model   *flatzinc.Model
	best    flatzinc.Assignment // nil if there is no solution
	outputs map[string]bool     // of a satisfaction model
}

func (w *truth) cost(a flatzinc.Assignment) int64 {
	switch solve := w.model.Solve; solve.Goal {
	case flatzinc.Minimize:
		return a.Of(solve.Objective)
	case flatzinc.Maximize:
		return -a.Of(solve.Objective)
	default:
		return 0
	}
}

func (w *truth) add(a flatzinc.Assignment) {
	if w.best == nil || w.cost(a) < w.cost(w.best) {
		w.best = slices.Clone(a)
	}
	if w.model.Solve.Goal == flatzinc.Satisfy {
		w.outputs[string(w.model.AppendSolution(nil, a))] = true
	}
}

// hurried gives an arm very short turns and an even share, however the portfolio rates it.
type hurried struct {
	*engine.Arm
	ticks, turns int64
	after        func()
}

func (h *hurried) Weight() float64 {
	if h.Arm.Weight() > 0 {
		return 1
	}
	return 0
}

func (h *hurried) Turn(int64) int64 {
	h.Arm.Turn(h.ticks)
	h.turns++
	h.after()
	return aeon
}

// aeon is what a hurried turn claims to take, so that head starts and stalls are soon over.
const aeon = 1 << 27

// witness returns the best solution in the terms of a store.
func (w *truth) witness(t *testing.T, p proptest.Prepared) kernel.Snapshot {
	worker := engine.NewWorkerAs(armtest.NewBoard(t, p), engine.Explorer, 0)
	found := worker.Complete(p.Project(w.best))
	if found == nil || !slices.Equal(p.Restore(found.Values), w.best) {
		t.Fatalf("propagation loses the solution %v", w.best)
	}
	return worker.SnapshotOf(found)
}

// race runs some arms in very short turns, and adds up the turns of each kind.
func (w *truth) race(t *testing.T, armsOf func(*search.Solver, *engine.Worker) []*engine.Arm, options search.Options, ticks int64, turns map[string]int64) {
	solver, err := search.New(w.model, options)
	if err != nil {
		t.Fatal(err)
	}
	prepared := proptest.Prepare(t, w.model)
	var main *engine.Worker
	watched := kernel.Checked && options.Workers == 1 && w.best != nil
	board := engine.NewBoard(prepared.Structure, func(solution *engine.Incumbent) {
		if err := prepared.Check(solution.Values); err != nil {
			t.Errorf("%v is no solution: %v", solution.Values, err)
		} else if watched && solution.Cost == w.cost(w.best) {
			main.Store.SetWitnesses(nil) // from now on it is rightly cut off
		}
	})
	board.SharesClauses, board.NodeLimit = true, endless
	main = engine.NewWorker(board, options.Seed)
	if watched {
		main.Store.SetWitnesses([]kernel.Snapshot{w.witness(t, prepared)})
	}
	var arms []*hurried
	for _, arm := range armsOf(solver, main) {
		arms = append(arms, &hurried{Arm: arm, ticks: ticks, after: func() {
			if w.best != nil && board.Optimizes() && board.Bound() > w.cost(w.best) {
				board.Fail(fmt.Errorf("after %s the bound %d is past the optimum", arm.Name, board.Bound()))
			}
		}})
	}
	portfolio.New(board, arms).Run(options.Workers)
	for _, arm := range arms {
		turns[arm.Name] += arm.turns
	}
	want := int64(engine.NoCost)
	if w.best != nil {
		want = w.cost(w.best)
	}
	if exhausted, err := board.Result(); err != nil || board.Cost() != want || exhausted != (board.Optimizes() || w.best == nil) {
		t.Errorf("%d threads: cost %d, proved: %t, error %v; want %d", options.Workers, board.Cost(), exhausted, err, want)
	}
}

// solve runs a whole solver, which lists the solutions of a satisfaction model.
func (w *truth) solve(t *testing.T, mode string, seed uint64) {
	options := modes[mode]
	options.Enumerate, options.Seed, options.NodeLimit = true, seed, endless
	solver, solutions := run(t, w.model, options)
	if solver.Status() != proved(w.best != nil) {
		t.Fatalf("%s: status %d, error %v; the best solution is %v", mode, solver.Status(), solver.Err(), w.best)
	}
	if w.model.Solve.Goal == flatzinc.Satisfy {
		got := truth{model: w.model, outputs: map[string]bool{}}
		for _, solution := range solutions {
			got.add(solution.Values)
		}
		if len(solutions) != len(w.outputs) || !maps.Equal(got.outputs, w.outputs) {
			t.Errorf("%s: %d solutions, %d distinct, want %d", mode, len(solutions), len(got.outputs), len(w.outputs))
		}
	} else if n := len(solutions); n > 0 && w.cost(solutions[n-1].Values) != w.cost(w.best) {
		t.Errorf("%s: cost %d, want %d", mode, w.cost(solutions[n-1].Values), w.cost(w.best))
	}
}

// In the checked build these models also reach deletion, recycling, cycles and bisection.
func TestMediumModelsMatchBruteForce(t *testing.T) {
	turns := map[string]int64{}
	for seed := *mediumSeed; seed < *mediumSeed+*mediumCases; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m, text := newMedium(seed)
			t.Cleanup(func() {
				if t.Failed() {
					t.Log("\n" + text)
				}
			})
			w := truth{model: read(t, text), outputs: map[string]bool{}}
			m.solutions(w.model, w.add)
			for _, threads := range []int{1, 1, 3} {
				w.race(t, (*search.Solver).FreeArms, search.Options{Workers: threads, Seed: m.Uint64()}, 1<<m.IntN(10), turns)
			}
			w.race(t, (*search.Solver).FreeArms, search.Options{Workers: 1 + m.IntN(2), Learning: trusted(w.model, m.Rand)}, 1<<m.IntN(10), turns)
			w.race(t, (*search.Solver).FixedArms, search.Options{Workers: 1 + m.IntN(2)}, 1<<m.IntN(10), turns)
			w.race(t, (*search.Solver).LargeArms, search.Options{Workers: 1 + m.IntN(2)}, 1<<m.IntN(10), turns)
			w.race(t, (*search.Solver).TreeArms, search.Options{Workers: 1 + m.IntN(2), Learning: shortLived(m.Int64N(1000), 1+m.IntN(8))}, 1<<m.IntN(10), turns)
			others := []string{"fixed", "random", "mcts without a network"}
			if !m.wide {
				others = append(others, "dfs", "lds")
			}
			for _, mode := range []string{"default", "free", pick(m, others)} {
				w.solve(t, mode, seed)
			}
		})
	}
	t.Log(turns)
	for arm, n := range turns {
		if n == 0 && *mediumCases >= 50 {
			t.Errorf("%s never had a turn", arm)
		}
	}
}
