package advice

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Order picks the variables whose values the network chooses: those of the model's searches,
// then the outputs by smallest domain.
type Order struct {
	adviser *Adviser
	groups  []*branch.Group
}

// NewOrder is for a worker at the root. When enumerating it keeps to what the outputs decide,
// so that no two branches share an assignment of them.
func (a *Adviser) NewOrder(plan *branch.Plan) *Order {
	w := a.worker
	outputs := engine.NewOutputs(w)
	hidden := func(x kernel.Int) bool { return !w.Store.Fixed(x) && !outputs.Decide(x.AtLeast(0)) }
	groups := slices.DeleteFunc(slices.Clone(plan.Groups), func(g *branch.Group) bool {
		return w.Board.Enumerate && slices.ContainsFunc(g.Vars, hidden)
	})
	rest := slices.DeleteFunc(outputs.Vars, func(x kernel.Int) bool { return x.Var.Index() == w.Cost.Var.Index() })
	return &Order{a, append(groups, plan.NewGroup(rest, model.FirstFail, a.Choose))}
}

// Select returns the next variable, or false if all are fixed.
func (o *Order) Select() (kernel.Int, bool) {
	for _, g := range o.groups {
		if x, open := g.Select(); open {
			return x, true
		}
	}
	return kernel.Int{}, false
}

// Next implements engine.Brancher, with the learned value choice.
func (o *Order) Next() (kernel.Atom, bool) {
	x, open := o.Select()
	if !open {
		return kernel.Atom{}, false
	}
	return o.adviser.Choose(o.adviser.worker, x), true
}
