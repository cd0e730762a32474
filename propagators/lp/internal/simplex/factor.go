package simplex

import "math"

const (
	singular = 1e-9
	none     = -1
	// spareEntries is the room in each row of U for what updates add.
	spareEntries = 2
)

// factors hold a basis as L U D, with unit triangles and a diagonal. Rows and basic variables
// are both numbered by the step at which they were eliminated. See replace for later pivots.
type factors struct {
	lower, upper         elastic // by column, without the diagonal
	lowerRows, upperRows elastic
	inverse              []float64 // of D, and 0 at a step that is retired

	basis  []int32 // the variable of each step
	rowAt  []int32
	stepOf []int32 // by row
	// U has no columns before firstUpper, and L none before firstLower.
	firstUpper, firstLower int

	etas    matrix
	updates []update

	// work counts entries touched; staleWork is the part that factoring again would have saved.
	work, staleWork int
	singletons
	nucleus
}

// singletons is the scratch of the triangular parts. Candidates are the structural basic variables.
type singletons struct {
	candidates         []int32
	byCandidate, byRow elastic // their entries in the rows whose slack is not basic
	counts             []int32
	placed             []bool
	single             []int32 // lines that had one entry left
}

// factor takes triangular parts first, which cause no fill, and then the nucleus. Dependent
// columns are replaced by slacks. The variables from firstSlack on are the slacks of the rows.
func (f *factors) factor(columns *matrix, firstSlack int32, basic []int32) {
	rows := columns.lines() - int(firstSlack)
	steps := rows + mostUpdates(rows)
	f.lower.reset(rows)
	f.upper.reset(steps)
	f.etas.reset()
	f.updates = f.updates[:0]
	f.inverse, f.basis, f.rowAt = f.inverse[:0], f.basis[:0], f.rowAt[:0]
	f.stepOf = zeroed(f.stepOf, rows)
	for row := range f.stepOf {
		f.stepOf[row] = none
	}
	f.candidates = f.candidates[:0]
	for _, v := range basic {
		if v < firstSlack {
			f.candidates = append(f.candidates, v)
		} else {
			f.addStep(v, v-firstSlack, -1)
		}
	}
	f.firstUpper = len(f.basis)
	f.listCandidates(columns)
	f.takeColumnSingletons(columns)
	f.firstLower = len(f.basis)
	f.takeRowSingletons(columns)
	f.takeNucleus(columns)
	for row := range int32(rows) {
		if f.stepOf[row] == none {
			f.addStep(firstSlack+row, row, -1)
		}
	}
	for i := range f.lower.entries {
		f.lower.entries[i].Index = f.stepOf[f.lower.entries[i].Index]
	}
	f.lowerRows.transpose(&f.lower, rows, 0)
	f.upperRows.transpose(&f.upper, steps, spareEntries)
	f.work += 30*rows + 60*len(f.candidates) + 10*(len(f.lower.entries)+len(f.upper.entries))
	f.staleWork = 0
}

func (f *factors) addStep(v, row int32, inverse float64) {
	f.stepOf[row] = int32(len(f.basis))
	f.inverse = append(f.inverse, inverse)
	f.basis = append(f.basis, v)
	f.rowAt = append(f.rowAt, row)
}

// pivot makes the next step of a column to which the earlier steps have been applied.
func (f *factors) pivot(v int32, column []Entry, on Entry) {
	inverse, lower, upper := 1/on.Value, len(f.lower.entries), len(f.upper.entries)
	for _, e := range column {
		switch step := f.stepOf[e.Index]; {
		case step != none:
			f.upper.entries = append(f.upper.entries, Entry{step, e.Value * inverse})
		case e.Index != on.Index:
			f.lower.entries = append(f.lower.entries, Entry{e.Index, e.Value * inverse})
		}
	}
	f.lower.enclose(int32(len(f.basis)), lower)
	f.upper.enclose(int32(len(f.basis)), upper)
	f.addStep(v, on.Index, inverse)
}

func (f *factors) listCandidates(columns *matrix) {
	f.byCandidate.reset(len(f.candidates))
	for c, v := range f.candidates {
		start := len(f.byCandidate.entries)
		for _, e := range columns.line(v) {
			if f.stepOf[e.Index] == none {
				f.byCandidate.entries = append(f.byCandidate.entries, e)
			}
		}
		f.byCandidate.enclose(int32(c), start)
	}
	f.byRow.transpose(&f.byCandidate, len(f.stepOf), 0)
	f.placed = zeroed(f.placed, len(f.candidates))
}

// countEntries starts on the singletons among the lines of a matrix.
func (f *factors) countEntries(m *elastic) {
	f.counts = zeroed(f.counts, len(m.spans))
	for i := range int32(len(m.spans)) {
		f.counts[i] = m.size(i)
		if f.counts[i] == 1 {
			f.single = append(f.single, i)
		}
	}
}

// strike takes a line out of the counts of those that cross it.
func (f *factors) strike(line []Entry) {
	for _, e := range line {
		f.counts[e.Index]--
		if f.counts[e.Index] == 1 {
			f.single = append(f.single, e.Index)
		}
	}
}

func pop(stack *[]int32) int32 {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}

func (f *factors) takeColumnSingletons(columns *matrix) {
	f.countEntries(&f.byCandidate)
	for len(f.single) > 0 {
		c := pop(&f.single)
		for _, e := range f.byCandidate.line(c) {
			if f.stepOf[e.Index] == none && math.Abs(e.Value) >= singular {
				f.placed[c] = true
				f.pivot(f.candidates[c], columns.line(f.candidates[c]), e)
				f.strike(f.byRow.line(e.Index))
				break
			}
		}
	}
}

func (f *factors) takeRowSingletons(columns *matrix) {
	f.countEntries(&f.byRow)
	for len(f.single) > 0 {
		row := pop(&f.single)
		if f.stepOf[row] != none {
			continue
		}
		for _, e := range f.byRow.line(row) {
			if c := e.Index; !f.placed[c] && math.Abs(e.Value) >= singular {
				f.placed[c] = true
				f.pivot(f.candidates[c], columns.line(f.candidates[c]), Entry{row, e.Value})
				f.strike(f.byCandidate.line(c))
				break
			}
		}
	}
}
