package engine

import "github.com/seapearl/seapearl-go/propagators/costs"

// BoundCosts posts the bound of a cost function network. It is for the root.
func (w *Worker) BoundCosts(outline *costs.Outline) *costs.Bound {
	return outline.Post(w.binder, w.Cost)
}
