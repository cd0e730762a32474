// Package scheduling posts the constraints that share a resource among tasks over time.
package scheduling

import (
	"errors"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Constraints returns a row for each scheduling constraint.
func Constraints() []post.Constraint {
	return []post.Constraint{cumulativeRow(), disjunctiveRow()}
}

// Parallel returns the Shape of a predicate whose first n arguments are arrays of one length.
func Parallel(n int) func(flatzinc.Values) error {
	return func(v flatzinc.Values) error {
		for i := 1; i < n; i++ {
			if v.Len(i) != v.Len(0) {
				return errors.New("the arrays differ in length")
			}
		}
		return nil
	}
}
