package extension

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var matrixRule = post.Rule[*model.Matrix]{Post: postMatrix, NoRows: manyRows, Compute: computeCell}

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
	s, cells, width := c.Store, r.Cells, r.Width
	i, j, y := c.Int(r.Row), c.Int(r.Column), c.Int(r.Result)
	top, left := r.FirstRow, r.FirstColumn
	if len(cells) == 0 {
		s.AddClause()
		return
	}
	c.Within(i, top, top+int64(len(cells))/width-1)
	c.Within(j, left, left+width-1)
	if s.Refuted() {
		return
	}
	columns := s.Values(nil, j)
	rows := make([]int64, 0, 3*s.Size(i)*s.Size(j))
	for _, row := range s.Values(nil, i) {
		for _, column := range columns {
			rows = append(rows, row, column, cells[(row-top)*width+(column-left)])
		}
	}
	Table(c.Binder, []kernel.Int{i, j, y}, rows)
}
