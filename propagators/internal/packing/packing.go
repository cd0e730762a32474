// Package packing posts the constraints that place rectangles in a plane and items in bins.
package packing

import "github.com/seapearl/seapearl-go/propagators/post"

// Rules returns those of the family.
func Rules() []post.Entry {
	return []post.Entry{rectanglesRule.Entry(), binPackingRule.Entry(), binCapacitiesRule.Entry(), binLoadsRule.Entry()}
}
