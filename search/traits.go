package search

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/seapearl/seapearl-go/flatzinc"
)

// likeness is the share of their traits that two instances of one model have in common, at least.
const likeness = 0.7

// Traits lists, in order, what the instances of a model tend to share whatever their size:
// the goal, the names of the output arrays, and the kinds of constraint.
func Traits(m *flatzinc.Model) []string {
	type kind struct {
		name            string
		mixed, weighted bool
	}
	kinds := map[kind]bool{}
	var last kind
	for _, c := range m.Constraints {
		k := kind{name: c.Name}
		if strings.Contains(c.Name, "_lin_") && c.Args[0].Kind == flatzinc.Array {
			coefs := m.Array(c.Args[0])
			k.weighted = slices.ContainsFunc(coefs, func(e flatzinc.Expr) bool { return e.Value < -1 || e.Value > 1 })
			k.mixed = slices.ContainsFunc(coefs, func(e flatzinc.Expr) bool { return e.Value < 0 != (coefs[0].Value < 0) })
		}
		if k != last {
			kinds[k], last = true, k
		}
	}
	traits := map[string]bool{fmt.Sprint("goal ", m.Solve.Goal): true}
	for k := range kinds {
		if k.mixed {
			k.name += " mixed"
		}
		if k.weighted {
			k.name += " weighted"
		}
		traits[k.name] = true
	}
	for _, output := range m.Outputs {
		if output.Value.Kind == flatzinc.Array {
			traits[fmt.Sprintf("output %s/%d", output.Name, len(output.Dims))] = true
		}
	}
	return slices.Sorted(maps.Keys(traits))
}

// Alike reports whether two lists of Traits seem to be of one model.
func Alike(a, b []string) bool {
	union := len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))))
	return float64(len(a)+len(b)-union) >= likeness*float64(union)
}
