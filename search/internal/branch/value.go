// Package branch holds the variable and value choices, and builds them from a model's
// search annotations.
package branch

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// ValueChoice returns the decision to try first on an unfixed variable.
type ValueChoice func(w *engine.Worker, x kernel.Int) kernel.Atom

var valueChoices = [...]ValueChoice{
	model.MinValue:       Least,
	model.MaxValue:       greatest,
	model.MedianValue:    median,
	model.MiddleValue:    middle,
	model.RandomValue:    Random,
	model.LowerHalf:      lowerHalf,
	model.UpperHalf:      opposite(lowerHalf),
	model.RandomHalf:     randomHalf,
	model.FirstInterval:  firstInterval,
	model.NotMinValue:    opposite(Least),
	model.NotMaxValue:    opposite(greatest),
	model.NotMedianValue: opposite(median),
	model.NotRandomValue: opposite(Random),
}

// Least tries the least value.
func Least(w *engine.Worker, x kernel.Int) kernel.Atom { return engine.Lowest(w.Store, x) }

func greatest(w *engine.Worker, x kernel.Int) kernel.Atom { return Least(w, x.Neg()) }

// Assign returns the decision x = value, for a value of an unfixed x.
func Assign(s *kernel.Store, x kernel.Int, value int64) kernel.Atom { return s.Differs(x, value).Not() }

func median(w *engine.Worker, x kernel.Int) kernel.Atom {
	s := w.Store
	return Assign(s, x, s.Nth(x, (s.Size(x)-1)/2))
}

// Random tries a value drawn uniformly. In a wide domain it gets there by halves, since ruling
// out single values would never end.
func Random(w *engine.Worker, x kernel.Int) kernel.Atom {
	const wide = 1 << 12
	s := w.Store
	switch value := s.Nth(x, w.Random.Int64N(s.Size(x))); {
	case s.Size(x) <= wide:
		return Assign(s, x, value)
	case value <= midpoint(s, x):
		return lowerHalf(w, x)
	}
	return lowerHalf(w, x).Not()
}

func midpoint(s *kernel.Store, x kernel.Int) int64 {
	return s.Min(x) + int64(uint64(s.Max(x)-s.Min(x))/2)
}

func middle(w *engine.Worker, x kernel.Int) kernel.Atom {
	s := w.Store
	mid := midpoint(s, x)
	below, above := -s.Next(x.Neg(), -mid-1), s.Next(x, mid)
	if s.Max(x)-above > below-s.Min(x) {
		return Assign(s, x, above)
	}
	return Assign(s, x, below)
}

func lowerHalf(w *engine.Worker, x kernel.Int) kernel.Atom { return x.AtMost(midpoint(w.Store, x)) }

func randomHalf(w *engine.Worker, x kernel.Int) kernel.Atom {
	if w.Random.IntN(2) == 0 {
		return lowerHalf(w, x)
	}
	return lowerHalf(w, x).Not()
}

func firstInterval(w *engine.Worker, x kernel.Int) kernel.Atom {
	if end := w.Store.RunEnd(x); end < w.Store.Max(x) && !w.Store.Endless(x.Var) {
		return x.AtMost(end)
	}
	return lowerHalf(w, x)
}

func opposite(choice ValueChoice) ValueChoice {
	return func(w *engine.Worker, x kernel.Int) kernel.Atom { return choice(w, x).Not() }
}
