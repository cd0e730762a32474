package flatzinc

import (
	"cmp"
	"slices"
	"sync"
)

const (
	// mostScannedRows is the size up to which a scan beats looking for a table's order.
	mostScannedRows = 64
	// scansBeforeSorting cost about as much as the sort, which a run with few solutions is spared.
	scansBeforeSorting = 64
)

// tableKey is an array of constants, read as rows of one width.
type tableKey struct {
	cells Expr
	width int
}

// rowOrders keeps the long tables that are checked again and again in sorted order.
type rowOrders struct {
	mu     sync.Mutex
	scans  map[tableKey]int
	sorted map[tableKey][]int
}

func newRowOrders() *rowOrders {
	return &rowOrders{scans: map[tableKey]int{}, sorted: map[tableKey][]int{}}
}

func tableHolds(v Values) bool {
	xs := v.Ints(0)
	t := tableKey{v.Args[1], len(xs)}
	cells := v.Model.Array(t.cells)
	if order := v.orders.of(t, cells); order != nil {
		_, found := slices.BinarySearchFunc(order, xs, func(start int, xs []int64) int {
			return slices.CompareFunc(cells[start:][:t.width], xs, func(cell Expr, x int64) int { return cmp.Compare(cell.Value, x) })
		})
		return found
	}
	for row := range slices.Chunk(cells, t.width) {
		if slices.EqualFunc(row, xs, func(cell Expr, x int64) bool { return cell.Value == x }) {
			return true
		}
	}
	return false
}

// of returns where the rows start, in their sorted order, or nil if the caller is to scan them.
func (o *rowOrders) of(t tableKey, cells []Expr) []int {
	if o == nil || len(cells) <= mostScannedRows*t.width {
		return nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.scans[t]++
	if o.scans[t] == scansBeforeSorting {
		o.sorted[t] = sortRows(cells, t.width)
	}
	return o.sorted[t]
}

func sortRows(cells []Expr, width int) []int {
	starts := make([]int, len(cells)/width)
	for row := range starts {
		starts[row] = row * width
	}
	slices.SortFunc(starts, func(a, b int) int {
		return slices.CompareFunc(cells[a:][:width], cells[b:][:width], func(x, y Expr) int { return cmp.Compare(x.Value, y.Value) })
	})
	return starts
}
