package extension

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var tableRule = post.Rule[*model.Table]{
	Post:      func(c *post.Call, r *model.Table) { postTable(c.Binder, r.Items, slices.Clone(r.Cells)) },
	Relax:     relaxTable,
	Violation: nearestRow,
}

// nearestRow counts the items that must change to match a row.
func nearestRow(m *post.Meter, r *model.Table) int64 {
	values := m.Values(r.Items)
	least := len(values)
	for cells := r.Cells; least > 0 && len(cells) > 0; cells = cells[len(values):] {
		differing, k := 0, 0
		for ; k < len(values) && differing < least; k++ {
			differing += int(arith.Bit(values[k] != cells[k]))
		}
		least = differing
		m.Ticks += int64(1 + k>>3)
	}
	return int64(least)
}

// postTable posts that the items, of which there are some, are one of the rows that cells lists one after
// another. It is domain consistent, but for a column of many costs, and overwrites cells.
func postTable(b *post.Binder, items []model.Int, cells []int64) {
	s, xs := b.Store, b.Ints(items)
	if cells = possibleRows(s, xs, cells); len(cells) == 0 {
		s.AddClause()
		return
	}
	var columns []column
	priced := pricedColumn(b, items, cells)
	for i, x := range xs {
		if i == priced {
			continue
		}
		// A column of one value has had its say.
		if c := newColumn(b, x, cells[i:], len(xs)); len(c.lits) > 1 {
			columns = append(columns, c)
		}
	}
	switch {
	case priced != none:
		postPriced(b, columns, items[priced], columnOf(cells[priced:], len(xs)))
	case len(columns) < 2:
	case len(columns) == 2:
		postSupports(s, columns[0], columns[1])
		postSupports(s, columns[1], columns[0])
	default:
		s.Post(newCompactTable(b, columns), kernel.Linear)
	}
}

func possibleRows(s *kernel.Store, xs []kernel.Int, cells []int64) []int64 {
	kept := cells[:0]
	for row := range slices.Chunk(cells, len(xs)) {
		if slices.EqualFunc(xs, row, s.Contains) {
			kept = append(kept, row...)
		}
	}
	return kept
}

// column holds a literal for each value that occurs in it, and which of them each row has.
type column struct {
	lits []kernel.Lit
	rows []int32
}

// columnOf returns every stride-th cell.
func columnOf(cells []int64, stride int) []int64 {
	values := make([]int64, (len(cells)+stride-1)/stride)
	for row := range values {
		values[row] = cells[row*stride]
	}
	return values
}

// newColumn reads every stride-th cell, and confines x to those values.
func newColumn(b *post.Binder, x kernel.Int, cells []int64, stride int) column {
	values := columnOf(cells, stride)
	c := column{rows: make([]int32, len(values))}
	slices.Sort(values)
	values = slices.Compact(values)
	for row := range c.rows {
		i, _ := slices.BinarySearch(values, cells[row*stride])
		c.rows[row] = int32(i)
	}
	b.Within(x, values[0], values[len(values)-1])
	c.lits = make([]kernel.Lit, len(values))
	for i, v := range values {
		if i > 0 {
			b.Exclude(x, values[i-1]+1, v-1, kernel.True)
		}
		c.lits[i] = b.Store.Equals(x, v)
	}
	return c
}

// postSupports posts that each value of one column needs a partner in the other.
func postSupports(s *kernel.Store, own, other column) {
	partners := groupBy(len(own.lits), own.rows)
	var clause []kernel.Lit
	for value, l := range own.lits {
		clause = clause[:0]
		for _, row := range partners.of(int32(value)) {
			clause = append(clause, other.lits[other.rows[row]])
		}
		slices.Sort(clause)
		if clause = slices.Compact(clause); len(clause) < len(other.lits) {
			s.AddClause(append(clause, l.Not())...)
		}
	}
}
