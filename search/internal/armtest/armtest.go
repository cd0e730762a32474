// Package armtest holds a single arm against brute force. Beside the main search an arm would
// hardly get a turn on a model that small.
package armtest

import (
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// NewBoard returns one that fails the test on a wrong solution.
func NewBoard(t proptest.Fataler, p proptest.Prepared) *engine.Board {
	return engine.NewBoard(p.Structure, func(solution *engine.Incumbent) {
		if err := p.Check(solution.Values); err != nil {
			t.Fatalf("%v is no solution: %v", p.Restore(solution.Values), err)
		}
	})
}

// Read returns a model from FlatZinc text.
func Read(t *testing.T, text string) proptest.Prepared {
	t.Helper()
	m, err := flatzinc.ReadText(t.Context(), "model.fzn", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return proptest.Prepare(t, m)
}

// Prove requires a complete arm to prove the optimum of random models on its own.
func Prove(t *testing.T, newArm func(*engine.Board, uint64, branch.Settings) *engine.Arm) {
	t.Helper()
	ProveOn(t, (*proptest.Gen).Puzzle, newArm)
}

// ProveOn is Prove for the models of a generator. It passes over those on which the arm does not start.
func ProveOn(t *testing.T, generate func(*proptest.Gen), newArm func(*engine.Board, uint64, branch.Settings) *engine.Arm) {
	t.Helper()
	const turns, ticks = 1000, 2000
	proptest.Seeded(t, func(g *proptest.Gen) {
		generate(g)
		best, feasible := g.Optimize()
		board := NewBoard(g, proptest.Prepare(g, g.Model))
		arm := newArm(board, uint64(g.Between(0, 9)), branch.Settings{})
		if arm.Start == nil {
			return
		}
		for turn := 0; turn < turns && !board.Stopped(); turn++ {
			arm.Turn(ticks)
			if feasible && board.Bound() > board.Objective(best) {
				g.Fatalf("the bound %d is past the optimum %d", board.Objective(board.Bound()), best)
			}
		}
		exhausted, err := board.Result()
		if !exhausted || feasible != (board.Best() != nil) || feasible && board.Objective(board.Cost()) != best {
			g.Fatalf("cost %d, proved: %t, error %v; want objective %d (feasible: %t)", board.Cost(), exhausted, err, best, feasible)
		}
	})
}
