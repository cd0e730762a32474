// Package ordering posts the constraints on order within and between arrays: lexicographic
// order, value precedence, and the position of the maximum.
package ordering

import (
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Rules returns those of the family.
func Rules() []post.Entry {
	return []post.Entry{lexRule.Entry(), chainRule.Entry(), sequenceRule.Entry(), argMaxRule.Entry()}
}
