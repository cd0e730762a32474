// Package ordering posts the constraints on order within and between arrays: lexicographic
// order, value precedence, and the position of the maximum.
package ordering

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Constraints returns a row for each constraint of the family.
func Constraints() []post.Constraint {
	return []post.Constraint{
		lexRow("seapearl_lex_int", flatzinc.VarInts),
		lexRow("seapearl_lex_bool", flatzinc.VarBools),
		chainRow(),
		sequenceRow(),
		extremeRow("seapearl_arg_max_int", flatzinc.VarInts, 1),
		extremeRow("seapearl_arg_max_bool", flatzinc.VarBools, 1),
		extremeRow("seapearl_arg_min_int", flatzinc.VarInts, -1),
		extremeRow("seapearl_arg_min_bool", flatzinc.VarBools, -1),
	}
}
