package lns

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// optimist asks each term of the cost in turn to fall halfway to its least. Steering by a solution
// alone would find only the nearest better one.
type optimist struct {
	w     *engine.Worker
	terms []kernel.Int
	first kernel.Cell
}

func newOptimist(w *engine.Worker) *optimist {
	o := &optimist{w: w, first: w.Store.NewCell(0)}
	for _, t := range w.Model.CostSum().Terms {
		x := w.Var(t.Var)
		if t.Coef < 0 {
			x = x.Neg()
		}
		o.terms = append(o.terms, x)
	}
	return o
}

func (o *optimist) Next() (kernel.Atom, bool) {
	s := o.w.Store
	if s.Load(o.first) == 0 {
		o.w.Random.Shuffle(len(o.terms), func(i, j int) { o.terms[i], o.terms[j] = o.terms[j], o.terms[i] })
		s.Ticks += int64(len(o.terms))
	}
	for i := s.Load(o.first); i < int64(len(o.terms)); i++ {
		if x := o.terms[i]; !s.Fixed(x) && !s.Endless(x.Var) {
			s.Save(o.first, i+1)
			return x.AtMost(s.Min(x) + (s.Size(x)-1)/2), true
		}
	}
	s.Save(o.first, int64(len(o.terms)))
	return kernel.Atom{}, false
}
