package cores

import (
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/grow"
)

const (
	// A greedy dive may take growConflicts, and growTicks for each node and edge.
	growConflicts = 50
	growTicks     = 1 << 12
	// growNoise varies the dives after the first, which get a growShare of the arm's time.
	growNoise = 0.3
	growShare = 4
)

// greedy is the dives that grow a model's graphs. The bounds on those are often close from the
// start, so that a good solution is all that the proof lacks.
type greedy struct {
	w      *engine.Worker
	grower *grow.Brancher
	rest   engine.Brancher
	ticks  int64
}

var growingTerms = engine.Terms{Needs: engine.NoSolution, Least: 0.1, Most: 0.1, OnTrial: 0.4, Trial: terms.Trial}

func newGrowingArm(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		return &greedy{w: w, grower: grow.New(w), rest: branch.NewPlan(w, settings).Guided()}
	}
	return &engine.Arm{Name: "cores", Board: board, Seed: seed, Terms: growingTerms, Start: start}
}

func (g *greedy) Promise() float64 { return 0 }

func (g *greedy) Search(deadline int64) {
	for g.w.Busy(deadline) && g.w.Restart() {
		g.dive()
	}
}

// dive is for the root.
func (g *greedy) dive() {
	w, start := g.w, g.w.Store.Ticks
	g.grower.Restart()
	budget := w.Conflicts(growConflicts).Until(start + growTicks*(1+g.grower.Size()))
	if w.Dive(branch.Sequence{g.grower, g.rest}, 0, budget) == engine.Solved {
		w.Accept()
	}
	g.grower.Noise = growNoise
	g.ticks += 1 + w.Store.Ticks - start
}
