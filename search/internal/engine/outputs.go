package engine

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// Outputs are the variables by which two solutions count as different.
type Outputs struct {
	// Vars are distinct, and in the order in which they are printed.
	Vars    []kernel.Int
	store   *kernel.Store
	visible []bool // by Var.Index
	fixing  []kernel.Atom
}

// NewOutputs finds the worker's output variables.
func NewOutputs(w *Worker) *Outputs {
	o := &Outputs{store: w.Store, visible: make([]bool, w.Store.NumVars())}
	for _, output := range w.Model.Outputs {
		for _, item := range output.Items {
			x := w.Var(item.Var)
			if item.Scale < 0 {
				x = x.Neg()
			}
			if !item.IsConstant() && !o.visible[x.Var.Index()] {
				o.visible[x.Var.Index()] = true
				o.Vars = append(o.Vars, x)
			}
		}
	}
	return o
}

// Decide reports whether the outputs' values decide an atom.
func (o *Outputs) Decide(a kernel.Atom) bool {
	return slices.ContainsFunc([]int{a.Var.Index(), o.store.Owner(a.Var).Index()}, func(i int) bool {
		return i < len(o.visible) && o.visible[i]
	})
}

// Fixing returns the atoms that give the outputs their values in the store's solution,
// and the level at which the last of them became true. They last until the next call.
func (o *Outputs) Fixing() (atoms []kernel.Atom, level int) {
	o.fixing = o.fixing[:0]
	for _, x := range o.Vars {
		o.fixing = o.store.Now().Fixing(o.fixing, x)
	}
	for _, a := range o.fixing {
		level = max(level, o.store.LevelOf(a))
	}
	return o.fixing, level
}
