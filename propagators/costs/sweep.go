package costs

const (
	// workPerTick is how many tuples are read in a tick.
	workPerTick = 8
	// maxShift stops costs that circle through forbidden tuples long before they overflow.
	maxShift = 1 << 52
)

// arc joins a node to one of its factors. A tuple costs what the factor lists, and the shifts of its values.
type arc struct {
	*link
	side  int
	shift []int64
}

// link is a factor during search.
type link struct {
	factor
	ends   []*site
	shifts [][]int64
	// rows has a matrix row by row, from the side of each node.
	rows [2][]int64
	// spread is the mean cost of a tuple.
	spread float64
}

func (p *Bound) connect(f factor) {
	l := &link{factor: f}
	for side, i := range f.nodes {
		u := &p.sites[i]
		l.ends = append(l.ends, u)
		l.shifts = append(l.shifts, make([]int64, len(u.values)))
		u.arcs = append(u.arcs, arc{l, side, l.shifts[side]})
	}
	for _, cost := range f.costs {
		if cost < forbidden {
			l.spread += float64(cost) / float64(len(f.costs))
		}
	}
	if f.isMatrix() {
		height, width := len(l.shifts[0]), len(l.shifts[1])
		l.rows = [2][]int64{f.costs, make([]int64, len(f.costs))}
		for at, cost := range f.costs {
			l.rows[1][at%width*height+at/width] = cost
		}
	}
}

// leads reports whether the factor has an unsettled node before this one, and one after it.
func (a *arc) leads() (back, on bool) {
	for side, u := range a.ends {
		if !u.isSettled {
			back = back || side < a.side
			on = on || side > a.side
		}
	}
	return back, on
}

// isOpen reports whether the factor can still hold a cost that this node does not decide.
func (a *arc) isOpen() bool {
	back, on := a.leads()
	return back || on
}

// converge sweeps while that pays, and reports false if the cost does not fit.
func (p *Bound) converge() bool {
	patience := int64(nodePatience)
	if p.store.Level() == 0 {
		patience = rootPatience
	}
	for i := range p.sites {
		if u := &p.sites[i]; !u.isSettled {
			p.save(u)
		}
	}
	for i := range p.sites {
		if u := &p.sites[i]; !u.isSettled && len(u.live) == 1 && !p.settle(u) {
			return false
		}
	}
	for range maxSweeps {
		before := p.floor
		if !p.sweep(true) || !p.sweep(false) {
			return false
		}
		if (p.floor-before)*patience <= min(p.ceiling-p.floor, p.floor) || p.store.Interrupted() {
			break
		}
	}
	return true
}

func (p *Bound) sweep(forwards bool) bool {
	for k := range p.sites {
		if !forwards {
			k = len(p.sites) - 1 - k
		}
		if u := &p.sites[k]; !u.isSettled && !p.visit(u, forwards) {
			return false
		}
	}
	return true
}

// visit takes in what the factors behind a node hold, prunes it, and shares its costs among the factors ahead.
func (p *Bound) visit(u *site, forwards bool) bool {
	var behind, ahead int64
	for i := range u.arcs {
		back, on := u.arcs[i].leads()
		if !forwards {
			back, on = on, back
		}
		if back {
			p.pull(u, &u.arcs[i])
			behind++
		}
		if on {
			ahead++
		}
	}
	p.work += 8 * int64(2+len(u.arcs))
	if !p.gather(u) || !p.prune(u) {
		return false
	}
	if len(u.live) == 1 {
		return p.settle(u)
	}
	if ahead > 0 {
		p.push(u, forwards, max(behind, ahead))
	}
	return true
}

// gather moves the least cost of a node to the constant, and reports whether that still fits.
func (p *Bound) gather(u *site) bool {
	least := p.ceiling + 1
	for _, at := range u.live {
		least = min(least, u.costs[at])
	}
	for _, at := range u.live {
		u.costs[at] -= least
		u.beliefs[at] = u.costs[at]
	}
	p.floor += least
	return p.floor <= p.ceiling
}

func (p *Bound) prune(u *site) bool {
	for k := len(u.live) - 1; k >= 0; k-- {
		if at := u.live[k]; u.costs[at] > p.ceiling-p.floor {
			if p.store.IsTrue(u.lits[at]) {
				return false
			}
			u.drop(p.store, k, p.store.IsOpen(u.lits[at]))
			p.store.Set(u.lits[at].Not().Atom(), pruning)
		}
	}
	return true
}

// settle hands the factors of a fixed node to their other nodes, and its cost to the constant.
func (p *Bound) settle(u *site) bool {
	for i := range u.arcs {
		a := &u.arcs[i]
		for side, other := range a.ends {
			if other != u && !other.isSettled {
				p.pull(other, &arc{a.link, side, a.shifts[side]})
			}
		}
	}
	u.isSettled = true
	p.store.Save(u.settled, 1)
	return p.gather(u)
}

// push gives one share of a node's costs to each factor ahead.
func (p *Bound) push(u *site, forwards bool, shares int64) {
	for _, at := range u.live {
		p.least[at] = u.costs[at] / shares
	}
	for i := range u.arcs {
		a := &u.arcs[i]
		if back, on := a.leads(); forwards && !on || !forwards && !back {
			continue
		}
		for _, at := range u.live {
			if a.shift[at] < maxShift {
				a.shift[at] += p.least[at]
				u.costs[at] -= p.least[at]
			}
		}
		p.work += 2 * int64(len(u.live))
	}
}

// pull moves to each value the least cost of its tuples in a factor, or enough to prune it.
func (p *Bound) pull(u *site, a *arc) {
	p.scan(u, a)
	for _, at := range u.live {
		moved := min(p.least[at]+a.shift[at], max(p.ceiling+1-u.costs[at], 0))
		a.shift[at] -= moved
		u.costs[at] += moved
	}
}

// scan finds the least cost of each value's tuples, without its own shift.
func (p *Bound) scan(u *site, a *arc) {
	if a.isMatrix() {
		p.scanMatrix(u, a)
	} else {
		p.scanTuples(u, a)
	}
}

func (p *Bound) scanMatrix(u *site, a *arc) {
	live, shift := a.ends[1-a.side].live, a.shifts[1-a.side]
	for _, at := range u.live {
		row, least := a.rows[a.side][int(at)*len(shift):][:len(shift)], int64(forbidden)
		for _, partner := range live {
			least = min(least, row[partner]+shift[partner])
		}
		p.least[at] = least
	}
	p.work += int64(16 + len(u.live)*(4+len(live)))
}

func (p *Bound) scanTuples(u *site, a *arc) {
	for _, at := range u.live {
		p.least[at] = forbidden
	}
	arity := len(a.ends)
tuples:
	for t, cost := range a.costs {
		tuple := a.tuples[t*arity:][:arity]
		for side, at := range tuple {
			if end := a.ends[side]; p.store.IsFalse(end.lits[at]) || len(end.live) == 1 && end.live[0] != at {
				continue tuples
			}
			cost += a.shifts[side][at]
		}
		at := tuple[a.side]
		p.least[at] = min(p.least[at], cost-a.shift[at])
	}
	p.work += int64(16 + 2*len(a.tuples))
}
