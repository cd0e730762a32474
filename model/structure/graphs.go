package structure

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// ChoosesGraph reports whether the model has a global on the nodes and edges of a graph.
func (s *Structure) ChoosesGraph() bool {
	return slices.ContainsFunc(s.Constraints, func(c model.Constraint) bool {
		switch c.Relation.(type) {
		case *model.Connected, *model.Path, *model.Acyclic:
			return true
		}
		return false
	})
}
