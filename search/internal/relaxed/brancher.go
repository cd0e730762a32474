package relaxed

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// rounding keeps the variables that another brancher picks, and steers them by the LP.
type rounding struct {
	store      *kernel.Store
	relaxation *lp.Relaxation
	inner      engine.Brancher
}

func (b rounding) Next() (kernel.Atom, bool) {
	s := b.store
	a, chosen := b.inner.Next()
	v, open := a.Var.Positive(), true
	if !chosen {
		v, open = s.FirstUnfixed()
	}
	if !open {
		return a, false
	}
	if value, known := b.relaxation.Value(v); known {
		return engine.Towards(s, v.Int(), int64(math.Round(value))), true
	}
	if value, known := b.relaxation.Value(s.Owner(v)); known {
		return engine.Towards(s, v.Int(), s.ValueUnder(v, int64(math.Round(value)))), true
	}
	return a, chosen
}
