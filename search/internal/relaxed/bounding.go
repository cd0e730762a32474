package relaxed

import (
	"github.com/seapearl/seapearl-go/propagators/lp"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// program implements bestfirst.Program. It leaves the quantities to Dive, which rounds them at once.
type program struct {
	*lp.Relaxation
	w         *engine.Worker
	splitting *splitting
	cutsPay   func() bool
}

func (p program) Splits() ([]branching.Split, bool) {
	splits, solved := p.Relaxation.Splits()
	if len(splits) > 0 && splits[0].IsQuantity {
		return nil, solved
	}
	return splits, solved
}

func (p program) Cut() bool { return p.cutsPay() && p.Relaxation.Cut() }

func (p program) Dive(style branching.Style, budget engine.Budget) bool {
	w := p.w
	floor := w.Store.Level()
	p.splitting.begin(style)
	outcome := w.Dive(p.splitting, floor, budget)
	for ; outcome == engine.Solved; outcome = w.Dive(p.splitting, floor, budget) {
		w.Accept()
		w.Store.Backtrack(floor)
		p.Rest(false)
		budget.Conflicts--
	}
	return outcome == engine.Failed
}
