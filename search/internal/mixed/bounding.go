package mixed

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/search/internal/bestfirst"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// Where the LP misses a part of the model, the tree gets up to mostTreeTime for each tick of the dives.
	mostTreeTime = 4
	// The tree cannot pass over a node. It is given up after mostUndecided such.
	mostUndecided = 50
)

// bounding is the state of the best-bound search.
type bounding struct {
	tree      *bestfirst.Tree
	undecided int
}

func (m *searcher) searchTicks() int64 {
	if m.tree == nil {
		return m.diveTicks
	}
	return m.diveTicks + m.tree.Ticks
}

// owesTree leaves a model of which the LP misses a part to the dives too, the more so the less the LP prunes.
func (m *searcher) owesTree() bool {
	if !m.w.Board.Optimizes() || m.w.Board.Best() == nil || len(m.integers) == 0 || len(m.system.Functions) > 0 || m.undecided > mostUndecided {
		return false
	}
	pruned := float64(m.lp.Prunings) / float64(m.store.Conflicts+1)
	return m.lp.Whole || float64(m.searchTicks()-m.diveTicks) < mostTreeTime*pruned*pruned*float64(m.diveTicks)
}

func (m *searcher) growTree() {
	if !m.restart() {
		return
	}
	m.noteRoot()
	if m.tree == nil {
		m.tree = bestfirst.New(m.w, program{m}, m.rule)
	}
	m.tree.Search(m.store.Ticks + bestfirst.Turn(m.store.Ticks))
}

// program implements bestfirst.Program.
type program struct{ *searcher }

func (p program) Rest(idle bool) {
	p.lp.Idle = idle
	if !idle {
		p.lp.Wake()
	}
}

func (p program) Splits() ([]branching.Split, bool) {
	if !p.lp.Solved() {
		return nil, false
	}
	return p.findFractional(), true
}

func (p program) Cut() bool {
	return bestfirst.CutsPay(p.uncut, p.lastGain, p.lp.Cutoff()) && p.lp.Cut()
}

func (p program) Objective() float64 { return p.lp.Cost() }

func (p program) Cutoff() float64 { return p.lp.Cutoff() }

func (p program) Floor() int64 {
	floor := p.lp.Floor()
	switch {
	case p.hasFloatCost() && !math.IsInf(floor, 0):
		return p.costOf(floor)
	case p.hasPlainCost() && math.Abs(floor) < largestValue:
		return int64(math.Ceil(floor))
	}
	return p.store.Min(p.w.Cost)
}

// hasPlainCost reports whether the worker's integer cost is just the LP's.
func (p program) hasPlainCost() bool {
	cost := p.w.Model.Cost()
	return p.system.Objective == model.NoColumn && cost.Offset == 0 && arith.Abs(cost.Scale) == 1
}

func (p program) Dive(style branching.Style, budget engine.Budget) bool {
	result := p.exhaust(style, budget)
	if result == undecided {
		p.undecided++
	}
	return result == exhausted
}
