package lns

import (
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

// Reconstruct is one run of relax_and_reconstruct from the root, in a worker that has a guide.
func Reconstruct(w *engine.Worker, r *branch.Relaxation, b engine.Brancher, conflicts int64) {
	s := w.Store
	defer s.Backtrack(0)
	for _, x := range r.Vars {
		if value, known := s.ValueIn(w.Guide, x); known && w.Random.Float64() < r.Keep {
			Keep(w, x, value)
		}
	}
	Descend(w, b, conflicts, false)
}
