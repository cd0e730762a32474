package simplex

const (
	// polishTolerance is how wrong the sign of a reduced cost may stay.
	polishTolerance = 1e-11
	// polishPivot is the least entry of a column on which the primal method pivots.
	polishPivot = 1e-7
)

// Polish makes the next Solve go on to an optimum of the costs as they were given, which is what a
// proof needs where variables lack bounds.
func (p *Problem) Polish() {
	if p.polishSteps == 0 {
		p.polishSteps = longPivots + len(p.vars) - int(p.width)
	}
}

// polish takes the perturbation away, runs the primal simplex method from the optimum that it led to,
// and perturbs finely in a way that keeps the basis optimal.
func (p *Problem) polish(limit int64) {
	p.coarse = false
	for j := range p.vars {
		p.perturbed[j] = p.vars[j].cost
	}
	p.priceAll()
	for p.polishSteps > 0 {
		p.polishSteps--
		if entering := p.mostAttractive(); entering == none || !p.improve(entering) {
			p.polishSteps = 0
		}
		if p.Work() >= limit {
			break
		}
		if p.isStale() {
			p.listBasic()
			if !p.refactor() {
				p.polishSteps = 0
				p.refresh()
			}
			p.rateAll()
		}
	}
	p.perturb()
}

func (p *Problem) mostAttractive() int32 {
	best, steepest := int32(none), -polishTolerance
	for j, d := range p.duals {
		if slope := d.reduced * d.direction; slope < steepest {
			best, steepest = int32(j), slope
		}
	}
	p.work += len(p.duals)
	return best
}

// improve moves a variable off its bound as far as the others allow. It reports false on a numerical fault.
func (p *Problem) improve(entering int32) bool {
	in, d := &p.vars[entering], p.duals[entering]
	step, falls := p.blocking(entering)
	if step == none {
		in.atUpper = !in.atUpper
		p.moveToBound(entering)
		p.settle()
		return true
	}
	p.vars[p.basis[step]].atUpper = !falls
	p.invertRow(step)
	p.priceRow()
	for _, e := range p.pivotRow {
		if e.Index == entering {
			return p.exchange(step, e, d.reduced/e.Value)
		}
	}
	return false
}

// blocking is Harris's ratio test. It returns the step of the variable that first reaches a bound,
// and whether that falls to it, or none if the entering one reaches its own other bound.
func (p *Problem) blocking(entering int32) (step int32, falls bool) {
	p.load(&p.column, p.columns.line(entering), lanes{entering: p.duals[entering].direction})
	p.solveLower(&p.column)
	p.solveUpper(&p.column)
	var work int
	p.spike, work = p.column.entering(p.spike, len(p.basis))
	p.column.empty(len(p.basis))
	p.work += work + 2*stepWork*len(p.spike)
	room := func(e Entry) (distance, size float64) {
		v, fall := &p.vars[p.basis[e.Index]], e.Value*p.inverse[e.Index]
		if fall > 0 {
			return max(v.value-v.lower, 0), fall
		}
		return max(v.upper-v.value, 0), -fall
	}
	width := p.vars[entering].upper - p.vars[entering].lower
	reach := width
	for _, e := range p.spike {
		if distance, size := room(e); size > polishPivot {
			reach = min(reach, (distance+primalTolerance/4)/size)
		}
	}
	if reach == width {
		return none, false
	}
	step = none
	largest := polishPivot
	for _, e := range p.spike {
		if distance, size := room(e); size > largest && distance <= reach*size {
			step, largest = e.Index, size
			falls = e.Value*p.inverse[e.Index] > 0
		}
	}
	return step, falls
}
