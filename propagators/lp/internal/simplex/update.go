package simplex

// mostUpdates is how many pivots the factors have room for. Large ones cost more to make.
func mostUpdates(rows int) int {
	const fewest, usual, rowsPerUpdate = 64, 200, 32
	return min(fewest+rows, usual+rows/rowsPerUpdate)
}

// update remembers the step that a pivot retired.
type update struct {
	step        int32
	inverse     float64
	column, row span
}

func (f *factors) isFull() bool { return len(f.updates) >= mostUpdates(len(f.rowAt)) }

// load adds a multiple of a column, given by rows, to each lane.
func (f *factors) load(v *bundle, column []Entry, factors lanes) {
	for _, e := range column {
		step := f.stepOf[e.Index]
		v.at[step].subtract(factors, -e.Value)
		v.mask.set(step)
	}
	v.credit -= len(column)
	f.work += stepWork + 3*len(column)
}

// solveLower is the first half of multiplying by the inverse of the basis.
func (f *factors) solveLower(v *bundle) {
	rows, at := len(f.rowAt), v.at
	f.work += v.forward(&f.lower, f.firstLower, rows)
	for i := range f.updates {
		var sum lanes
		for _, e := range f.etas.line(int32(i)) {
			sum.subtract(at[e.Index], -e.Value)
		}
		at[f.updates[i].step] = lanes{}
		if sum.square() > tiny*tiny {
			at[rows+i] = sum
			v.mask.set(int32(rows + i))
		}
	}
	f.chargeStale(stepWork*len(f.updates) + 3*len(f.etas.entries)/2)
}

// solveUpper is the second half, except that each step is yet to be multiplied by its inverse.
func (f *factors) solveUpper(v *bundle) {
	rows := len(f.rowAt)
	f.chargeStale(v.backward(&f.upper, rows, len(f.basis)))
	f.work += v.backward(&f.upper, f.firstUpper, rows)
}

func (f *factors) chargeStale(work int) {
	f.work += work
	f.staleWork += work
}

// loadStep adds to a vector for solveUpperTransposed.
func (f *factors) loadStep(v *vector, step int32, x float64) { v.add(step, x*f.inverse[step]) }

// solveUpperTransposed is the first half of multiplying the inverse of the basis by a vector
// that is zero before some step. It leaves noise at the retired steps.
func (f *factors) solveUpperTransposed(v *vector, from int32) {
	f.work += v.forward(&f.upperRows, int(from), len(f.basis))
}

// solveLowerTransposed is the second half. The result is by the steps of the rows.
func (f *factors) solveLowerTransposed(v *vector) {
	rows, at := len(f.rowAt), v.at
	for i := range f.updates {
		at[f.updates[i].step] = 0
	}
	work := 3 * len(f.updates)
	for i := len(f.updates) - 1; i >= 0; i-- {
		x := at[rows+i]
		at[rows+i] = 0
		if x*x > tiny*tiny {
			line := f.etas.line(int32(i))
			v.addScaled(line, x)
			work += stepWork + len(line)
		}
	}
	f.chargeStale(work)
	f.work += v.backward(&f.lowerRows, f.firstLower, rows)
}

// replace is the update of Forrest and Tomlin. It retires a step, and gives v a new one at the
// end, so that U stays a triangle. The spike is v's column after solveLower, and the multipliers
// are the step's unit vector after solveUpperTransposed: their sum of rows of U is the new row.
// Entries that point to the retired step stay, as nothing is passed on from there.
func (f *factors) replace(step, v int32, spike, multipliers []Entry, pivot float64) {
	last, old := int32(len(f.basis)), f.inverse[step]
	for _, e := range multipliers {
		if f.inverse[e.Index] != 0 {
			f.etas.entries = append(f.etas.entries, Entry{e.Index, e.Value / old})
		}
	}
	f.etas.endLine()
	f.updates = append(f.updates, update{step, old, f.upper.spans[step], f.upperRows.spans[step]})
	f.inverse[step] = 0
	f.upper.spans[step] = span{}
	f.upperRows.spans[step] = span{}
	inverse, start := old/pivot, len(f.upper.entries)
	for _, e := range spike {
		if e.Index != step {
			f.upper.entries = append(f.upper.entries, Entry{e.Index, e.Value * inverse})
			f.upperRows.push(e.Index, Entry{last, e.Value * inverse})
		}
	}
	f.upper.enclose(last, start)
	f.inverse = append(f.inverse, inverse)
	f.basis = append(f.basis, v)
	f.work += 3*len(multipliers) + 6*len(spike)
}

// revert undoes all but so many updates.
func (f *factors) revert(kept int) {
	for len(f.updates) > kept {
		u, last := f.updates[len(f.updates)-1], int32(len(f.basis)-1)
		for _, e := range f.upper.line(last) {
			f.upperRows.spans[e.Index].end--
		}
		f.upper.entries = f.upper.entries[:f.upper.spans[last].start]
		f.upper.spans[last] = span{}
		f.inverse[u.step] = u.inverse
		f.upper.spans[u.step] = u.column
		f.upperRows.spans[u.step] = u.row
		f.updates = f.updates[:len(f.updates)-1]
		f.inverse, f.basis = f.inverse[:last], f.basis[:last]
	}
	f.etas.truncate(kept)
}
