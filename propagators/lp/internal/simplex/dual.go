package simplex

import "math"

const (
	primalTolerance = 1e-7
	dualTolerance   = 1e-10
	leastWeight     = 1e-4
	// A pivot that differs by more than drift between its row and its column calls for new factors.
	drift = 1e-6
	// The solution is computed afresh with the first new factors after refreshPivots and refreshShare
	// times that work. So it is before a result, if a move was so far that rounding nears the tolerance.
	refreshShare  = 20
	refreshPivots = 100
	farMove       = 1e6
)

// Status is how a solve ended.
type Status uint8

// The statuses.
const (
	Optimal Status = iota
	Infeasible
	// CutOff means that the cost has passed the cutoff.
	CutOff
	// Unfinished means that the budget is spent. The next solve goes on from there.
	Unfinished
)

// iteration is the scratch of a pivot.
type iteration struct {
	violations violations
	column     bundle // between pivots, what nonbasic variables have moved
	pending    bool   // the basic ones have yet to follow
	scratch    vector // by step
	wide       vector // by variable

	// cost follows the moves, in scaled units, and farthest is the longest since the last refresh.
	cost, farthest float64
	refreshedAt    int64
	refreshDue     int

	partialRow, inverseRow, pivotRow, spike []Entry
	steps, basic                            []int32
	breakpoints, passed                     []breakpoint
	blocked                                 Entry // the step and side that proved infeasibility
}

// Solve pivots until it has a result, or has done about so much more Work.
func (p *Problem) Solve(cutoff float64, budget int64) Status {
	if p.reshaped {
		p.restart()
	}
	limit := p.Work() + budget
	status := p.conclude(cutoff, limit)
	if status == Optimal && p.polishSteps > 0 {
		p.polish(limit)
		if p.polishSteps > 0 {
			return Unfinished
		}
		p.concludedAt = math.MaxInt64 // what is left to do is not long
		status = p.conclude(cutoff, limit)
	}
	if status != Unfinished {
		p.concludedAt = p.Pivots
	}
	return status
}

// conclude is pivotUntil, and makes sure of a result that rounding errors may have spoiled.
func (p *Problem) conclude(cutoff float64, limit int64) Status {
	status := p.pivotUntil(cutoff, limit)
	if status != Unfinished && p.farthest > farMove {
		p.restart()
		status = p.pivotUntil(cutoff, limit)
	}
	return status
}

func (p *Problem) isStale() bool { return p.isFull() || p.staleWork > p.factorWork }

func (p *Problem) pivotUntil(cutoff float64, limit int64) Status {
	for {
		p.settle()
		if p.isStale() {
			p.renew()
		}
		if p.Polishes && p.polishSteps == 0 && p.isLong() {
			p.coarse = true
			p.perturb()
			p.Polish()
		}
		if p.exceeds(cutoff) {
			return CutOff
		}
		switch step := p.steepest(); {
		case step == none:
			return Optimal
		case p.Work() >= limit:
			return Unfinished
		case !p.iterate(p.leaving(step)):
			return Infeasible
		}
	}
}

func (p *Problem) exceeds(cutoff float64) bool {
	if p.cost*p.costScale <= cutoff {
		return false
	}
	cost := p.Objective()
	p.cost = cost / p.costScale
	p.work += 2 * len(p.costs)
	return cost > cutoff
}

func (p *Problem) moveToBound(j int32) {
	v := &p.vars[j]
	p.duals[j].direction = v.direction()
	if change := v.bound() - v.value; change != 0 {
		v.value = v.bound()
		p.noteMove(v, change)
		p.pending = true
		p.load(&p.column, p.columns.line(j), lanes{moved: change})
	}
}

func (p *Problem) noteMove(v *variable, change float64) {
	p.cost += v.cost * change
	p.farthest = max(p.farthest, math.Abs(change))
}

// settle lets the basic variables follow the nonbasic ones that have moved.
func (p *Problem) settle() {
	if p.pending {
		p.solveLower(&p.column)
		p.solveUpper(&p.column)
		p.follow(0, 0, 0)
	}
}

// follow applies the solved column to the basic variables, as the entering one moves by so much.
// Their weights follow the dual steepest edge recurrence of Forrest and Goldfarb, given one over
// the pivot, and the leaving variable's weight.
func (p *Problem) follow(move, perPivot, weight float64) {
	var work int
	p.steps, work = p.column.changed(p.steps, len(p.basis))
	cost := p.cost
	for _, step := range p.steps {
		inverse := p.inverse[step]
		if inverse == 0 {
			continue
		}
		x, v := &p.column.at[step], &p.vars[p.basis[step]]
		change := inverse * (move*x.entering + x.moved)
		v.value -= change
		cost -= change * v.cost
		ratio := inverse * x.entering * perPivot
		v.weight += ratio * (ratio*weight - 2*inverse*x.edge)
		if v.weight < leastWeight {
			v.weight = leastWeight
		}
		p.violations.rate(step, v)
	}
	p.cost = cost
	p.column.empty(len(p.basis))
	p.pending = false
	p.work += work + 10*len(p.steps)
	p.Moves++
}

// iterate takes the variable that leaving chose out of the basis. It reports false if nothing can replace it.
func (p *Problem) iterate(step int32) bool {
	out := &p.vars[p.basis[step]]
	out.atUpper = out.value > out.upper
	side := math.Copysign(1, out.value-out.bound())
	p.priceRow()
	entering, flips := p.ratioTest(side, math.Abs(out.value-out.bound()))
	if entering.variable == none {
		p.blocked = Entry{step, side}
		return false
	}
	for _, b := range flips {
		p.vars[b.variable].atUpper = !p.vars[b.variable].atUpper
		p.moveToBound(b.variable)
	}
	size := side * entering.size * p.duals[entering.variable].direction
	p.exchange(step, Entry{entering.variable, size}, side*entering.ratio)
	return true
}

// exchange pivots on an entry of the row that was priced, with a dual step of stride.
// If the factors turn out to be inaccurate it renews them instead, and reports false.
func (p *Problem) exchange(step int32, entering Entry, stride float64) bool {
	leaving := p.basis[step]
	out := &p.vars[leaving]
	p.solveColumn(entering.Index)
	pivot := p.column.at[step].entering * p.inverse[step]
	if math.Abs(pivot-entering.Value) > drift*math.Abs(pivot) && len(p.updates) > 0 || math.Abs(pivot) <= tiny {
		p.restart()
		return false
	}
	p.moveDuals(stride)
	in, weight := &p.vars[entering.Index], out.weight
	move := (out.value - p.column.at[step].moved*p.inverse[step] - out.bound()) / pivot
	p.follow(move, 1/pivot, weight)
	p.noteMove(in, move)
	in.value += move
	in.weight = max(weight/(pivot*pivot), leastWeight)
	in.step = int32(len(p.basis))
	out.value = out.bound()
	out.step = none
	p.duals[entering.Index] = dual{}
	p.duals[leaving] = dual{-stride, out.direction()}
	p.unlist(entering.Index)
	if out.lower < out.upper {
		p.list(leaving)
	}
	p.violations.drop(step)
	p.violations.rate(in.step, in)
	p.replace(step, entering.Index, p.spike, p.partialRow, pivot)
	p.Pivots++
	p.work += 200
	return true
}

// solveColumn solves for the entering variable and the edge weights, beside what has moved.
func (p *Problem) solveColumn(entering int32) {
	p.load(&p.column, p.columns.line(entering), lanes{entering: 1})
	for _, e := range p.inverseRow {
		p.column.at[e.Index].edge = e.Value
		p.column.mask.set(e.Index)
	}
	p.column.credit -= len(p.inverseRow)
	p.solveLower(&p.column)
	var work int
	p.spike, work = p.column.entering(p.spike, len(p.basis))
	p.work += work + 3*len(p.inverseRow)
	p.solveUpper(&p.column)
}

func (p *Problem) moveDuals(stride float64) {
	if stride == 0 {
		return
	}
	duals := p.duals
	for _, e := range p.pivotRow {
		duals[e.Index].reduced -= stride * e.Value
	}
	p.work += len(p.pivotRow)
}
