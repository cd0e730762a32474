// Package propagators turns a model into clauses and propagators on a store, and into the rows
// of a relaxation, and measures its violation. Each family of constraints is a package below it.
package propagators

import (
	"reflect"
	"slices"
	"sync"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/builtin"
	"github.com/seapearl/seapearl-go/propagators/internal/counting"
	"github.com/seapearl/seapearl-go/propagators/internal/extension"
	"github.com/seapearl/seapearl-go/propagators/internal/graph"
	"github.com/seapearl/seapearl-go/propagators/internal/ordering"
	"github.com/seapearl/seapearl-go/propagators/internal/packing"
	"github.com/seapearl/seapearl-go/propagators/internal/scheduling"
	"github.com/seapearl/seapearl-go/propagators/internal/subgraph"
	"github.com/seapearl/seapearl-go/propagators/post"
	"github.com/seapearl/seapearl-go/propagators/reals"
)

var table = sync.OnceValue(func() map[reflect.Type]*post.Entry {
	byType := map[reflect.Type]*post.Entry{}
	of := func(r model.Relation) *post.Entry { return byType[reflect.TypeOf(r)] }
	entries := slices.Concat(
		builtin.Rules(),
		scheduling.Rules(),
		packing.Rules(),
		extension.Rules(),
		ordering.Rules(),
		counting.Rules(),
		graph.Rules(),
		subgraph.Rules(),
		reals.Rules(),
		[]post.Entry{truthRule(of)},
	)
	for i := range entries {
		byType[entries[i].Type] = &entries[i]
	}
	return byType
})

// Rules finds the rule of a relation, faster if it is of the last one's type. Its zero value is ready.
type Rules struct{ last *post.Entry }

// Of returns the rule of a relation.
func (r *Rules) Of(relation model.Relation) *post.Entry {
	if t := reflect.TypeOf(relation); r.last == nil || r.last.Type != t {
		r.last = table()[t]
	}
	return r.last
}
