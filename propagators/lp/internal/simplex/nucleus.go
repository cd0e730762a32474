package simplex

import "math"

const (
	// A pivot is at least pivotThreshold of the largest entry left in its column.
	pivotThreshold = 0.1
	// searchedLines is how many lines are compared for one pivot.
	searchedLines = 4
	// fillRoom is what a line may grow by before it moves.
	fillRoom = 4
)

// nucleus is the scratch for the part of a basis that is not triangular. It is eliminated by
// Markowitz's rule with a threshold.
type nucleus struct {
	// A candidate's column is split into the rows that are left and those that have a step.
	active, finished elastic
	crossing         elastic // by row: the candidates in it, without values
	columnsBySize    buckets
	rowsBySize       buckets
	largest          []float64 // by candidate, or 0 if not known
	multipliers      []float64 // by row
	seenIn           []int32   // by row: the last visit to a column that had it
	visits           int32
	eliminated       []Entry
}

// buckets are doubly linked lists of lines, one for each size. The heads follow the lines.
type buckets struct {
	next, previous []int32
	lines          int32
}

func (b *buckets) reset(lines, largest int) {
	b.lines = int32(lines)
	b.next = zeroed(b.next, lines+largest+1)
	b.previous = zeroed(b.previous, lines+largest+1)
	for head := b.lines; int(head) < len(b.next); head++ {
		b.next[head], b.previous[head] = head, head
	}
}

func (b *buckets) first(size int32) int32 { return b.next[b.lines+size] }

func (b *buckets) insert(line, size int32) {
	head := b.lines + size
	after := b.next[head]
	b.next[line], b.previous[line] = after, head
	b.next[head], b.previous[after] = line, line
}

func (b *buckets) remove(line int32) {
	before, after := b.previous[line], b.next[line]
	b.next[before], b.previous[after] = after, before
}

func (f *factors) takeNucleus(columns *matrix) {
	left := len(f.candidates) - (len(f.basis) - f.firstUpper)
	if left == 0 {
		return
	}
	longest := max(left, len(f.stepOf)-len(f.basis))
	f.loadNucleus(columns, longest)
	for range left {
		c, on := f.choosePivot(int32(longest))
		if c == none {
			return
		}
		f.eliminate(c, on)
	}
}

func (f *factors) loadNucleus(columns *matrix, longest int) {
	rows, candidates := len(f.stepOf), len(f.candidates)
	f.active.reset(candidates)
	f.finished.reset(candidates)
	f.crossing.reset(rows)
	f.columnsBySize.reset(candidates, longest)
	f.rowsBySize.reset(rows, longest)
	f.largest = zeroed(f.largest, candidates)
	f.multipliers = zeroed(f.multipliers, rows)
	f.seenIn = zeroed(f.seenIn, rows)
	f.visits = 0
	for row := range int32(rows) {
		if f.stepOf[row] == none {
			f.crossing.reserve(row, f.counts[row]+fillRoom)
			f.rowsBySize.insert(row, f.counts[row])
		}
	}
	for c := range int32(candidates) {
		if f.placed[c] {
			continue
		}
		column := columns.line(f.candidates[c])
		f.active.reserve(c, f.byCandidate.size(c)+fillRoom)
		f.finished.reserve(c, int32(len(column))+fillRoom)
		for _, e := range column {
			if f.stepOf[e.Index] == none {
				f.active.push(c, e)
				f.crossing.push(e.Index, Entry{Index: c})
			} else {
				f.finished.push(c, e)
			}
		}
		f.columnsBySize.insert(c, f.active.size(c))
		f.work += 40 + 8*len(column)
	}
}

// leastPivot returns how large an entry of a candidate must be.
func (f *factors) leastPivot(c int32) float64 {
	if f.largest[c] == 0 {
		largest := 0.0
		for _, e := range f.active.line(c) {
			if size := math.Abs(e.Value); size > largest {
				largest = size
			}
		}
		f.largest[c] = largest
		f.work += int(f.active.size(c))
	}
	return max(pivotThreshold*f.largest[c], singular)
}

// choice is the best pivot so far, with the most fill that it can cause.
type choice struct {
	candidate int32
	on        Entry
	fill      int
}

// choosePivot looks at the shortest columns and rows. It returns none if what is left is singular.
func (f *factors) choosePivot(longest int32) (candidate int32, on Entry) {
	best, searched := choice{candidate: none, fill: math.MaxInt}, 0
	settled := func(size int32) bool {
		searched++
		return best.candidate != none && (searched >= searchedLines || best.fill <= int(size-1)*int(size-1))
	}
	for size := int32(1); size <= longest; size++ {
		for c := f.columnsBySize.first(size); c < f.columnsBySize.lines; c = f.columnsBySize.next[c] {
			f.searchColumn(c, &best)
			if settled(size) {
				return best.candidate, best.on
			}
		}
		for row := f.rowsBySize.first(size); row < f.rowsBySize.lines; row = f.rowsBySize.next[row] {
			f.searchRow(row, &best)
			if settled(size) {
				return best.candidate, best.on
			}
		}
	}
	return best.candidate, best.on
}

func (f *factors) searchColumn(c int32, best *choice) {
	least, column := f.leastPivot(c), f.active.line(c)
	for _, e := range column {
		fill := (len(column) - 1) * int(f.crossing.size(e.Index)-1)
		if fill < best.fill && math.Abs(e.Value) >= least {
			*best = choice{c, e, fill}
		}
	}
	f.work += 2*stepWork + 3*len(column)
}

func (f *factors) searchRow(row int32, best *choice) {
	line := f.crossing.line(row)
	for _, crossed := range line {
		column := f.active.line(crossed.Index)
		fill := (len(column) - 1) * (len(line) - 1)
		if fill >= best.fill {
			continue
		}
		at := 0
		for column[at].Index != row {
			at++
		}
		if math.Abs(column[at].Value) >= f.leastPivot(crossed.Index) {
			*best = choice{crossed.Index, column[at], fill}
		}
		f.work += stepWork + at
	}
	f.work += stepWork + 2*len(line)
}

// eliminate makes the next step, and applies it to the columns that cross its row.
func (f *factors) eliminate(c int32, on Entry) {
	f.columnsBySize.remove(c)
	for _, e := range f.active.line(c) {
		f.rowsBySize.remove(e.Index)
		f.crossing.remove(e.Index, c)
		f.work += 2*stepWork + int(f.crossing.size(e.Index))/2
	}
	f.eliminated = append(f.eliminated[:0], f.active.line(c)...)
	f.eliminated = append(f.eliminated, f.finished.line(c)...)
	f.pivot(f.candidates[c], f.eliminated, on)
	below := f.lower.line(f.stepOf[on.Index])
	for _, e := range below {
		f.multipliers[e.Index] = e.Value
	}
	for _, crossed := range f.crossing.line(on.Index) {
		other := crossed.Index
		f.columnsBySize.remove(other)
		f.largest[other] = 0
		if x := f.active.remove(other, on.Index); math.Abs(x) > tiny {
			f.finished.push(other, Entry{on.Index, x})
			f.subtractBelow(other, below, x)
		}
		f.columnsBySize.insert(other, f.active.size(other))
	}
	for _, e := range below {
		f.multipliers[e.Index] = 0
		f.rowsBySize.insert(e.Index, f.crossing.size(e.Index))
	}
}

// subtractBelow takes x times the newest column of L from a candidate.
func (f *factors) subtractBelow(c int32, below []Entry, x float64) {
	f.visits++
	column, multipliers, seenIn, visit := f.active.line(c), f.multipliers, f.seenIn, f.visits
	for i, e := range column {
		column[i].Value = e.Value - x*multipliers[e.Index]
		seenIn[e.Index] = visit
	}
	for _, e := range below {
		if seenIn[e.Index] != visit {
			f.active.push(c, Entry{e.Index, -x * e.Value})
			f.crossing.push(e.Index, Entry{Index: c})
			f.work += stepWork
		}
	}
	f.work += 4*stepWork + 2*len(column) + len(below)
}
