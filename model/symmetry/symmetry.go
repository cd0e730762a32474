// Package symmetry finds solutions of a presolved model that stand for others, by symmetry or by
// dominance, and writes constraints that leave out the others.
package symmetry

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/internal/automorphism"
)

// Reduction is a model with constraints added that keep an optimal solution, or any one.
type Reduction struct {
	// Model has the same variables. It is nil if there is nothing to add.
	*model.Model
	Worth
	Ticks int64
}

// Worth tells how much a search may gain.
type Worth struct {
	// Bits is about the binary logarithm of how many solutions one stands for.
	Bits float64
	// Reach is the share of the decisions' uses in constraints that the symmetries move.
	Reach float64
}

// finding is the constraints from one search for symmetries.
type finding struct {
	Worth
	added []model.Relation
	ticks int64
}

// Reduce looks for symmetry, and then for dominance, for about so many ticks each.
//
// The solution that is kept is, among the optimal ones, the first in one order of all assignments. Each symmetry
// gives the constraint that a solution comes no later than its image, after Crawford, Ginsberg, Luks and
// Roy, "Symmetry-breaking predicates for search problems" (1996).
func Reduce(m *model.Model, limit int64) Reduction {
	items := 0
	for i := range m.Constraints {
		items += model.Size(m.Constraints[i].Relation)
	}
	if int64(items)*ticksPerItem > limit {
		return Reduction{}
	}
	e := encode(m, nil, int(limit/ticksPerElement))
	if e == nil {
		return Reduction{Ticks: limit / 4}
	}
	group := e.find(e.decisions, limit)
	dominant := dominance(m, limit)
	r := Reduction{Worth: Worth{max(group.Bits, dominant.Bits), max(e.reach(group.Generators), dominant.Reach)}, Ticks: group.Ticks + dominant.ticks}
	added := append(e.breaking(group.Generators), dominant.added...)
	if len(added) == 0 {
		return r
	}
	reduced := *m
	reduced.Constraints = slices.Clip(m.Constraints)
	for _, relation := range added {
		reduced.Constraints = append(reduced.Constraints, model.Constraint{Relation: relation})
	}
	reduced.Search = e.search()
	r.Model = &reduced
	return r
}

// A vertex or an edge takes ticksPerElement to make and to refine once, and an item of an array ticksPerItem to read.
const ticksPerElement, ticksPerItem = 40, 10

func (e *encoder) reach(generators []automorphism.Permutation) float64 {
	moved := make([]bool, len(e.Variables))
	renamed := map[model.Var]bool{}
	for _, p := range generators {
		for _, m := range p {
			if int(m.From) < len(e.operands) {
				moved[e.operands[m.From].Var] = true
			} else if own, isValue := e.meanings[m.From]; isValue {
				renamed[own.class] = true
			}
		}
	}
	reached, all := 0, 0
	for _, x := range e.order[:e.decisions] {
		all += e.uses[x.Var]
		if moved[x.Var] || renamed[e.root(x.Var)] {
			reached += e.uses[x.Var]
		}
	}
	return float64(reached) / float64(max(all, 1))
}

// search returns the model's own without its hints, or else one that breaks ties in the order of the new constraints.
func (e *encoder) search() model.Search {
	if e.Search.Branches() {
		return model.Search{Steps: slices.DeleteFunc(slices.Clone(e.Search.Steps), func(s model.Step) bool { return s.IsHint })}
	}
	return model.Search{Steps: []model.Step{{Vars: e.order[:e.decisions], Variable: model.FirstFail}}}
}
