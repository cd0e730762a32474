package presolve

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// stage relates the variables before a pass to those after it.
type stage struct {
	// views gives each earlier variable in terms of the later ones, and origins the reverse.
	views, origins []model.Int
	// removed are Booleans that stand for a comparison and nothing else, and roots the views
	// of the earlier variables on each other.
	removed []difference
	roots   []model.Int
	// definitions are the partial sums that are gone, each after those that it adds up.
	definitions []*definition
}

// Restore turns a solution of the presolved model into one of the given model.
func (r *Result) Restore(values model.Assignment) model.Assignment {
	for _, s := range slices.Backward(r.stages) {
		values = evaluate(s.views, values)
		s.restoreRemoved(values)
	}
	return values[:r.inputs]
}

func (s *stage) restoreRemoved(values model.Assignment) {
	for _, d := range s.removed {
		var truth int64
		if values[d.x]-values[d.y] <= d.value != d.negated {
			truth = 1
		}
		enforcer := d.enforcer.Int().Through(s.roots[d.enforcer.Var()])
		values[enforcer.Var] = (truth - enforcer.Offset) / enforcer.Scale
	}
	for _, d := range s.definitions {
		total := d.constant
		for _, t := range d.terms {
			total += t.Coef * values[t.Var]
		}
		values[d.root] = total
	}
	for v, view := range s.roots {
		values[v] = values.Of(view)
	}
}

// Project turns a solution of the given model into one of the presolved model, unless that has dropped it.
func (r *Result) Project(values model.Assignment) model.Assignment {
	if r.objective != nil {
		total := r.objective.Constant
		for _, t := range r.objective.Terms {
			total += t.Coef * values[t.Var]
		}
		values = append(slices.Clip(values), total)
	}
	for _, s := range r.stages {
		values = evaluate(s.origins, values)
	}
	return values
}

// View returns an operand of the given model in terms of the presolved one.
// A variable that only Restore can work out is a constant.
func (r *Result) View(x model.Int) model.Int {
	for _, s := range r.stages {
		x = x.Through(s.views[x.Var])
	}
	return x
}

func evaluate(operands []model.Int, values model.Assignment) model.Assignment {
	return values.AppendAll(make([]int64, 0, len(operands)), operands)
}
