package structure

import (
	"iter"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// maxElementItems is the longest array of an element that counts as its members. Many may share a longer one.
const maxElementItems = 256

// Incidence joins variables through constraints, the cost's own variable aside. A Boolean that
// only says something of one integer counts as that integer, its owner.
type Incidence struct {
	Owners  []model.Var   // by variable
	Members [][]model.Var // by constraint, of those on two owners or more
	Uses    [][]int32     // by owner
}

func (s *Structure) findIncidence() *Incidence {
	g := &Incidence{Owners: s.findOwners(), Uses: make([][]int32, len(s.Variables))}
	cost := s.Cost().Var
	var all, vars []model.Var
	for _, c := range s.Constraints {
		if e, is := c.Relation.(*model.Element); is && len(e.Items) > maxElementItems {
			c.Relation = &model.Element{Index: e.Index, Result: e.Result}
		}
		vars = c.AppendVars(vars[:0])
		start := len(all)
		for _, v := range vars {
			if g.Owners[v] != cost {
				all = append(all, g.Owners[v])
			}
		}
		slices.Sort(all[start:])
		members := slices.Clip(slices.Compact(all[start:]))
		if len(members) < 2 {
			all = all[:start]
			continue
		}
		all = all[:start+len(members)]
		for _, v := range members {
			g.Uses[v] = append(g.Uses[v], int32(len(g.Members)))
		}
		g.Members = append(g.Members, members)
	}
	return g
}

func (s *Structure) findOwners() []model.Var {
	owners := make([]model.Var, len(s.Variables))
	for v := range owners {
		owners[v] = model.Var(v)
	}
	var vars []model.Var
	for i := range s.Constraints {
		if c := &s.Constraints[i]; c.Reified {
			vars = c.AppendVars(vars[:0])
			if len(vars) == 2 && !s.Domain(vars[0]).IsBinary() {
				owners[c.Enforcer.Var()] = vars[0]
			}
		}
	}
	return owners
}

// Neighbours yields the members, v among them, of each constraint on v that has at most so many.
func (g *Incidence) Neighbours(v model.Var, longest int) iter.Seq[model.Var] {
	return func(yield func(model.Var) bool) {
		for _, c := range g.Uses[v] {
			if len(g.Members[c]) > longest {
				continue
			}
			for _, member := range g.Members[c] {
				if !yield(member) {
					return
				}
			}
		}
	}
}
