package flatzinc

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
)

// occurBetween holds the occurrences of each value against two array arguments.
func occurBetween(least, most int) func(Values) bool {
	return func(v Values) bool {
		occurrences := make(map[int64]int64, v.Len(1))
		for i := range v.Len(0) {
			occurrences[v.At(0, i)]++
		}
		for k := range v.Len(1) {
			if n := occurrences[v.At(1, k)]; n < v.At(least, k) || n > v.At(most, k) {
				return false
			}
		}
		return true
	}
}

// areInverse reads f, the first index of f, g and the first index of g.
func areInverse(v Values) bool {
	n := v.Len(0)
	if v.Len(2) != n {
		return false
	}
	for i := range n {
		j := uint64(v.At(0, i) - v.Int(3))
		if j >= uint64(n) || v.At(2, int(j)) != v.Int(1)+int64(i) {
			return false
		}
	}
	return true
}

func chainHolds(v Values) bool {
	first := map[int64]int{}
	for i, value := range slices.Backward(v.Ints(1)) {
		first[value] = i
	}
	for k := 1; k < v.Len(0); k++ {
		before, preceded := first[v.At(0, k-1)]
		if at, occurs := first[v.At(0, k)]; occurs && (!preceded || before >= at) {
			return false
		}
	}
	return true
}

func cumulativeHolds(v Values) bool {
	type change struct{ time, by int64 }
	changes := make([]change, 0, 2*v.Len(0))
	room := v.Int(3)
	for i := range v.Len(0) {
		start, length, demand := v.At(0, i), v.At(1, i), v.At(2, i)
		if length < 0 || demand < 0 || room < 0 {
			return false
		}
		if length > 0 {
			changes = append(changes, change{start, demand}, change{arith.Add(start, length), -demand})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.by, b.by)) })
	for _, c := range changes {
		if room -= c.by; room < 0 {
			return false
		}
	}
	return true
}

func disjunctiveHolds(v Values) bool {
	spans := make([][2]int64, 0, v.Len(0))
	for i := range v.Len(0) {
		start, length := v.At(0, i), v.At(1, i)
		if length < 0 {
			return false
		}
		if v.At(2, i) != 0 && (length > 0 || v.Bool(3)) {
			spans = append(spans, [2]int64{start, arith.Add(start, length)})
		}
	}
	slices.SortFunc(spans, func(a, b [2]int64) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	for i := 1; i < len(spans); i++ {
		if spans[i-1][1] > spans[i][0] {
			return false
		}
	}
	return true
}

// isCircuit reports whether the nodes that are not their own successors form one cycle.
// Unless nodes are optional there may be no others, so a single node is no circuit.
func isCircuit(next []int64, first int64, optional bool) bool {
	var start, visited int64
	for i := range next {
		if next[i] -= first; uint64(next[i]) >= uint64(len(next)) {
			return false
		}
		if next[i] != int64(i) {
			start = int64(i)
			visited++
		} else if !optional {
			return false
		}
	}
	at := start
	for left := visited - 1; left >= 0; left-- {
		if at = next[at]; (at == start) != (left == 0) {
			return false
		}
	}
	return true
}

// diffnHolds compares only the pairs that overlap along x.
func diffnHolds(v Values) bool {
	type box struct{ left, bottom, right, top int64 }
	boxes := make([]box, 0, v.Len(0))
	for i := range v.Len(0) {
		if x, y, width, height := v.At(0, i), v.At(1, i), v.At(2, i), v.At(3, i); v.Bool(4) || width != 0 && height != 0 {
			boxes = append(boxes, box{x, y, arith.Add(x, width), arith.Add(y, height)})
		}
	}
	slices.SortFunc(boxes, func(a, b box) int { return cmp.Compare(a.left, b.left) })
	for i, a := range boxes {
		for _, b := range boxes[i+1:] {
			if b.left >= a.right {
				break
			}
			if a.left < b.right && a.bottom < b.top && b.bottom < a.top {
				return false
			}
		}
	}
	return true
}

func loadsOf(v Values) map[int64]int64 {
	loads := map[int64]int64{}
	for i := range v.Len(0) {
		loads[v.At(0, i)] = arith.Add(loads[v.At(0, i)], v.At(1, i))
	}
	return loads
}

// eachBin holds if the items are in the listed bins, and each bin's load suits its entry.
func eachBin(suits func(load, entry int64) bool) func(Values) bool {
	return func(v Values) bool {
		loads := loadsOf(v)
		for k := range v.Len(2) {
			bin := v.Int(3) + int64(k)
			if !suits(loads[bin], v.At(2, k)) {
				return false
			}
			delete(loads, bin)
		}
		return len(loads) == 0
	}
}

// The arguments of regular. The transitions come state by state, from state 1 on, with one
// for each of the consecutive symbols. State 0 rejects.
const (
	regularWord = iota
	regularFirstSymbol
	regularSymbols
	regularTransitions
	regularStart
	regularFinal
)

func regularHolds(v Values) bool {
	state, symbols := v.Int(regularStart), v.Int(regularSymbols)
	for i := range v.Len(regularWord) {
		symbol := arith.Add(v.At(regularWord, i), -v.Int(regularFirstSymbol))
		if state == 0 || symbol < 0 || symbol >= symbols {
			return false
		}
		state = v.At(regularTransitions, int((state-1)*symbols+symbol))
	}
	return v.Set(regularFinal).Contains(state)
}

// The arguments of mdd: the variables, each node's level, and each edge's source, label and
// target. Levels and nodes count from 1. Node 1 is the root, and node 0 accepts.
const (
	mddWord = iota
	mddLevels
	mddFrom
	mddLabels
	mddTo
)

func mddHolds(v Values) bool {
	taken := slices.Repeat([]int64{-1}, v.Len(mddLevels)+1)
	for e, label := range v.Model.Array(v.Args[mddLabels]) {
		from := v.At(mddFrom, e)
		if v.Model.Set(label).Contains(v.At(mddWord, int(v.At(mddLevels, int(from-1))-1))) {
			taken[from] = v.At(mddTo, e)
		}
	}
	node := int64(1)
	for node > 0 {
		node = taken[node]
	}
	return node == 0
}

// The arguments of an element in a constant matrix, whose cells come row by row.
const (
	matrixRowIndex = iota
	matrixColumnIndex
	matrixFirstRow
	matrixFirstColumn
	matrixWidth
	matrixCells
	matrixResult
)

func matrixHolds(v Values) bool {
	width := v.Int(matrixWidth)
	i := arith.Add(v.Int(matrixRowIndex), -v.Int(matrixFirstRow))
	j := arith.Add(v.Int(matrixColumnIndex), -v.Int(matrixFirstColumn))
	return 0 <= i && i < int64(v.Len(matrixCells))/width && 0 <= j && j < width &&
		v.At(matrixCells, int(i*width+j)) == v.Int(matrixResult)
}

func distinctValues(values []int64) int {
	slices.Sort(values)
	return len(slices.Compact(values))
}

func differ(values []int64) bool { return distinctValues(values) == len(values) }

// counted compares a number with the occurrences of a constant, in that order, as MiniZinc does.
func counted(compare func(n, count int64) bool) func(Values) bool {
	return func(v Values) bool {
		var count int64
		for i := range v.Len(0) {
			if v.At(0, i) == v.Int(1) {
				count++
			}
		}
		return compare(v.Int(2), count)
	}
}

func lexHolds(v Values) bool {
	order := slices.Compare(v.Ints(0), v.Ints(1))
	return order < 0 || order == 0 && !v.Bool(2)
}

func sequenceHolds(v Values) bool {
	var highest int64
	for _, value := range v.Ints(0) {
		if value > highest+1 {
			return false
		}
		highest = max(highest, value)
	}
	return true
}

// isFirstExtreme reads items, their first index, and the earliest index at which sign * item is greatest.
func isFirstExtreme(sign int64) func(Values) bool {
	return func(v Values) bool {
		best := 0
		for i := range v.Len(0) {
			if sign*v.At(0, i) > sign*v.At(0, best) {
				best = i
			}
		}
		return v.Len(0) > 0 && v.Int(2) == v.Int(1)+int64(best)
	}
}

func binPackingHolds(v Values) bool {
	for _, load := range loadsOf(v) {
		if load > v.Int(2) {
			return false
		}
	}
	return true
}
