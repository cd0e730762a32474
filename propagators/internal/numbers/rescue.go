package numbers

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/numbers/lattice"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var (
	// firstSleep is the number of moves before the first spell, which an ordinary search of a small model stays under.
	firstSleep = ordinary(1<<11, 1<<8)
	// A bound creeps if it takes creepSteps in a row.
	creepSteps = ordinary(64, 2)
	// longStep is a move of a bound that a search would have been slow to make.
	longStep = ordinary(64, 1)
)

const (
	// A spell's budget in ticks doubles from the first to the last.
	firstBudget, lastBudget = 1 << 17, 1 << 27
	// moveTicks is about what a search spends for each move that it makes in a cluster.
	moveTicks = 16
	// The search gets so many times the cost of a spell: one that pays on a side of the model or that was
	// too short to decide the root, and one in vain.
	sideRest, longestRest = 4, 16
	// Together the clusters on the sides get one tick in sideShare.
	sideShare = 8
	// lookTicks is the least that a look costs, so that each spell ends.
	lookTicks = 1 << 9
)

// rescue decides a cluster exactly, and moves bounds to where it has solutions. That costs thousands of
// propagations, so it sleeps until the cluster's bounds have moved often, and then works for a
// spell. Spells take a share of the time that falls while they bring nothing.
type rescue struct {
	kernel.Eager
	decider
	xs []kernel.Int
	// central says that the cluster is most of the model, so that any long search is spent in it.
	// The moves of another cluster count only while they creep.
	central bool
	// sideTicks is what all the clusters that are not central have spent. There may be hundreds.
	sideTicks *int64
	// moves counts those of each bound in this spell, by 2 * variable + side.
	moves []int64
	// sleep is the moves until the next spell.
	sleep         int64
	budget, rest  int64
	paid, stumped bool
	residuesTried bool
	// rootTried says that this spell has looked at the root.
	rootTried bool
	// points are the latest solutions.
	points []model.Assignment
}

func postRescue(b *post.Binder, c *cluster, sideTicks *int64) {
	p := &rescue{decider: decider{cluster: c}, moves: make([]int64, 2*len(c.vars)), budget: firstBudget, rest: 1, sideTicks: sideTicks}
	p.central = c.isCentral(b.Model)
	p.Stopped = b.Store.Interrupted
	p.Limit = p.budget
	p.fallAsleep(firstSleep)
	for _, v := range c.vars {
		p.xs = append(p.xs, b.Var(v))
	}
	a := &alarm{rescue: p, climbs: make([]climb, len(p.moves))}
	b.Store.Post(a, kernel.Fast)
	if a.central {
		b.Store.Post(p, kernel.Slowest)
	}
}

// alarm counts the moves that wake a rescue, and calls it while propagation creeps, which keeps a slow propagator waiting.
type alarm struct {
	*rescue
	climbs []climb // by bound
}

// climb is the steps that a bound has taken to its last value, since it was last seen to fall back.
type climb struct{ last, steps int64 }

func (a *alarm) bound(i int32) kernel.Int {
	if i&1 != 0 {
		return a.xs[i/2].Neg()
	}
	return a.xs[i/2]
}

func (a *alarm) Attach(w kernel.Watcher) {
	for i := range int32(len(a.climbs)) {
		if a.central || isWide(a.domains[i/2]) {
			w.Tagged(i).OnMin(a.bound(i))
		}
	}
}

func (a *alarm) Propagate(s *kernel.Store) bool {
	creeps := false
	for _, i := range s.Changes() {
		c, low := &a.climbs[i], s.Min(a.bound(i))
		switch {
		case low > c.last:
			c.steps++
			creeps = creeps || c.steps%creepSteps == 0
		case low < c.last:
			c.steps = 0
		}
		c.last = low
		a.moves[i]++
	}
	if creeps {
		a.sleep -= creepSteps
	} else if a.central {
		a.sleep--
	}
	return !creeps || a.rescue.Propagate(s)
}

func (p *rescue) Attach(w kernel.Watcher) {
	for _, x := range p.xs {
		w.OnBounds(x)
	}
}

func (p *rescue) Propagate(s *kernel.Store) bool {
	if p.sleep > 0 || !p.central && !kernel.Checked && *p.sideTicks > s.Ticks/sideShare+p.budget {
		return true
	}
	before := p.Ticks
	ok := p.look(s)
	p.Ticks += lookTicks
	s.Ticks += p.Ticks - before
	*p.sideTicks += p.Ticks - before
	if p.Spent() {
		p.endSpell()
	}
	return ok
}

// fallAsleep does not for a tiny cluster in the checked build, so that each of its steps is tested.
func (p *rescue) fallAsleep(moves int64) {
	const fewVariables, fewValues = 7, 64
	if !kernel.Checked || len(p.vars) > fewVariables || slices.ContainsFunc(p.domains, func(d model.IntSet) bool { return d.Size() > fewValues }) {
		p.sleep = moves
	}
}

func (p *rescue) endSpell() {
	switch {
	case p.paid && p.central:
		p.rest = 1
	case p.paid, p.stumped && p.central:
		p.rest = sideRest
	default:
		p.rest = longestRest
	}
	p.fallAsleep(p.rest * p.budget / moveTicks)
	p.budget = min(2*p.budget, lastBudget)
	p.Limit = p.Ticks + p.budget
	p.paid = false
	p.stumped = false
	p.rootTried = false
	clear(p.moves)
}

// look reports false on conflict.
func (p *rescue) look(s *kernel.Store) bool {
	if !p.rootTried && !p.lookAtRoot(s) {
		return false
	}
	b := p.boxOf(s, s.Min)
	switch p.find(b) {
	case lattice.Infeasible:
		p.paid = p.paid || slices.ContainsFunc(b, func(r model.Range) bool { return arith.Add(r.Max, -r.Min) >= longStep })
		return s.Fail(p.premises(s, p.widened(s, b))...)
	case lattice.Unknown:
		return true
	}
	for _, bound := range p.busiest() {
		why := p.premises(s, b)
		p.moves[bound] = 0
		if a, moved := p.tighten(b, bound); moved && !s.Imply(a, why...) {
			return false
		}
	}
	return true
}

// lookAtRoot spends up to half of a spell on what holds for good, wherever the search is.
func (p *rescue) lookAtRoot(s *kernel.Store) bool {
	p.rootTried = true
	if !p.residuesTried {
		p.residuesTried = true
		if p.lacksResidues(&p.Solver) {
			return s.Fail()
		}
	}
	p.Limit -= p.budget / 2
	defer func() { p.Limit += p.budget / 2 }()
	b := p.boxOf(s, s.RootMin)
	switch p.find(b) {
	case lattice.Infeasible:
		return s.Fail()
	case lattice.Unknown:
		p.stumped = true
		return true
	}
	for _, bound := range p.busiest() {
		a, moved := p.tighten(b, bound)
		if !moved {
			continue
		}
		if !s.Imply(a) {
			return false
		}
		s.Require(a)
	}
	return true
}

// boxOf returns the present bounds or those of the root. It leaves open an end that only the integer limit sets.
func (p *rescue) boxOf(s *kernel.Store, low func(kernel.Int) int64) box {
	end := func(v int, x kernel.Int) int64 {
		if d := p.domains[v]; low(x) <= -kernel.Limit/2 && (!isEnd(d.Min()) || !isEnd(d.Max())) || s.Endless(x.Var) {
			return -model.Infinity
		}
		return low(x)
	}
	b := make(box, len(p.xs))
	for v, x := range p.xs {
		b[v] = model.Range{Min: end(v, x), Max: -end(v, x.Neg())}
	}
	return b
}

func (b box) has(point model.Assignment) bool {
	for v, r := range b {
		if point[v] < r.Min || point[v] > r.Max {
			return false
		}
	}
	return true
}

// find decides a box. If that is feasible, the first of the points is in it.
func (p *rescue) find(b box) lattice.Verdict {
	const remembered = 32
	if i := slices.IndexFunc(p.points, b.has); i >= 0 {
		p.points[0], p.points[i] = p.points[i], p.points[0]
		return lattice.Feasible
	}
	verdict, point := p.decide(branch{box: b})
	if verdict == lattice.Feasible {
		p.points = slices.Insert(p.points[:min(len(p.points), remembered)], 0, point)
	}
	return verdict
}

// widened returns an infeasible box with as many of the root's bounds as there is time to put back.
func (p *rescue) widened(s *kernel.Store, b box) box {
	root := p.boxOf(s, s.RootMin)
	var moved []int
	for v := range b {
		if b[v] != root[v] {
			moved = append(moved, v)
		}
	}
	// The narrowest tend to be the cases that matter, so they are tried last.
	slices.SortStableFunc(moved, func(v, w int) int { return cmp.Compare(root.width(model.Var(w)), root.width(model.Var(v))) })
	var widen func(vars []int)
	widen = func(vars []int) {
		wider := slices.Clone(b)
		for _, v := range vars {
			wider[v] = root[v]
		}
		if len(vars) > 0 && p.find(wider) == lattice.Infeasible {
			b = wider
		} else if len(vars) > 1 {
			widen(vars[:len(vars)/2])
			widen(vars[len(vars)/2:])
		}
	}
	widen(moved)
	return b
}

func (p *rescue) premises(s *kernel.Store, b box) (why []kernel.Atom) {
	for v, x := range p.xs {
		if isEnd(b[v].Min) && !s.HoldsAtRoot(x.AtLeast(b[v].Min)) {
			why = append(why, x.AtLeast(b[v].Min))
		}
		if isEnd(b[v].Max) && !s.HoldsAtRoot(x.AtMost(b[v].Max)) {
			why = append(why, x.AtMost(b[v].Max))
		}
	}
	return why
}

// busiest returns the bounds that have kept moving, the most restless first.
func (p *rescue) busiest() (bounds []int) {
	for bound, moves := range p.moves {
		if moves >= ordinary(4, 1) {
			bounds = append(bounds, bound)
		}
	}
	slices.SortStableFunc(bounds, func(a, b int) int { return cmp.Compare(p.moves[b], p.moves[a]) })
	return bounds
}

// tighten bisects between a bound of a feasible box and the nearest solution, and narrows the box.
func (p *rescue) tighten(b box, bound int) (a kernel.Atom, moved bool) {
	v, sign := bound/2, int64(1-2*(bound%2))
	x := times(sign, model.Var(v).Int())
	start := b.of(x).Min
	if !isEnd(start) || p.find(b) != lattice.Feasible {
		return a, false
	}
	low, high := start, p.points[0].Of(x)
	part := slices.Clone(b)
	for step := 0; low < high; step++ {
		// Solutions may be dense, or so sparse that the first one found is the nearest.
		cut := low + int64(uint64(high-low)/2)
		if step == 0 {
			cut = low
		} else if step%4 == 1 {
			cut = high - 1
		}
		part[v] = model.Range{Min: min(sign*low, sign*cut), Max: max(sign*low, sign*cut)}
		switch p.find(part) {
		case lattice.Feasible:
			high = p.points[0].Of(x)
		case lattice.Infeasible:
			low = cut + 1
		default:
			high = low
		}
	}
	p.paid = p.paid || arith.Add(low, -start) >= longStep
	if sign > 0 {
		b[v].Min = low
		return p.xs[v].AtLeast(low), low > start
	}
	b[v].Max = -low
	return p.xs[v].AtMost(-low), low > start
}
