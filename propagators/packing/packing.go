// Package packing posts the constraints that place rectangles in a plane and items in bins.
package packing

import "github.com/seapearl/seapearl-go/propagators/post"

// Constraints returns a row for each packing constraint.
func Constraints() []post.Constraint {
	return []post.Constraint{diffnRow(), binPackingRow(), binCapacityRow(), binLoadRow()}
}
