// Package armtest holds a single arm against brute force. Beside the main search an arm would
// hardly get a turn on a model that small.
package armtest

import (
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc/presolve"
	"github.com/seapearl/seapearl-go/propagators/proptest"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

// Prove requires a complete arm to prove the optimum of random models on its own.
func Prove(t *testing.T, newArm func(*engine.Board, uint64, branch.Settings) engine.Arm) {
	t.Helper()
	const turns, ticks = 1000, 2000
	proptest.Seeded(t, func(g *proptest.Gen) {
		g.Puzzle()
		best, feasible := g.Optimize()
		checker := g.Checker()
		board := engine.NewBoard(presolve.Run(g.Model), func(solution *engine.Incumbent) {
			if err := checker.Check(solution.Values); err != nil {
				g.Fatalf("%v is no solution: %v", solution.Values, err)
			}
		})
		arm := newArm(board, uint64(g.Between(0, 9)), branch.Settings{})
		for turn := 0; turn < turns && !board.Stopped(); turn++ {
			if arm.Turn(ticks); feasible && board.Bound() > board.Objective(best) {
				g.Fatalf("the bound %d is past the optimum %d", board.Objective(board.Bound()), best)
			}
		}
		exhausted, err := board.Result()
		if !exhausted || feasible != (board.Best() != nil) || feasible && board.Objective(board.Cost()) != best {
			g.Fatalf("cost %d, proved: %t, error %v; want objective %d (feasible: %t)", board.Cost(), exhausted, err, best, feasible)
		}
	})
}
