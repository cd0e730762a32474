package extension

import (
	"fmt"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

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

func matrixRow(name string, cells, result flatzinc.Param) post.Constraint {
	params := []flatzinc.Param{flatzinc.VarInt, flatzinc.VarInt, flatzinc.ParInt, flatzinc.ParInt, flatzinc.ParInt, cells, result}
	return post.Constraint{
		Predicate: flatzinc.Predicate{Name: name, Params: params, Shape: matrixShape, Holds: matrixHolds},
		Post:      postMatrix,
	}
}

func matrixShape(v flatzinc.Values) error {
	if width := v.Int(matrixWidth); width < 1 || int64(v.Len(matrixCells))%width != 0 {
		return fmt.Errorf("%d cells do not make rows of %d", v.Len(matrixCells), width)
	}
	return nil
}

func matrixHolds(v flatzinc.Values) bool {
	width := v.Int(matrixWidth)
	i := arith.Add(v.Int(matrixRowIndex), -v.Int(matrixFirstRow))
	j := arith.Add(v.Int(matrixColumnIndex), -v.Int(matrixFirstColumn))
	return 0 <= i && i < int64(v.Len(matrixCells))/width && 0 <= j && j < width &&
		v.At(matrixCells, int(i*width+j)) == v.Int(matrixResult)
}

// postMatrix posts the table of the cells that the indices can reach.
func postMatrix(c *post.Call) {
	s, cells, width := c.Store, c.Model.Array(c.Args[matrixCells]), c.Const(matrixWidth)
	i, j, y := c.Int(matrixRowIndex), c.Int(matrixColumnIndex), c.Int(matrixResult)
	top, left := c.Const(matrixFirstRow), c.Const(matrixFirstColumn)
	if len(cells) == 0 {
		s.AddClause()
		return
	}
	c.Within(i, top, top+int64(len(cells))/width-1)
	if c.Within(j, left, left+width-1); s.Refuted() {
		return
	}
	columns := s.Values(nil, j)
	rows := make([]int64, 0, 3*s.Size(i)*s.Size(j))
	for _, row := range s.Values(nil, i) {
		for _, column := range columns {
			rows = append(rows, row, column, cells[(row-top)*width+(column-left)].Value)
		}
	}
	Table(c.Binder, []kernel.Int{i, j, y}, rows)
}
