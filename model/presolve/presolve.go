// Package presolve turns a model into a smaller one, and knows how to turn solutions back.
package presolve

import (
	"context"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// Options say which solutions must survive. With the zero value all do, up to Booleans that
// follow from the rest and that nothing shows.
type Options struct {
	// MayDrop keeps an optimal solution, or any one, for each assignment of the variables
	// that the model searches on, and with KeepOutputs of those that it shows too.
	MayDrop, KeepOutputs bool
}

// Result is a presolved model. None of its variables is fixed, bar those of sums too large to
// fold them in. One with two consecutive values runs from 0 to 1. Its objective has at most one term.
type Result struct {
	*model.Model
	stages []*stage
	inputs int // the variables of the given model, One included
	// objective is the given model's, if it had to be given a variable.
	objective *model.Objective
}

// Run presolves a model in a few passes over it. It fails only if ctx ends.
func Run(ctx context.Context, m *model.Model, options Options) (*Result, error) {
	r := &Result{Model: m, inputs: len(m.Variables)}
	if needsVariable(m.Objective) {
		r.objective = &m.Objective
		r.Model = withObjectiveVariable(m)
	}
	p := newPass(ctx, r.Model)
	p.absorbShortSums()
	p.reuseSums()
	// Resources count the uses of Booleans before any are merged, and merging draws on the distinct variables.
	c := p.takeCensus()
	c.joinAlternatives()
	p.findExclusive()
	c.findSetups()
	c.findResources()
	c.findAllDifferents()
	c.mergeComparisons()
	if options.MayDrop {
		p.mergeChains(options.KeepOutputs)
		p.fixByLocks(options.KeepOutputs)
		if g := p.asProgram(options.KeepOutputs); g != nil {
			g.fixDominated()
		}
	}
	r.finish(p)
	return r, ctx.Err()
}

func (r *Result) finish(p *pass) {
	rewritten, s := p.rewrite()
	r.Model = rewritten
	r.stages = append(r.stages, s)
}

func needsVariable(o model.Objective) bool {
	return len(o.Terms) > 1 || len(o.Terms) == 1 && (arith.Abs(o.Terms[0].Coef) != 1 || o.Constant != 0)
}

func withObjectiveVariable(m *model.Model) *model.Model {
	named := *m
	named.Variables = slices.Clip(m.Variables)
	total := named.AddVariable(model.Variable{Domain: m.DomainOfSum(m.Objective.Terms, m.Objective.Constant), Introduced: true})
	definition := &model.Linear{
		Terms:      append(slices.Clip(m.Objective.Terms), model.Term{Coef: -1, Var: total}),
		Constant:   -m.Objective.Constant,
		Comparison: model.Equal,
	}
	named.Constraints = append(slices.Clip(m.Constraints), model.Constraint{Relation: definition, Defines: total})
	named.Objective = model.ObjectiveOf(total.Int())
	return &named
}
