package relaxed

import (
	"math"

	"github.com/seapearl/seapearl-go/search/engine"
)

const (
	leastWeight, mostWeight = 0.02, 4
	// The arm is on trial, with a small weight, for trialTicks and trialLoads times what a worker costs.
	trialWeight = 0.1
	trialTicks  = 3 << 20
	trialLoads  = 16
	// maxLoadTicks is the size beyond which a model is not relaxed at all.
	maxLoadTicks = 1 << 24
)

// yield is what the arm has achieved.
type yield struct {
	trivial float64 // the bound on the cost by propagation alone
	spent   int64
	// The recent rates of conflicts, of those that the LP had a part in, and of closing the gap.
	conflicts, prunings, progress engine.Yield
}

// mark is the state before a turn.
type mark struct {
	gap                 float64
	conflicts, prunings int64
}

func (a *arm) mark() mark {
	gap := math.Inf(1)
	if cost := a.board.Cost(); cost != engine.NoCost {
		gap = float64(cost) - float64(a.board.Bound())
	}
	return mark{gap, a.w.Store.Conflicts, a.relaxation.Prunings}
}

func (a *arm) measure(before mark, spent int64) {
	after := a.mark()
	a.spent += spent
	a.conflicts.Record(float64(after.conflicts-before.conflicts), spent, a.spent/2)
	a.prunings.Record(float64(after.prunings-before.prunings), spent, a.spent/2)
	var closed float64
	if after.gap < before.gap && !math.IsInf(before.gap, 1) {
		closed = 1 - after.gap/before.gap
	}
	a.progress.Record(closed, spent, a.spent/4)
}

// Weight rises with the share of conflicts that the LP has a part in, with the share of the
// gap that its root bound closes, and with what the arm would close in as much time again.
func (a *arm) Weight() float64 {
	load := a.board.LoadTicks()
	if a.off || load > maxLoadTicks {
		return 0
	}
	weight := leastWeight
	if a.board.Optimizes() && a.spent < trialTicks+trialLoads*load {
		weight = trialWeight
	}
	if a.spent == 0 {
		return weight
	}
	pruned := a.prunings.Rate() / (a.conflicts.Rate() + 2/float64(a.spent))
	progress := min(a.progress.Rate()*float64(a.spent), 1)
	weight += 0.6*pruned*pruned + 2.5*math.Pow(a.closed(), 16)*(0.2+pruned) + 2*progress*progress*(0.1+pruned)
	return min(weight, mostWeight)
}

// closed returns the share of the gap that the root's LP closes. A trivial bound that is
// far off counts as no further than the cost is from 0.
func (a *arm) closed() float64 {
	if !a.board.Optimizes() || a.board.Cost() == engine.NoCost {
		return 0
	}
	cost := float64(a.board.Cost())
	return min(max(1-(cost-a.bound)/max(min(cost-a.trivial, math.Abs(cost)), 1), 0), 1)
}
