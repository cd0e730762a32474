package probe_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/probe"
)

func admits(w *engine.Worker, solution model.Assignment) bool {
	defer w.Store.Backtrack(0)
	w.Store.OpenLevel()
	for v, value := range solution {
		if x := w.Var(model.Var(v)); !w.Impose(x.AtLeast(value)) || !w.Impose(x.AtMost(value)) {
			return false
		}
	}
	return true
}

func size(w *engine.Worker) (values int64) {
	for v := range w.Model.Variables {
		values += w.Store.Size(w.Var(model.Var(v)))
	}
	return values
}

func TestFindingsReachOthersAndCutNoSolution(t *testing.T) {
	narrowed := 0
	proptest.Seeded(t, func(g *proptest.Gen) {
		g.Puzzle()
		p := proptest.Prepare(g, g.Model)
		board := engine.NewBoard(p.Structure, nil)
		board.SharesClauses = true
		other := engine.NewWorker(board, 0)
		if !other.Restart() {
			return
		}
		before := size(other)
		probe.New(board, 1).Turn(5000)
		running := other.Restart()
		for _, solution := range proptest.Solutions(g.Model, g.Checker()) {
			if !running || !admits(other, p.Project(solution)) {
				g.Fatalf("probing loses %v", solution)
			}
		}
		if running && size(other) < before {
			narrowed++
		}
	})
	// In a checked build the exact search on small clusters leaves little to find.
	if narrowed == 0 || narrowed < 5 && !kernel.Checked {
		t.Errorf("probing narrowed %d instances", narrowed)
	}
}
