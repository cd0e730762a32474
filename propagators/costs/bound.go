package costs

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const (
	// unit is what a cost of 1 is scaled to, so that it can be split among factors.
	unit = 1 << 10
	// Sweeps go on while they close one part in so many of the gap: at the root, and below it.
	rootPatience = 2000
	nodePatience = 2
	// maxSweeps bounds those of one run, in both directions.
	maxSweeps = 200
	// maxJournal is how many numbers may wait to be restored. Deeper down, the bound rests.
	maxJournal = 1 << 22
)

// site is a node during search.
type site struct {
	x      kernel.Int
	values []int64
	lits   []kernel.Lit
	// The first size entries of order are the positions of the values that are left, and live is those.
	order, live []int32
	size        kernel.Cell
	// costs is what the node holds of each value's cost. beliefs is what it held with all that its factors could give.
	costs, beliefs []int64
	// pruned marks, of the values that are gone, those that the bound itself removed.
	pruned []bool
	arcs   []arc
	// settled is set once the node is fixed and has handed on its factors. savedAt is the last level that journaled it.
	settled, savedAt kernel.Cell
	isSettled        bool
}

// change undoes one write.
type change struct {
	at  *int64
	old int64
}

// Bound is a redundant propagator. It keeps every function non-negative on the values that are left,
// while it moves costs along the nodes in sweeps, forwards and backwards in turn (Kolmogorov's
// sequential tree-reweighted message passing). The constant that this gathers bounds the cost, and a
// value goes if its own cost does not fit on top. On a chain the bound is exact. A sweep takes time in
// the tuples that are left. All moves are in integers, so the sum of the functions never changes.
type Bound struct {
	// Conflicts counts those that the bound has found.
	Conflicts int64

	store    *kernel.Store
	sites    []site
	cost     kernel.Int // less the network's constant
	others   []linear.Term
	most     int64 // of the functions' sum
	gathered kernel.Cell

	constant, unmoved, moved int64

	// During a run, floor is the gathered constant, and ceiling the most that the functions may add up to.
	floor, ceiling int64
	work           int64

	journal     []change
	journalSize kernel.Cell
	least       []int64
	// culprit is the node of the last decision, while that fails.
	culprit  *site
	failed   bool
	progress progress
}

// Post adds the bound to a store that holds the outline's model, and is at its root.
func (o *Outline) Post(b *post.Binder, cost kernel.Int) *Bound {
	s := b.Store
	n, ticks := o.tabulate(s.Interrupted)
	s.Ticks += ticks
	p := &Bound{store: s, most: n.normalize(unit), gathered: s.NewCell(0), journalSize: s.NewCell(0), least: make([]int64, maxValues)}
	p.constant = n.constant
	p.cost = cost.Plus(-n.constant)
	for _, t := range b.AppendTerms(nil, n.others) {
		if t.Coef < 0 {
			t = linear.Term{Coef: -t.Coef, X: t.X.Neg()}
		}
		p.others = append(p.others, t)
	}
	p.sites = make([]site, len(n.nodes))
	for i, u := range n.nodes {
		p.sites[i] = newSite(s, b.Var(u.variable), u)
	}
	for _, f := range n.factors {
		p.connect(f)
	}
	s.Post(p, kernel.Slowest)
	return p
}

func newSite(s *kernel.Store, x kernel.Int, u node) site {
	size := len(u.values)
	own := site{x: x, values: u.values, costs: u.costs, beliefs: make([]int64, size), pruned: make([]bool, size)}
	own.size = s.NewCell(int64(size))
	own.settled = s.NewCell(0)
	own.savedAt = s.NewCell(0)
	for at, value := range u.values {
		own.lits = append(own.lits, s.Equals(x, value))
		own.order = append(own.order, int32(at))
	}
	return own
}

// Attach implements kernel.Propagator.
func (p *Bound) Attach(w kernel.Watcher) {
	w.OnMax(p.cost)
	for i := range p.sites {
		w.OnDomain(p.sites[i].x)
	}
	for _, t := range p.others {
		w.OnMin(t.X)
	}
}

// Propagate implements kernel.Propagator.
func (p *Bound) Propagate(s *kernel.Store) bool {
	p.rewind()
	var rest int64
	for _, t := range p.others {
		rest += t.Coef * s.Min(t.X)
	}
	room := arith.Add(s.Max(p.cost), -rest)
	p.floor = s.Load(p.gathered)
	p.ceiling = unit * max(min(room, p.most), -1)
	p.work = int64(len(p.others))
	narrowed := p.dropLost()
	ok := p.floor <= p.ceiling && (!narrowed && s.Level() > 0 || len(p.journal) > maxJournal || p.converge())
	s.Ticks += p.work / workPerTick
	s.Save(p.gathered, p.floor)
	s.Save(p.journalSize, int64(len(p.journal)))
	if !ok {
		p.Conflicts++
		p.failed = true
		return s.Fail(p.Explain(s.Now(), kernel.Atom{}, pruning, nil)...)
	}
	if s.Level() == 0 {
		p.unmoved = rest + p.constant
		p.moved = p.unmoved + arith.CeilDiv(p.floor, unit)
		return s.Set(p.cost.AtLeast(p.moved-p.constant), pruning)
	}
	return true
}

// AtRoot returns the least cost if every function is at its least, and the bound that moving costs has made of it.
func (p *Bound) AtRoot() (unmoved, moved int64) { return p.unmoved, p.moved }

// rewind restores the costs that backtracking has made stale.
func (p *Bound) rewind() {
	kept := int(p.store.Load(p.journalSize))
	for i := len(p.journal) - 1; i >= kept; i-- {
		*p.journal[i].at = p.journal[i].old
	}
	p.journal = p.journal[:kept]
}

// save journals the costs of a node and its arcs, once at each level.
func (p *Bound) save(u *site) {
	level := int64(p.store.Level())
	if p.store.Load(u.savedAt) == level {
		return
	}
	p.store.Save(u.savedAt, level)
	p.saveLive(u, u.costs)
	for i := range u.arcs {
		if a := &u.arcs[i]; a.isOpen() {
			p.saveLive(u, a.shift)
		}
	}
}

func (p *Bound) saveLive(u *site, numbers []int64) {
	p.work += 4 * int64(len(u.live))
	for _, at := range u.live {
		p.journal = append(p.journal, change{&numbers[at], numbers[at]})
	}
}

// load reads what backtracking has restored of the nodes.
func (p *Bound) load() {
	for i := range p.sites {
		u := &p.sites[i]
		u.live = u.order[:p.store.Load(u.size)]
		u.isSettled = p.store.Load(u.settled) != 0
	}
}

// dropLost reads the domains, and reports whether others have narrowed any.
func (p *Bound) dropLost() (narrowed bool) {
	s := p.store
	p.load()
	for i := range p.sites {
		u := &p.sites[i]
		p.work += 2 + 2*int64(len(u.live))
		for k := len(u.live) - 1; k >= 0; k-- {
			if s.IsFalse(u.lits[u.live[k]]) {
				u.drop(s, k, false)
				narrowed = true
			}
		}
	}
	return narrowed
}

func (u *site) drop(s *kernel.Store, k int, pruned bool) {
	last := len(u.live) - 1
	u.pruned[u.live[k]] = pruned
	u.live[k], u.live[last] = u.live[last], u.live[k]
	u.live = u.live[:last]
	s.Save(u.size, int64(last))
}

// pruning is the only hint.
const pruning = 0

// Explain names all that others have taken from the nodes. What the bound itself has taken follows from that.
func (p *Bound) Explain(past kernel.Past, _ kernel.Atom, _ int32, why []kernel.Atom) []kernel.Atom {
	s := p.store
	why = append(why, p.cost.AtMost(past.Max(p.cost)))
	for _, t := range p.others {
		why = append(why, t.X.AtLeast(past.Min(t.X)))
	}
	for i := range p.sites {
		u, start := &p.sites[i], len(why)
		fixing := kernel.False
		for at, l := range u.lits {
			switch {
			case past.IsTrue(l):
				fixing = l
			case !u.pruned[at] && past.IsFalse(l) && past.Since(l.Not()) > 0:
				why = append(why, l.Not().Atom())
			}
		}
		if fixing != kernel.False && len(why) > start+1 {
			why = append(why[:start], fixing.Atom())
		}
		s.Ticks += 1 + int64(len(u.lits)>>2)
	}
	return why
}
