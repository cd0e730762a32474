package engine

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

// These are all that a strategy may know of how the model is posted.

// Var returns a variable of the model in the store.
func (w *Worker) Var(v model.Var) kernel.Int { return w.binder.Var(v) }

// Int returns an operand of the model in the store. It is for the root.
func (w *Worker) Int(x model.Int) kernel.Int { return w.binder.Int(x) }

// Ints is Int for each operand.
func (w *Worker) Ints(xs []model.Int) []kernel.Int { return w.binder.Ints(xs) }

// Pool is a list of decisions, in the model and in the store.
type Pool struct {
	Vars []model.Var
	Ints []kernel.Int
}

// Pool returns those of some variables that the root leaves open, each once.
func (w *Worker) Pool(vars []model.Var) Pool {
	var pool Pool
	seen := map[int]bool{w.Cost.Var.Index(): true}
	for _, v := range vars {
		x := w.Var(v)
		if !seen[x.Var.Index()] && !w.Store.Fixed(x) {
			seen[x.Var.Index()] = true
			pool.Vars = append(pool.Vars, v)
			pool.Ints = append(pool.Ints, x)
		}
	}
	return pool
}

// Decisions returns all the variables that decide a solution.
func (w *Worker) Decisions() Pool { return w.Pool(w.Model.Pools()[0]) }

// NewTotal returns a new variable over lo..hi that is at least the sum of some others. It is for the root.
func (w *Worker) NewTotal(parts []kernel.Int, lo, hi int64) kernel.Int {
	total := w.binder.NewInt(lo, hi)
	w.binder.Linear.AtMost(append(linear.Sum(parts...), linear.Term{Coef: -1, X: total}), 0, kernel.True)
	return total
}

// Observe returns a new observer of the store, which must be at its root.
func (w *Worker) Observe() (*observe.Observer, error) { return observe.New(w.binder, w.Cost) }
