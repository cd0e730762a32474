package extension

import (
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var matrixRule = post.Rule[*model.Matrix]{Post: postMatrix, Relax: relaxMatrix, Compute: computeCell}

func computeCell(m *post.Meter, r *model.Matrix) (int64, int64) {
	width := int(r.Width)
	i, isRow := post.Position(m.Of(r.Row), r.FirstRow, len(r.Cells)/width)
	j, isColumn := post.Position(m.Of(r.Column), r.FirstColumn, width)
	if !isRow || !isColumn {
		return 0, 1
	}
	return r.Cells[i*width+j], 0
}

// postMatrix posts the table of the cells that the indices can reach.
func postMatrix(c *post.Call, r *model.Matrix) {
	if len(r.Cells) == 0 {
		c.Store.AddClause()
		return
	}
	c.Within(c.Int(r.Row), r.FirstRow, r.FirstRow+int64(len(r.Cells))/r.Width-1)
	c.Within(c.Int(r.Column), r.FirstColumn, r.FirstColumn+r.Width-1)
	if !c.Store.Refuted() {
		table := tableOf(c.Binder, r)
		postTable(c.Binder, table.Items, table.Cells)
	}
}

func relaxMatrix(c *post.Call, rows post.Rows, r *model.Matrix) {
	if getsRows(c.Binder, r.Result) {
		relaxTable(c, rows, tableOf(c.Binder, r))
	}
}

// tableOf is for indices that are within the matrix.
func tableOf(b *post.Binder, r *model.Matrix) *model.Table {
	rows, columns := b.Store.Values(nil, b.Int(r.Row)), b.Store.Values(nil, b.Int(r.Column))
	cells := make([]int64, 0, 3*len(rows)*len(columns))
	for _, row := range rows {
		for _, column := range columns {
			cells = append(cells, row, column, r.Cells[(row-r.FirstRow)*r.Width+(column-r.FirstColumn)])
		}
	}
	return &model.Table{Items: []model.Int{r.Row, r.Column, r.Result}, Cells: cells}
}
