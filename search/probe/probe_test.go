package probe_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/presolve"
	"github.com/seapearl/seapearl-go/propagators/proptest"
	"github.com/seapearl/seapearl-go/search/engine"
	"github.com/seapearl/seapearl-go/search/lns"
	"github.com/seapearl/seapearl-go/search/probe"
)

func admits(w *engine.Worker, solution flatzinc.Assignment) bool {
	defer w.Store.Backtrack(0)
	w.Store.OpenLevel()
	for v, view := range w.Model.Views {
		if x := w.RootOf(v); int(view.Root) == v && (!lns.Impose(w, x.AtLeast(solution[v])) || !lns.Impose(w, x.AtMost(solution[v]))) {
			return false
		}
	}
	return true
}

func size(w *engine.Worker) (values int64) {
	for v := range w.Model.Variables {
		values += w.Store.Size(w.RootOf(v))
	}
	return values
}

func TestFindingsReachOthersAndCutNoSolution(t *testing.T) {
	narrowed := 0
	proptest.Seeded(t, func(g *proptest.Gen) {
		g.Puzzle()
		board := engine.NewBoard(presolve.Run(g.Model), nil)
		board.Trading = true
		other := engine.NewWorker(board, 0)
		if !other.Restart() {
			return
		}
		before := size(other)
		probe.New(board, 1).Turn(5000)
		running := other.Restart()
		for _, solution := range proptest.Solutions(g.Model, g.Checker()) {
			if !running || !admits(other, solution) {
				g.Fatalf("probing loses %v", solution)
			}
		}
		if running && size(other) < before {
			narrowed++
		}
	})
	if narrowed < 5 {
		t.Errorf("probing narrowed %d instances", narrowed)
	}
}
