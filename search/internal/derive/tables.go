package derive

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

const (
	// A table becomes matrices only if they have at most sparsest cells for each of its rows.
	sparsest = 4
	// maxMagnitude bounds what is restated, so that nothing overflows.
	maxMagnitude = 1 << 36
)

// defineByTables turns each table whose first two columns decide the others into a matrix for each of those.
func (r *restatement) defineByTables() {
	isFree := func(x model.Int) bool { return !x.IsConstant() && !r.isDefined[x.Var] }
	for i := range r.Constraints {
		table, is := r.Constraints[i].Relation.(*model.Table)
		if !is || !r.Constraints[i].IsPlain() || len(table.Items) < 3 || !slices.ContainsFunc(table.Items[2:], isFree) {
			continue
		}
		for _, matrix := range r.matricesOf(table) {
			r.Constraints[i].Relation = nil
			r.add(matrix, matrix.Result.Var)
		}
	}
}

// matricesOf returns nil if the table is no such function, or too sparse. A missing row is a value below the result's domain.
func (r *restatement) matricesOf(table *model.Table) (matrices []*model.Matrix) {
	if slices.ContainsFunc(table.Items, func(x model.Int) bool { return !r.isSmall(x) }) {
		return nil
	}
	rows, columns := r.RangeOf(table.Items[0]), r.RangeOf(table.Items[1])
	width := columns.Max - columns.Min + 1
	size := arith.Mul(rows.Max-rows.Min+1, width)
	if size > sparsest*int64(len(table.Cells)/len(table.Items)) {
		return nil
	}
	for _, x := range table.Items[2:] {
		matrices = append(matrices, &model.Matrix{
			Row: table.Items[0], Column: table.Items[1], FirstRow: rows.Min, FirstColumn: columns.Min, Width: width,
			Cells: slices.Repeat([]int64{r.RangeOf(x).Min - 1}, int(size)), Result: x,
		})
	}
	isFilled := make([]bool, size)
	for row := range slices.Chunk(table.Cells, len(table.Items)) {
		if row[0] < rows.Min || row[0] > rows.Max || row[1] < columns.Min || row[1] > columns.Max {
			continue
		}
		at := (row[0]-rows.Min)*width + row[1] - columns.Min
		if isFilled[at] {
			return nil
		}
		isFilled[at] = true
		for k, matrix := range matrices {
			matrix.Cells[at] = row[2+k]
		}
	}
	return matrices
}

func (r *restatement) isSmall(x model.Int) bool {
	reach := r.RangeOf(x)
	return -maxMagnitude <= reach.Min && reach.Max <= maxMagnitude
}
