package presolve

import (
	"context"
	"iter"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// pollEvery is the number of constraints between two looks at the context.
const pollEvery = 1 << 12

// pass gathers changes to a model, and then writes it anew.
type pass struct {
	ctx   context.Context
	input *model.Model
	// views gives each variable in terms of its root, which is its own view. Only the domains of roots count.
	views   []model.Int
	domains []model.IntSet
	// constraints are still on the input's variables. One that is dropped has no relation.
	constraints []model.Constraint
	removed     []difference
	definitions []*definition
	reader      model.LinearReader
}

func newPass(ctx context.Context, m *model.Model) *pass {
	n := len(m.Variables)
	p := &pass{ctx: ctx, input: m, views: make([]model.Int, n), domains: make([]model.IntSet, n), constraints: slices.Clone(m.Constraints)}
	for v, variable := range m.Variables {
		p.views[v] = model.Var(v).Int()
		p.domains[v] = variable.Domain
	}
	return p
}

// live yields the constraints that have not been dropped, until the context ends.
func (p *pass) live() iter.Seq2[int32, *model.Constraint] {
	return func(yield func(int32, *model.Constraint) bool) {
		for i := range p.constraints {
			if i%pollEvery == 0 && p.ctx.Err() != nil {
				return
			}
			if c := &p.constraints[i]; c.Relation != nil && !yield(int32(i), c) {
				return
			}
		}
	}
}

func (p *pass) drop(constraint int32) { p.constraints[constraint].Relation = nil }

func (p *pass) isDropped(constraint int32) bool { return p.constraints[constraint].Relation == nil }

func (p *pass) add(r model.Relation) {
	p.constraints = append(p.constraints, model.Constraint{Relation: r})
}

// resolve returns the view of v on its root, and shortens the way there.
func (p *pass) resolve(v model.Var) model.Int {
	for {
		view := p.views[v]
		if p.views[view.Var].Var == view.Var {
			return view
		}
		// Halving the whole path keeps long chains of aliases linear.
		for at := v; p.views[at].Var != at; at = p.views[at].Var {
			p.views[at] = p.views[at].Through(p.views[p.views[at].Var])
		}
	}
}

// onRoot returns an operand in terms of a root, or as a constant.
func (p *pass) onRoot(x model.Int) model.Int {
	x = x.Through(p.resolve(x.Var))
	if d := p.domains[x.Var]; d.IsSingle() {
		return model.Constant(x.At(d.Min()))
	}
	return x
}

// restrict confines a variable to a set, and reports false for a constant.
func (p *pass) restrict(x model.Int, set model.IntSet) bool {
	if !x.IsConstant() {
		p.narrow(x.Through(p.resolve(x.Var)), set)
	}
	return !x.IsConstant()
}

// narrow confines a view on a root.
func (p *pass) narrow(view model.Int, set model.IntSet) {
	p.domains[view.Var] = intersect(p.domains[view.Var], preimage(view, set))
}

// intersect shares the first set if it can.
func intersect(domain, set model.IntSet) model.IntSet {
	if set.Covers(domain) {
		return domain
	}
	return domain.Intersect(set)
}

// preimage returns the values of the variable at which the view lies in set.
func preimage(view model.Int, set model.IntSet) model.IntSet {
	if view.Scale == 1 && view.Offset == 0 {
		return set
	}
	var image model.IntSet
	scale := arith.Abs(view.Scale)
	for i, r := range set {
		offset := view.Offset
		if view.Scale < 0 {
			mirrored := set[len(set)-1-i]
			r = model.Range{Min: -mirrored.Max, Max: -mirrored.Min}
			offset = -offset
		}
		if r.Min != -model.Infinity {
			r.Min = arith.CeilDiv(r.Min-offset, scale)
		}
		if r.Max != model.Infinity {
			r.Max = arith.FloorDiv(r.Max-offset, scale)
		}
		image = image.Extend(r.Min, r.Max)
	}
	return image
}

// isTwoValued reports whether a root has two consecutive, small values.
func (p *pass) isTwoValued(root model.Var) bool {
	d := p.domains[root]
	return len(d) == 1 && d[0].Min == d[0].Max-1 && max(-d[0].Min, d[0].Max) <= model.ViewRange
}
