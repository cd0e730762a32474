package simplex

// checkpoint is the state to which Probe returns.
type checkpoint struct {
	vars  []variable
	duals []dual
}

// Probe returns the cost that at most so many pivots reach with other bounds on a column, or
// the cutoff if they pass that or find no solution. It is for a problem that Solve has left
// Optimal, and leaves it as it was.
func (p *Problem) Probe(column int32, lower, upper, cutoff float64, pivots int) float64 {
	p.settle()
	if len(p.updates) > 0 && len(p.updates)+pivots > mostUpdates(len(p.rowAt)) || p.isStale() {
		p.renew()
	}
	if p.vars[column].step == none {
		p.wake(column)
	}
	saved := &p.checkpoint
	saved.vars = append(saved.vars[:0], p.vars...)
	saved.duals = append(saved.duals[:0], p.duals...)
	updates, staleWork, factorings := len(p.updates), p.staleWork, p.factorings
	counts := [...]int64{p.Pivots, p.Moves}
	cost, farthest := p.cost, p.farthest

	p.probing = true
	p.SetBounds(column, lower, upper)
	reached := p.pivotUpTo(pivots, cutoff)
	p.probing = false

	p.vars, saved.vars = saved.vars, p.vars
	p.duals, saved.duals = saved.duals, p.duals
	p.work += 2 * len(p.vars)
	p.Pivots, p.Moves = counts[0], counts[1]
	if p.factorings != factorings {
		p.restart()
		return reached
	}
	p.revert(updates)
	p.violations.reset(len(p.upper.spans))
	p.rateAll()
	p.staleWork = staleWork
	p.cost, p.farthest = cost, farthest
	return reached
}

func (p *Problem) pivotUpTo(pivots int, cutoff float64) float64 {
	p.settle()
	for ; pivots > 0; pivots-- {
		if p.isFull() {
			p.renew()
		}
		if p.exceeds(cutoff) {
			return cutoff
		}
		step := p.steepest()
		if step == none {
			break
		}
		if !p.iterate(p.leaving(step)) {
			return cutoff
		}
	}
	return min(p.Objective(), cutoff)
}
