// Package extension posts the constraints that list what they allow: tables, matrices,
// automata and decision diagrams.
package extension

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Constraints returns a row for each constraint of the family.
func Constraints() []post.Constraint {
	return []post.Constraint{
		tableRow("seapearl_table_int", flatzinc.VarInts, flatzinc.ParInts),
		tableRow("seapearl_table_bool", flatzinc.VarBools, flatzinc.ParBools),
		matrixRow("seapearl_element2d_int", flatzinc.ParInts, flatzinc.VarInt),
		matrixRow("seapearl_element2d_bool", flatzinc.ParBools, flatzinc.VarBool),
		regularRow(),
		mddRow(),
	}
}
