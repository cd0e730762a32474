package simplex

// restart computes the factors, the reduced costs and the solution afresh.
func (p *Problem) restart() {
	p.basic = p.basic[:0]
	for j := range p.vars {
		if p.vars[j].step != none {
			p.basic = append(p.basic, int32(j))
		}
	}
	if p.reshaped {
		p.transposeRows()
		p.wide.reset(len(p.vars))
		p.reshaped = false
	}
	p.refactor()
	p.refresh()
}

func (p *Problem) listBasic() {
	p.basic = p.basic[:0]
	for step, j := range p.basis {
		if p.inverse[step] != 0 {
			p.basic = append(p.basic, j)
		}
	}
}

// renew makes new factors for a settled solution.
func (p *Problem) renew() {
	p.listBasic()
	intact := p.refactor()
	if !intact || p.Pivots >= p.refreshedAt+refreshPivots && p.work >= p.refreshDue {
		p.refresh()
		return
	}
	p.rateAll()
}

// refactor reports whether the variables listed as basic were a basis.
func (p *Problem) refactor() (intact bool) {
	before := p.work
	p.factorings++
	p.factor(&p.columns, p.width, p.basic)
	intact = true
	for _, j := range p.basis {
		intact = intact && p.vars[j].step != none
	}
	for _, j := range p.basic {
		p.vars[j].step = none
	}
	for step, j := range p.basis {
		p.vars[j].step = int32(step)
	}
	steps := len(p.upper.spans)
	p.scratch.reset(steps)
	p.column.reset(steps)
	p.violations.reset(steps)
	p.work += 400 + 20*len(p.basis)
	p.factorWork = p.work - before
	return intact
}

func (p *Problem) rateAll() {
	for step, j := range p.basis {
		if p.inverse[step] != 0 {
			p.violations.rate(int32(step), &p.vars[j])
		}
	}
	p.work += 3 * len(p.basis)
}

// priceAll computes the reduced costs afresh.
func (p *Problem) priceAll() {
	for j := range p.vars {
		v := &p.vars[j]
		p.duals[j] = dual{reduced: p.perturbed[j]}
		switch {
		case v.step != none:
			p.loadStep(&p.scratch, v.step, p.perturbed[j])
			p.unlist(int32(j))
		case v.lower < v.upper:
			p.list(int32(j))
			p.duals[j].direction = v.direction()
		}
	}
	p.solveUpperTransposed(&p.scratch, 0)
	p.finishInverseRow()
	p.priceRow()
	p.moveDuals(1)
	for step, j := range p.basis {
		if p.inverse[step] != 0 {
			p.duals[j].reduced = 0
		}
	}
	p.work += 6 * len(p.vars)
}

// refresh computes the reduced costs and the solution from new factors.
func (p *Problem) refresh() {
	before := p.work
	p.priceAll()
	p.cost = 0
	for j := range p.vars {
		v := &p.vars[j]
		v.value = 0
		if v.step != none {
			continue
		}
		p.absorb(int32(j))
		v.chooseBound(p.duals[j].reduced)
		p.moveToBound(int32(j))
	}
	p.pending = true
	p.settle()
	p.rateAll()
	p.farthest = 0
	p.refreshedAt = p.Pivots
	p.work += 8 * len(p.vars)
	p.refreshDue = p.work + refreshShare*(p.work-before)
	p.trusted = false
}
