// Package scheduling posts the constraints that share a resource among tasks over time.
package scheduling

import (
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Rules returns those of the family.
func Rules() []post.Entry { return []post.Entry{cumulativeRule.Entry(), disjunctiveRule.Entry()} }
