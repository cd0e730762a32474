// Package propagators turns a FlatZinc model into clauses and propagators on a store.
// Each family of constraints is a package below it.
package propagators

import (
	"slices"
	"sync"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/propagators/builtin"
	"github.com/seapearl/seapearl-go/propagators/counting"
	"github.com/seapearl/seapearl-go/propagators/extension"
	"github.com/seapearl/seapearl-go/propagators/graph"
	"github.com/seapearl/seapearl-go/propagators/ordering"
	"github.com/seapearl/seapearl-go/propagators/packing"
	"github.com/seapearl/seapearl-go/propagators/post"
	"github.com/seapearl/seapearl-go/propagators/scheduling"
)

// table lists every constraint that the solver accepts.
var table = sync.OnceValue(func() []post.Constraint {
	return slices.Concat(
		builtin.Constraints(),
		scheduling.Constraints(),
		packing.Constraints(),
		extension.Constraints(),
		ordering.Constraints(),
		counting.Constraints(),
		graph.Constraints(),
	)
})

// Predicates returns the plain definition of every constraint that Load accepts.
func Predicates() []flatzinc.Predicate {
	predicates := flatzinc.Builtins()
	for _, row := range table() {
		if row.Holds != nil {
			predicates = append(predicates, row.Predicate)
		}
	}
	return predicates
}
