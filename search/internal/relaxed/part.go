package relaxed

import (
	"context"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// From manyVariables on, a neighbourhood of an integer program is searched as a model of its own.
// In the store, each pivot and each explanation would still cost as much as in the whole.
// If more than mostOpen of the choices are left, that saves less than a new first solve takes.
const manyVariables, mostOpen = 1000, 0.4

func (a *arm) searchesParts() bool {
	if !a.isProgram() || a.w.Board.Inner() || len(a.w.Model.Variables) < manyVariables {
		return false
	}
	open := 0
	for _, c := range a.near.choices {
		if !a.w.Store.Fixed(c.X) {
			open++
		}
	}
	return float64(open) <= mostOpen*float64(len(a.near.choices))
}

// searchPart solves a presolved copy of the open neighbourhood for so many ticks, and closes that.
func (a *arm) searchPart(ticks int64) {
	w := a.w
	part, _ := presolve.Run(context.Background(), a.narrowed(), presolve.Options{MayDrop: true}) // only a context can fail
	inner := w.Board.Within(structure.Of(part.Model), func(*engine.Incumbent) {})
	defer inner.Close()
	spent := New(inner, w.Random.Uint64(), branch.Settings{}).Turn(ticks)
	w.Store.Ticks += w.Board.LoadTicks() / 2
	w.Delegated += spent
	a.near.current().ticks += spent + w.Board.LoadTicks()/2
	if best := inner.Best(); best != nil {
		w.Offer(part.Restore(best.Values))
	}
	a.endDive(inner.Stopped())
}

// narrowed returns the model with what the store has fixed, and with its limit on the cost.
func (a *arm) narrowed() *model.Model {
	s, m := a.w.Store, *a.w.Model.Model
	m.Variables = slices.Clone(m.Variables)
	for v := range m.Variables {
		x := a.w.Var(model.Var(v))
		if s.Fixed(x) || x.Var.Index() == a.w.Cost.Var.Index() && !s.Endless(x.Var) && !s.Endless(x.Var.Neg()) {
			m.Variables[v].Domain = m.Variables[v].Domain.Intersect(model.Span(s.Min(x), s.Max(x)))
		}
	}
	return &m
}
