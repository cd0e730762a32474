package simplex

// checkpoint is the state to which Probe returns.
type checkpoint struct {
	vars    []variable
	weights []float64
	basis   []int32
}

// Probe returns the cost that at most so many pivots reach with other bounds on a column, or
// the cutoff if they pass that or find no solution. It is for a problem that Solve has left
// Optimal, and leaves it as it was.
func (p *Problem) Probe(column int32, lower, upper, cutoff float64, pivots int) float64 {
	saved := &p.checkpoint
	saved.vars = append(saved.vars[:0], p.vars...)
	saved.weights = append(saved.weights[:0], p.weights...)
	saved.basis = append(saved.basis[:0], p.basis...)
	etas, etaWork, factorings := len(p.etaPivots), p.etaWork, p.factorings
	counts := [...]int64{p.Pivots, p.Moves}

	p.SetBounds(column, lower, upper)
	cost := p.pivotUpTo(pivots, cutoff)

	copy(p.vars, saved.vars)
	copy(p.weights, saved.weights)
	p.work += len(p.vars)
	if p.factorings != factorings {
		p.refactor()
		p.settle()
		return cost
	}
	copy(p.basis, saved.basis)
	p.etaPivots = p.etaPivots[:etas]
	p.etas.truncate(etas)
	p.etaWork = etaWork
	p.Pivots, p.Moves = counts[0], counts[1]
	return cost
}

func (p *Problem) pivotUpTo(pivots int, cutoff float64) float64 {
	for ; ; pivots-- {
		p.settle()
		cost := min(p.Objective(), cutoff)
		if cost == cutoff || pivots == 0 {
			return cost
		}
		step := p.leaving()
		if step == none {
			return cost
		}
		if !p.iterate(step) {
			return cutoff
		}
	}
}
