// Package builtin has the constraints of arithmetic and logic.
package builtin

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Rules returns those of the family.
func Rules() []post.Entry {
	return []post.Entry{
		linearRule.Entry(), memberRule.Entry(), clauseRule.Entry(), conjunctionRule.Entry(), parityRule.Entry(),
		absoluteRule.Entry(), maximumRule.Entry(), productRule.Entry(), quotientRule.Entry(), remainderRule.Entry(),
		powerRule.Entry(), elementRule.Entry(), lookupRule.Entry(),
	}
}

// conditional returns the Post of a relation, given how to post guard -> it holds, and guard -> it fails.
func conditional[R model.Conditional](holds, fails func(*post.Call, R, kernel.Lit)) func(*post.Call, R) {
	return func(c *post.Call, r R) {
		guard := c.Lit(c.Enforcer)
		holds(c, r, guard)
		if c.Reified {
			fails(c, r, guard.Not())
		}
	}
}
