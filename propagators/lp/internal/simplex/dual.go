package simplex

import (
	"math"
	"math/bits"
	"slices"
)

const (
	primalTolerance = 1e-7
	dualTolerance   = 1e-10
	pivotShare      = 1e-3
	leastWeight     = 1e-4
	// A pivot that differs by more than drift between its row and its column calls for new factors.
	drift = 1e-6
	// Factors last for maxUpdates pivots, and one more for each rowsPerUpdate, as they cost more to make.
	maxUpdates    = 200
	rowsPerUpdate = 32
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
	suspects bitset // the steps whose variable may be out of bounds
	moved    vector // what nonbasic variables have moved, yet to be passed on to the basic ones
	pending  bool
	scratch  vector // by step
	wide     vector // by variable

	inverseRow, pivotRow, pivotColumn, changes []Entry
	breakpoints, passed                        []breakpoint
	blocked                                    Entry // the step and side that proved infeasibility
}

// Solve pivots until it has a result, or has done about so much more Work.
func (p *Problem) Solve(cutoff float64, budget int64) Status {
	if p.reshaped {
		p.refactor()
	}
	for limit := p.Work() + budget; ; {
		if p.etaWork > p.factorWork || len(p.etaPivots) >= maxUpdates+len(p.basis)/rowsPerUpdate {
			p.refactor()
		}
		p.settle()
		if p.Objective() > cutoff {
			return CutOff
		}
		step := p.leaving()
		switch {
		case step == none:
			return Optimal
		case p.Work() >= limit:
			return Unfinished
		case !p.iterate(step):
			return Infeasible
		}
	}
}

// refactor computes the factors, the reduced costs and the solution afresh.
func (p *Problem) refactor() {
	before, rows := p.work, p.rows.lines()
	p.factorings++
	if p.reshaped {
		p.columns.transpose(&p.rows, len(p.vars))
		p.scratch.reset(rows)
		p.wide.reset(len(p.vars))
		p.suspects, p.reshaped = zeroed(p.suspects, words(rows)), false
		p.work += 3*len(p.rows.entries) + 2*len(p.vars)
		before = p.work
	}
	p.factor(&p.columns, p.width, func(v int32) bool { return p.vars[v].step != none })
	for j := range p.vars {
		p.vars[j].step, p.vars[j].reduced = none, 0
	}
	for step, v := range p.basis {
		p.vars[v].step, p.vars[v].value = int32(step), 0
		p.suspects.set(int32(step))
		if v < p.width {
			p.scratch.add(int32(step), p.perturbed[v])
		}
	}
	p.priceRow()
	for j, cost := range p.perturbed {
		p.vars[j].reduced = cost
	}
	for _, e := range p.pivotRow {
		p.vars[e.Index].reduced -= e.Value
	}
	p.moved.reset(rows)
	for j := range p.vars {
		if v := &p.vars[j]; v.step == none {
			v.value = 0
			v.chooseBound()
			p.moveToBound(int32(j))
		}
	}
	p.work += 6 * len(p.vars)
	p.factorWork = p.work - before
}

// priceRow turns the scratch vector into its row of the inverse and of the tableau.
func (p *Problem) priceRow() {
	p.solveTransposed(&p.scratch)
	p.inverseRow = p.scratch.drain(p.inverseRow)
	for _, e := range p.inverseRow {
		row := p.rows.line(p.rowAt[e.Index])
		p.wide.addScaled(row, e.Value)
		p.work += 4 + len(row)
	}
	p.pivotRow = p.wide.drain(p.pivotRow)
	p.work += len(p.wide.mask) + 5*len(p.pivotRow)
}

func (p *Problem) moveToBound(j int32) {
	v := &p.vars[j]
	if change := v.bound() - v.value; change != 0 {
		v.value, p.pending = v.bound(), true
		p.load(&p.moved, p.columns.line(j), change)
	}
}

// settle lets the basic variables follow the nonbasic ones that have moved.
func (p *Problem) settle() {
	if p.pending {
		p.solve(&p.moved)
		p.changes, p.pending = p.moved.drain(p.changes), false
		p.shift(p.changes, 1)
	}
}

func (p *Problem) shift(column []Entry, by float64) {
	for _, e := range column {
		p.vars[p.basis[e.Index]].value -= by * e.Value
		p.suspects.set(e.Index)
	}
	p.work += 4 * len(column)
	p.Moves++
}

// leaving returns the step of the variable that is furthest out of bounds along its edge.
func (p *Problem) leaving() int32 {
	best, steepest := int32(none), 0.0
	for w, word := range p.suspects {
		p.work += 1 + 2*bits.OnesCount64(word)
		for ; word != 0; word &= word - 1 {
			b := bits.TrailingZeros64(word)
			j := p.basis[w<<6|b]
			v := &p.vars[j]
			excess := v.value - v.upper
			if excess < 0 {
				excess = v.lower - v.value
			}
			if excess <= primalTolerance {
				p.suspects[w] &^= 1 << b
			} else if excess*excess > steepest*p.weights[j] {
				best, steepest = int32(w<<6|b), excess*excess/p.weights[j]
			}
		}
	}
	return best
}

// iterate takes the variable of a step out of the basis. It reports false if nothing can replace it.
func (p *Problem) iterate(step int32) bool {
	out := &p.vars[p.basis[step]]
	out.atUpper = out.value > out.upper
	side := math.Copysign(1, out.value-out.bound())
	p.scratch.add(step, 1)
	p.priceRow()
	entering, flips := p.ratioTest(side, math.Abs(out.value-out.bound()))
	if entering.variable == none {
		p.blocked = Entry{step, side}
		return false
	}
	p.load(&p.scratch, p.columns.line(entering.variable), 1)
	p.solve(&p.scratch)
	pivot := p.scratch.at[step]
	p.pivotColumn = p.scratch.drain(p.pivotColumn)
	if math.Abs(math.Abs(pivot)-entering.size) > drift*entering.size && len(p.etaPivots) > 0 || math.Abs(pivot) <= tiny {
		p.refactor()
		return true
	}
	for _, b := range flips {
		p.vars[b.variable].atUpper = !p.vars[b.variable].atUpper
		p.moveToBound(b.variable)
	}
	p.settle()
	if stride := side * entering.ratio; stride != 0 {
		for _, e := range p.pivotRow {
			p.vars[e.Index].reduced -= stride * e.Value
		}
	}
	p.updateWeights(entering.variable, pivot)
	in, move := &p.vars[entering.variable], (out.value-out.bound())/pivot
	p.shift(p.pivotColumn, move)
	in.value, in.step, in.reduced = in.value+move, step, 0
	out.value, out.step, out.reduced = out.bound(), none, -side*entering.ratio
	p.replace(step, entering.variable, p.pivotColumn)
	p.Pivots++
	p.work += 100
	return true
}

// updateWeights is the dual steepest edge recurrence of Forrest and Goldfarb.
func (p *Problem) updateWeights(entering int32, pivot float64) {
	var norm float64
	for _, e := range p.inverseRow {
		norm += e.Value * e.Value
	}
	p.scratch.addScaled(p.inverseRow, 1)
	p.solve(&p.scratch)
	for _, e := range p.pivotColumn {
		ratio, weight := e.Value/pivot, &p.weights[p.basis[e.Index]]
		if *weight += ratio * (ratio*norm - 2*p.scratch.at[e.Index]); *weight < leastWeight {
			*weight = leastWeight
		}
	}
	p.weights[entering] = max(norm/(pivot*pivot), leastWeight)
	p.changes = p.scratch.drain(p.changes)
	p.work += 4*len(p.pivotColumn) + 2*len(p.changes)
}

// breakpoint is the dual step at which a reduced cost changes sign, with the size of its pivot.
type breakpoint struct {
	ratio, size float64
	variable    int32
}

// ratioTest passes breakpoints for as long as flipping their variables to the other bound
// leaves some of the excess. It returns the entering variable and those to flip.
func (p *Problem) ratioTest(side, excess float64) (breakpoint, []breakpoint) {
	heap := p.breakpoints[:0]
	for _, e := range p.pivotRow {
		v := &p.vars[e.Index]
		size, reduced := side*e.Value, v.reduced
		if v.atUpper {
			size, reduced = -size, -reduced
		}
		if size > singular && v.step == none && v.lower < v.upper {
			heap = append(heap, breakpoint{max(reduced, 0) / size, size, e.Index})
		}
	}
	p.breakpoints, p.passed = heap, p.passed[:0]
	for i := len(heap)/2 - 1; i >= 0; i-- {
		siftDown(heap, i)
	}
	p.work += 8 * len(heap)
	// Past the last flip, a larger pivot is worth a dual infeasibility within the tolerance (Harris).
	best, reach, largest := none, math.MaxFloat64, 0.0
	for len(heap) > 0 && heap[0].ratio <= reach {
		b := heap[0]
		heap[0], heap = heap[len(heap)-1], heap[:len(heap)-1]
		siftDown(heap, 0)
		v := &p.vars[b.variable]
		if excess -= b.size * (v.upper - v.lower); excess <= primalTolerance {
			reach = min(reach, b.ratio+dualTolerance/b.size)
			if best == none || b.size > p.passed[best].size {
				best = len(p.passed)
			}
		}
		if reach == math.MaxFloat64 {
			largest = max(largest, b.size)
		}
		p.passed = append(p.passed, b)
		p.work += 20
	}
	if best == none {
		return breakpoint{variable: none}, nil
	}
	for p.passed[best].size < pivotShare*largest { // a shorter step is better than a poor pivot
		best--
	}
	entering := p.passed[best]
	return entering, slices.DeleteFunc(p.passed[:best], func(b breakpoint) bool {
		return (entering.ratio-b.ratio)*b.size <= dualTolerance
	})
}

func siftDown(heap []breakpoint, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].ratio < heap[child].ratio {
			child++
		}
		if heap[i].ratio <= heap[child].ratio {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}
