package simplex

import (
	"math"
	"math/bits"
)

const (
	// maxGrowth limits by how much a chain of triangular steps may magnify a spike.
	maxGrowth = 100
	singular  = 1e-9
	none      = -1
)

// factors hold a basis as L U, times an eta matrix for each later pivot. Rows and basic
// variables are both numbered by the step at which they were eliminated.
type factors struct {
	lower, upper         matrix // by column, without the diagonal
	lowerRows, upperRows matrix
	inverse              []float64 // of the diagonal of U
	etas                 matrix
	etaPivots            []Entry

	basis  []int32 // the variable of each step
	rowAt  []int32
	stepOf []int32 // by row

	// work counts entries touched; etaWork is the part that factoring again would have saved.
	work, etaWork int
	elimination
}

// elimination is the scratch of one factoring. Candidates are the structural basic variables.
type elimination struct {
	candidates         []int32
	byCandidate, byRow matrix // their entries in the rows whose slack is not basic
	rowCount, colCount []int32
	growth             []float64 // by row: an estimate of how large spikes have become in it
	placed             []bool
	single, double     []int32 // lines that had one, or two, entries left
	spikes             []int32
	dense              vector
	reached            bitset
	eliminated         []Entry
}

// factor takes triangular parts first, which cause no fill. Columns that stand in their way
// are put off as spikes, and eliminated last. Dependent ones are replaced by slacks.
// The variables from firstSlack on are the slacks of the rows.
func (f *factors) factor(columns *matrix, firstSlack int32, isBasic func(int32) bool) {
	rows := columns.lines() - int(firstSlack)
	f.lower.reset()
	f.upper.reset()
	f.etas.reset()
	f.inverse, f.etaPivots, f.basis, f.rowAt = f.inverse[:0], f.etaPivots[:0], f.basis[:0], f.rowAt[:0]
	f.stepOf, f.candidates, f.spikes = zeroed(f.stepOf, rows), f.candidates[:0], f.spikes[:0]
	for row := range int32(rows) {
		if f.stepOf[row] = none; isBasic(firstSlack + row) {
			f.pivot(firstSlack+row, columns.line(firstSlack+row), row)
		}
	}
	f.byCandidate.reset()
	for v := range firstSlack {
		if !isBasic(v) {
			continue
		}
		f.candidates = append(f.candidates, v)
		for _, e := range columns.line(v) {
			if f.stepOf[e.Index] == none {
				f.byCandidate.entries = append(f.byCandidate.entries, e)
			}
		}
		f.byCandidate.endLine()
	}
	f.byRow.transpose(&f.byCandidate, rows)
	f.placed = zeroed(f.placed, len(f.candidates))
	f.takeColumnSingletons(columns)
	f.takeRowSingletons(columns)
	f.dense.reset(rows)
	f.reached = zeroed(f.reached, words(rows))
	for i := len(f.spikes) - 1; i >= 0; i-- {
		f.takeSpike(f.spikes[i], columns.line(f.spikes[i]))
	}
	for row := range int32(rows) {
		if f.stepOf[row] == none {
			f.pivot(firstSlack+row, columns.line(firstSlack+row), row)
		}
	}
	for i := range f.lower.entries {
		f.lower.entries[i].Index = f.stepOf[f.lower.entries[i].Index]
	}
	f.lowerRows.transpose(&f.lower, rows)
	f.upperRows.transpose(&f.upper, rows)
	f.work += 24*rows + int(firstSlack) + 8*(len(f.lower.entries)+len(f.upper.entries))
	f.etaWork = 0
}

// pivot makes the next step of a column to which the earlier steps have been applied.
func (f *factors) pivot(v int32, column []Entry, row int32) {
	var inverse float64
	start := len(f.lower.entries)
	for _, e := range column {
		switch step := f.stepOf[e.Index]; {
		case e.Index == row:
			inverse = 1 / e.Value
		case step == none:
			f.lower.entries = append(f.lower.entries, e)
		default:
			f.upper.entries = append(f.upper.entries, Entry{step, e.Value})
		}
	}
	for i := start; i < len(f.lower.entries); i++ {
		f.lower.entries[i].Value *= inverse
	}
	f.lower.endLine()
	f.upper.endLine()
	f.stepOf[row] = int32(len(f.basis))
	f.inverse, f.basis, f.rowAt = append(f.inverse, inverse), append(f.basis, v), append(f.rowAt, row)
}

// largest returns the entry of greatest magnitude among the rows that are left.
func (f *factors) largest(column []Entry) Entry {
	best := Entry{none, 0}
	for _, e := range column {
		if size := math.Abs(e.Value); f.stepOf[e.Index] == none && size > best.Value {
			best = Entry{e.Index, size}
		}
	}
	return best
}

func pop(stack *[]int32) int32 {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}

func (f *factors) takeColumnSingletons(columns *matrix) {
	f.colCount, f.single = zeroed(f.colCount, len(f.candidates)), f.single[:0]
	for c := range int32(len(f.candidates)) {
		if f.colCount[c] = int32(len(f.byCandidate.line(c))); f.colCount[c] == 1 {
			f.single = append(f.single, c)
		}
	}
	for len(f.single) > 0 {
		c := pop(&f.single)
		only := f.largest(f.byCandidate.line(c))
		if only.Value < singular {
			continue
		}
		f.placed[c] = true
		f.pivot(f.candidates[c], columns.line(f.candidates[c]), only.Index)
		for _, e := range f.byRow.line(only.Index) {
			if f.colCount[e.Index]--; f.colCount[e.Index] == 1 {
				f.single = append(f.single, e.Index)
			}
		}
	}
}

func (f *factors) takeRowSingletons(columns *matrix) {
	f.rowCount, f.growth, f.double = zeroed(f.rowCount, len(f.stepOf)), zeroed(f.growth, len(f.stepOf)), f.double[:0]
	for row := range int32(len(f.stepOf)) {
		if f.stepOf[row] == none {
			f.setRowCount(row, int32(len(f.byRow.line(row))))
		}
	}
	for next := int32(0); int(next) < len(f.candidates); {
		var row int32
		switch {
		case len(f.single) > 0:
			row = pop(&f.single)
		case len(f.double) > 0:
			row = pop(&f.double)
		case f.placed[next]:
			next++
			continue
		default:
			row = f.shortestRow(next)
		}
		chosen := Entry{next, 0}
		if row != none {
			if f.rowCount[row] == 0 {
				continue
			}
			chosen = f.longestColumn(row)
		}
		f.place(columns, chosen.Index, row, math.Abs(chosen.Value))
	}
}

// place pivots a candidate on its entry of the given size if that is alone in its row and
// stable, and else makes it a spike.
func (f *factors) place(columns *matrix, candidate, row int32, size float64) {
	v, own, growth := f.candidates[candidate], f.byCandidate.line(candidate), 1.0
	if row != none && f.rowCount[row] == 1 && size >= singular && f.growth[row]*f.largest(own).Value <= maxGrowth*size {
		f.pivot(v, columns.line(v), row)
		growth = f.growth[row] / size
	} else {
		f.spikes = append(f.spikes, v)
	}
	f.placed[candidate] = true
	for _, e := range own {
		if f.rowCount[e.Index] > 0 {
			f.setRowCount(e.Index, f.rowCount[e.Index]-1)
			f.growth[e.Index] = max(f.growth[e.Index], growth*math.Abs(e.Value))
		}
	}
}

func (f *factors) setRowCount(row, count int32) {
	switch f.rowCount[row] = count; count {
	case 1:
		f.single = append(f.single, row)
	case 2:
		f.double = append(f.double, row)
	}
}

func (f *factors) shortestRow(candidate int32) int32 {
	best := int32(none)
	for _, e := range f.byCandidate.line(candidate) {
		if count := f.rowCount[e.Index]; count > 0 && (best == none || count < f.rowCount[best]) {
			best = e.Index
		}
	}
	return best
}

func (f *factors) longestColumn(row int32) Entry {
	best := Entry{none, 0}
	for _, e := range f.byRow.line(row) {
		if !f.placed[e.Index] && (best.Index == none || f.colCount[e.Index] > f.colCount[best.Index]) {
			best = e
		}
	}
	f.work += len(f.byRow.line(row))
	return best
}

func (f *factors) takeSpike(v int32, column []Entry) {
	f.spread(column, 1)
	for w := range f.reached {
		for f.reached[w] != 0 {
			step := int32(w<<6 | bits.TrailingZeros64(f.reached[w]))
			f.reached[w] &= f.reached[w] - 1
			if x := f.dense.at[f.rowAt[step]]; math.Abs(x) > tiny {
				f.spread(f.lower.line(step), -x)
			}
		}
	}
	f.eliminated = f.dense.drain(f.eliminated)
	if best := f.largest(f.eliminated); best.Value >= singular {
		f.pivot(v, f.eliminated, best.Index)
	}
	f.work += 2 * len(f.reached)
}

func (f *factors) spread(column []Entry, factor float64) {
	for _, e := range column {
		f.dense.add(e.Index, factor*e.Value)
		if step := f.stepOf[e.Index]; step != none {
			f.reached.set(step)
		}
	}
	f.work += 4 + 2*len(column)
}

// load adds a multiple of a column, given by rows, to a vector for solve.
func (f *factors) load(v *vector, column []Entry, factor float64) {
	for _, e := range column {
		v.add(f.stepOf[e.Index], factor*e.Value)
	}
	f.work += len(column)
}

// solve replaces v by the inverse of the basis times v.
func (f *factors) solve(v *vector) {
	f.work += f.lower.forward(v, nil) + f.upper.backward(v, f.inverse)
	work := len(f.etaPivots)
	for i, p := range f.etaPivots {
		if x := v.at[p.Index]; math.Abs(x) > tiny {
			line := f.etas.line(int32(i))
			v.addScaled(line, -x*p.Value)
			v.at[p.Index] = x * p.Value
			work += len(line)
		}
	}
	f.work, f.etaWork = f.work+work, f.etaWork+work
}

// solveTransposed replaces v by v times the inverse of the basis.
func (f *factors) solveTransposed(v *vector) {
	at := v.at
	for i := len(f.etaPivots) - 1; i >= 0; i-- {
		p := f.etaPivots[i]
		x := at[p.Index]
		for _, e := range f.etas.line(int32(i)) {
			x -= e.Value * at[e.Index]
		}
		if at[p.Index] = x * p.Value; x != 0 {
			v.mask.set(p.Index)
		}
	}
	work := len(f.etas.entries)/2 + 2*len(f.etaPivots)
	f.work += work + f.upperRows.forward(v, f.inverse) + f.lowerRows.backward(v, nil)
	f.etaWork += work
}

// replace puts v, whose solved column is given, in the place of the variable of a step.
func (f *factors) replace(step, v int32, column []Entry) {
	for _, e := range column {
		if e.Index == step {
			f.etaPivots = append(f.etaPivots, Entry{step, 1 / e.Value})
		} else {
			f.etas.entries = append(f.etas.entries, e)
		}
	}
	f.etas.endLine()
	f.basis[step] = v
}
