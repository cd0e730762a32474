package builtin

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// switchValues is the largest result of a switch that gets clauses for its values.
const switchValues = 1 << 12

// supportSwitch makes a selection domain consistent on y if only one case is a variable: any
// value but those of the constants needs that case, and the same value in its variable.
// The library enforces a global through such copies of its variables.
func supportSwitch(b *post.Binder, y kernel.Int, cases []Case) {
	s := b.Store
	var open []Case
	var constants []int64
	for _, c := range cases {
		if s.Fixed(c.X) {
			constants = append(constants, s.Min(c.X))
		} else {
			open = append(open, c)
		}
	}
	if len(open) != 1 || s.Size(y) > switchValues {
		return
	}
	slices.Sort(constants)
	for _, value := range s.Values(nil, y) {
		copied, original := s.Equals(y, value), s.Equals(open[0].X, value)
		s.AddClause(open[0].When.Not(), original.Not(), copied)
		if _, constant := slices.BinarySearch(constants, value); !constant {
			s.AddClause(copied.Not(), original)
			s.AddClause(copied.Not(), open[0].When)
		}
	}
}
