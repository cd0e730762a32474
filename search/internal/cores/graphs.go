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
	grower *grow.Brancher
	ticks  int64
}

// diveGreedily is for the root, and reports whether a dive was due.
func (a *search) diveGreedily() bool {
	w, g := a.w, &a.greedy
	if g.grower == nil || g.ticks*growShare > a.spent {
		return false
	}
	start := w.Store.Ticks
	g.grower.Restart()
	budget := w.Conflicts(growConflicts).Until(start + growTicks*g.grower.Size())
	if w.Dive(branch.Sequence{g.grower, a.brancher}, 0, budget) == engine.Solved {
		w.Accept()
	}
	g.grower.Noise = growNoise
	g.ticks += 1 + w.Store.Ticks - start
	return true
}
