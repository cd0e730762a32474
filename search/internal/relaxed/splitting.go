package relaxed

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Probes, and repairs, may each take so much of the arm's time.
const (
	probeShare  = 0.3
	repairShare = 0.3
)

// splitting branches on the LP's fractional variables. Where no choice is fractional, it tries
// to reach a solution in one step. What the LP does not decide is left to another brancher.
type splitting struct {
	w     *engine.Worker
	inner engine.Brancher
	style branching.Style
	// start is the store's clock when the arm began, and the others what was spent since on each job.
	start, probeTicks, repairTicks int64
	// repaired says that a repair was tried since the last fractional choice.
	repaired bool
	// After an integral solution of the LP has failed, pause more are passed over, and twice as many the next time.
	pause, passed int
	// lastChoice is the last level at which a choice was fractional.
	lastChoice int
	atoms      []kernel.Atom
}

func (b *splitting) begin(style branching.Style) {
	b.style = style
	b.repaired = false
}

// Next implements engine.Brancher. It may leave a solution in the store, in one more level.
func (b *splitting) Next() (kernel.Atom, bool) {
	s, r := b.w.Store, b.w.Relaxation
	splits, solved := r.Splits()
	if solved && b.leapIsDue(splits) {
		if b.leap(len(splits) > 0) {
			return kernel.Atom{}, false
		}
		splits, _ = r.Splits()
	}
	if len(splits) == 0 || b.creeps(splits[0]) {
		return b.inner.Next()
	}
	if b.style != branching.Proving && !splits[0].IsQuantity {
		split := b.style.Easiest(splits, b.w.Random)
		b.repaired = false
		return r.Take(split, b.style.Side(&split)), true
	}
	before := s.Ticks
	split := r.Rule.Choose(splits, b.allowance(probeShare)-b.probeTicks)
	b.probeTicks += s.Ticks - before
	b.repaired = b.repaired && split.IsQuantity
	return r.Take(split, split.First(1)), true
}

// creeps reports whether quantities have been split on many levels in a row. Under an equation each split
// can leave another fractional, so the other brancher had better fix them one by one.
func (b *splitting) creeps(first branching.Split) bool {
	const longestRun = 24
	level := b.w.Store.Level()
	b.lastChoice = min(b.lastChoice, level)
	if !first.IsQuantity {
		b.lastChoice = level
	}
	return level-b.lastChoice > longestRun
}

func (b *splitting) allowance(share float64) int64 {
	return int64(share * float64(b.w.Store.Ticks-b.start))
}

func (b *splitting) leapIsDue(splits []branching.Split) bool {
	if len(splits) > 0 {
		return splits[0].IsQuantity && !b.repaired && b.repairTicks <= b.allowance(repairShare)
	}
	b.passed++
	return b.passed > b.pause
}

// leap fixes every variable in one more level, starting from the LP's solution, whose quantities
// may need repair. If that fails, it leaves the store as it was.
func (b *splitting) leap(repair bool) bool {
	s := b.w.Store
	level, start := s.Level(), s.Ticks
	s.OpenLevel()
	solved := (!repair || b.repair()) && b.complete()
	if !solved {
		s.Backtrack(level)
	}
	switch {
	case repair:
		b.repaired = !solved
		b.repairTicks += s.Ticks - start
	case solved:
		b.pause = 0
	default:
		b.pause = 2*b.pause + 1
		b.passed = 0
	}
	return solved
}

// repair fixes the choices, and rounds the quantities until the LP's solution is integral.
func (b *splitting) repair() bool {
	r := b.w.Relaxation
	b.atoms = r.AppendRounded(b.atoms[:0], false)
	if !b.assume(b.atoms...) {
		return false
	}
	var found bool
	b.atoms, found = r.AppendBox(b.atoms[:0])
	if !found || !b.assume(b.atoms...) {
		return false
	}
	for {
		splits, solved := r.Splits()
		if len(splits) == 0 {
			return solved
		}
		if !b.assume(splits[0].Round(branching.Nearest.Side(&splits[0]))) {
			return false
		}
	}
}

// complete takes over the LP's integral solution, and fixes what is left without search.
func (b *splitting) complete() bool {
	b.atoms = b.w.Relaxation.AppendRounded(b.atoms[:0], true)
	for holds := b.assume(b.atoms...); holds; {
		a, open := b.w.Choose(b.inner)
		if !open {
			return true
		}
		holds = b.assume(a)
	}
	return false
}

// assume adds the atoms that are open to the current level, and reports whether that leads to a fixpoint.
func (b *splitting) assume(atoms ...kernel.Atom) bool {
	s := b.w.Store
	for _, a := range atoms {
		if !s.Holds(a) && !s.Excluded(a) {
			s.Assume(a)
		}
	}
	return b.w.Propagate() == kernel.Fixpoint
}
