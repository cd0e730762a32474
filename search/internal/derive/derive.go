// Package derive restates a model so that more of its variables are functions of others. Local search
// computes those, where it would otherwise have to move them in step. Each solution of the result is one
// of the model, after the new variables at its end are cut off, and the optimum stays.
package derive

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// restatement is the model under change. A constraint that has been replaced has no relation.
type restatement struct {
	model.Model
	isDefined []bool
}

// Functions returns m itself if it has nothing to restate.
func Functions(m *structure.Structure) *structure.Structure {
	r := &restatement{Model: *m.Model}
	r.Variables = slices.Clip(r.Variables)
	r.Constraints = slices.Clone(r.Constraints)
	for _, at := range m.Definitions() {
		r.isDefined = append(r.isDefined, at != structure.None)
	}
	r.defineByTables()
	r.joinCounts()
	r.defineByCases()
	r.spellImplications()
	r.defineFollowers()
	if len(r.Constraints) == len(m.Constraints) {
		return m
	}
	r.Constraints = slices.DeleteFunc(r.Constraints, func(c model.Constraint) bool { return c.Relation == nil })
	return structure.Of(&r.Model)
}

// add posts a relation, which defines its result if nothing else does.
func (r *restatement) add(relation model.Relation, result model.Var) {
	c := model.Constraint{Relation: relation, Enforcer: model.True}
	if !r.isDefined[result] {
		c.Defines = result
		r.isDefined[result] = result != model.One
	}
	r.Constraints = append(r.Constraints, c)
}

func (r *restatement) newVariable(reach model.Range) model.Var {
	r.isDefined = append(r.isDefined, false)
	return r.AddVariable(model.Variable{Domain: model.IntSet{reach}, Introduced: true})
}
