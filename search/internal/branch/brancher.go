package branch

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Sequence asks each brancher in turn, as seq_search does.
type Sequence []engine.Brancher

// Next implements engine.Brancher.
func (q Sequence) Next() (kernel.Atom, bool) {
	for _, b := range q {
		if a, ok := b.Next(); ok {
			return a, true
		}
	}
	return kernel.Atom{}, false
}

// Activity branches on the literal most involved in recent conflicts.
type Activity struct {
	Worker *engine.Worker
	Value  ValueChoice
}

// Next implements engine.Brancher. It has nothing to decide among variables without activity.
func (b Activity) Next() (kernel.Atom, bool) {
	v, ok := b.Worker.Store.MostActive()
	if !ok {
		return kernel.Atom{}, false
	}
	return b.Value(b.Worker, v.Int()), true
}

// modelOrder is the model's search, steered by the worker's guide once it has one.
type modelOrder struct{ plan *Plan }

func (b modelOrder) Next() (kernel.Atom, bool) {
	w := b.plan.worker
	for _, g := range b.plan.Groups {
		if w.Guide == nil {
			if a, ok := g.Next(); ok {
				return a, true
			}
		} else if i := g.firstUnfixed(); i < len(g.Vars) {
			return b.plan.ValueOr((*engine.Worker).Steer)(w, g.Vars[i]), true
		}
	}
	return kernel.Atom{}, false
}

// warmStart tries given values until the first solution.
type warmStart struct {
	worker *engine.Worker
	vars   []kernel.Int
	values []int64
	first  kernel.Cell
}

func (b *warmStart) Next() (kernel.Atom, bool) {
	s := b.worker.Store
	for i := s.Load(b.first); i < int64(len(b.vars)) && b.worker.Board.Best() == nil; i++ {
		if x := b.vars[i]; !s.Fixed(x) && s.Contains(x, b.values[i]) {
			s.Save(b.first, i)
			return Assign(s, x, b.values[i]), true
		}
	}
	s.Save(b.first, int64(len(b.vars)))
	return kernel.Atom{}, false
}
