package lns

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// startTasks is the size with which a window starts.
	startTasks = 24
	// windowFavour gives windows as much time as all the others get before their gains count.
	windowFavour = 1
	// One window in unorderedEvery is searched as other neighbourhoods are, and not from its earliest task on.
	unorderedEvery = 4
)

// windows makes the neighbourhoods that cost little more than the tasks in them. Keeping an order
// leaves every start to be decided, and each decision moves the bounds of all that follow. So the
// tasks before the freed ones are pinned as early as they can be, and those after them as late.
type windows struct {
	*schedule
	before, after []kernel.Int
	atoms         []kernel.Atom
	// These may never work on a model.
	contracting, shifting, loosening backoff
}

// backoff leaves out more and more of the tries of something that keeps failing.
type backoff struct{ misses, pause int }

func (b *backoff) try(attempt func() bool) bool {
	switch {
	case b.pause > 0:
		b.pause--
	case attempt():
		b.misses = 0
		return true
	default:
		b.pause = b.misses * b.misses
		b.misses++
	}
	return false
}

// neighbourhood frees what a picker marks.
func (p *windows) neighbourhood(pick picker) *neighbourhood {
	free := make([]bool, len(p.starts))
	return &neighbourhood{pinned: true, favour: windowFavour, size: min(startSize, startTasks/float64(len(free))), confine: func(a *Improver, size float64) {
		clear(free)
		pick(a, p.starts, share(size, len(free)), free)
		p.keepOrder(a, free)
		for _, m := range p.modes {
			if m.isKept(a, free, size) {
				a.assume(m.x)
			}
		}
		p.split(a, free)
		a.order = p.pinOutside
		if a.w.Random.IntN(unorderedEvery) > 0 {
			a.focus = earliestFirst{p.schedule, a.w, a.w.Random.IntN(2) == 0}
		}
	}}
}

// searchPinned asks for up to a typical gain at once, as the pinned tasks leave no room to go on from the
// first solution. For the same reason, only a search without one says whether the size is right.
func (a *Improver) searchPinned(n *neighbourhood) {
	from := a.current
	leap := int64(min(a.w.Random.Float64()*math.Exp(a.logGain), kernel.MaxOffset))
	if finished := a.search(max(from.Cost-1-leap, min(a.w.Board.Bound(), from.Cost-1)), false, true); a.current == from {
		n.resize(finished)
	} else {
		n.tries++
	}
}

// byTime frees the tasks of one stretch of time.
func byTime(a *Improver, pool []kernel.Int, count int, free []bool) {
	freeAround(a.sortedByValue(pool), a.w.Random.IntN(len(pool)+1), count, free)
}

// aroundNetwork lets the network pick the stretch. Tasks that it picked one by one would lie too far apart for pinning.
func aroundNetwork(a *Improver, pool []kernel.Int, count int, free []bool) {
	byNetwork(a, pool, 1, free)
	order := a.sortedByValue(pool)
	freeAround(order, slices.IndexFunc(order, func(i int) bool { return free[i] }), count, free)
}

func freeAround(order []int, middle, count int, free []bool) {
	from := min(max(middle-count/2, 0), len(order)-count)
	for _, i := range order[from:][:count] {
		free[i] = true
	}
}

func (p *windows) split(a *Improver, free []bool) {
	first, last := int64(math.MaxInt64), int64(math.MinInt64)
	for i, x := range p.starts {
		if free[i] {
			a.freed = append(a.freed, x)
			first, last = min(first, a.valueOf(x)), max(last, a.valueOf(x))
		}
	}
	p.before, p.after = p.before[:0], p.after[:0]
	for _, x := range p.starts {
		if start := a.valueOf(x); start < first {
			p.before = append(p.before, x)
		} else if start > last {
			p.after = append(p.after, x)
		}
	}
}

// pinOutside falls back on moving the tasks as blocks, as an order alone may overload a cumulative resource.
// Where the cost is a sum over the tasks, the later ones may have to stay loose.
func (p *windows) pinOutside(a *Improver) bool {
	s := a.w.Store
	earlier := func(x kernel.Int) int64 { return a.valueOf(x) - 1 }
	shift := func() bool { return p.pin(a, a.valueOf, earlier) }
	loosen := func() bool {
		p.after = p.after[:0]
		return p.pin(a, a.valueOf, nil)
	}
	return p.sweep(a) && (p.pin(a, s.Min, s.Max) || p.shifting.try(shift) || p.loosening.try(loosen))
}

// pin imposes the order, and the starts before and after the window, in one level and with one propagation. If that fails it imposes nothing.
func (p *windows) pin(a *Improver, early, late func(kernel.Int) int64) bool {
	s := a.w.Store
	p.atoms = append(p.atoms[:0], p.on.Atom())
	for _, x := range p.before {
		p.atoms = append(p.atoms, x.AtLeast(early(x)), x.AtMost(early(x)))
	}
	for _, x := range p.after {
		p.atoms = append(p.atoms, x.AtLeast(late(x)), x.AtMost(late(x)))
	}
	level := s.Level()
	s.OpenLevel()
	if a.w.ImposeAll(p.atoms) {
		return true
	}
	s.Backtrack(level)
	return false
}

// contract starts every task of the current solution as early as its order allows, unless that costs more.
func (p *windows) contract(a *Improver) bool {
	from := a.current
	a.reset()
	p.keepOrder(a, make([]bool, len(p.starts)))
	for _, m := range p.modes {
		a.assume(m.x)
	}
	p.before, p.after = append(p.before[:0], p.starts...), p.after[:0]
	a.order = func(a *Improver) bool { return p.sweep(a) && (p.pin(a, a.w.Store.Min, nil) || a.w.Impose(p.on.Atom())) }
	a.focus = earliestFirst{p.schedule, a.w, false}
	a.search(from.Cost, false, false)
	return a.current != from
}

// earliestFirst starts the task that can start soonest. It first decides the task's modes.
type earliestFirst struct {
	*schedule
	w *engine.Worker
	// hurried prefers the shortest mode to the guide's.
	hurried bool
}

func (b earliestFirst) Next() (kernel.Atom, bool) {
	s := b.w.Store
	next, soonest, urgency := none, int64(math.MaxInt64), int64(0)
	for i, x := range b.starts {
		if from, till := s.Min(x), s.Max(x); from < till && (from < soonest || from == soonest && till < urgency) {
			next, soonest, urgency = i, from, till
		}
	}
	s.Ticks += int64(len(b.starts) / 6)
	if next == none {
		return kernel.Atom{}, false
	}
	for _, t := range b.optional[next] {
		if b.hurried && t.isOptional(s) {
			return t.demand.AtLeast(1), true
		}
	}
	for _, x := range b.modesOf[next] {
		if !s.Fixed(x) {
			return b.w.Steer(x), true
		}
	}
	return engine.Lowest(s, b.starts[next]), true
}
