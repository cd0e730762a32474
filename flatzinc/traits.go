package flatzinc

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Traits lists, in order, what the instances of a model tend to share whatever their size:
// the goal, the names of the output arrays, and the kinds of constraint. Weight files store them.
func (m *Model) Traits() []string {
	type kind struct {
		name            string
		mixed, weighted bool
	}
	kinds := map[kind]bool{}
	var last kind
	for _, c := range m.Constraints {
		k := kind{name: c.Name}
		if strings.Contains(c.Name, "_lin_") && !strings.HasPrefix(c.Name, "float_") && c.Args[0].Kind == Array {
			coefs := m.Array(c.Args[0])
			k.weighted = slices.ContainsFunc(coefs, func(e Expr) bool { return e.Value < -1 || e.Value > 1 })
			k.mixed = slices.ContainsFunc(coefs, func(e Expr) bool { return e.Value < 0 != (coefs[0].Value < 0) })
		}
		if k != last {
			kinds[k] = true
			last = k
		}
	}
	traits := map[string]bool{fmt.Sprint("goal ", uint8(m.Solve.Goal)): true}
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
		if output.Value.Kind == Array {
			traits[fmt.Sprintf("output %s/%d", output.Name, len(output.Dims))] = true
		}
	}
	return slices.Sorted(maps.Keys(traits))
}
