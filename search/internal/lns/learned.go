package lns

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/picking"
)

// learnedFavour gives the learned neighbourhood about half of the time before its gains count.
const learnedFavour = 3

// learned lets a network pick what is freed, or teaches one. A model has one such picker: for
// the stops of its tour, or else its tasks, or else its decisions.
type learned struct {
	picker *picking.Neighbourhoods // nil without a source
	seen   *engine.Incumbent
	// picked is the marks of the neighbourhood under way, if the network has made it.
	picked []bool
}

func (a *Improver) wantsPicker() bool { return a.picker == nil && !a.Picking.IsEmpty() }

// addLearned takes a picker, and the neighbourhood that calls byNetwork.
func (a *Improver) addLearned(picker *picking.Neighbourhoods, n *neighbourhood) {
	a.picker = picker
	if a.Picking.Network.IsUsable() {
		n.favour, n.general = learnedFavour, false
		a.add(n)
	}
}

func byNetwork(a *Improver, _ []kernel.Int, count int, free []bool) {
	a.picker.Pick(count, free)
	a.picked = free
	a.chargePicker()
}

// show keeps the picker at the current solution. A gain is one over the solution that it saw last.
func (a *Improver) show(gain float64) {
	if a.picker != nil && a.seen != a.current {
		a.seen = a.current
		a.picker.Look(a.current.Values, gain)
		a.chargePicker()
	}
}

// review tells the picker how a neighbourhood has ended.
func (a *Improver) review(gain float64) {
	if a.picked != nil && gain == 0 {
		a.picker.Failed(a.picked)
	}
	a.show(gain)
}

// chargePicker spares a search that only teaches, which stands for one without a picker.
func (a *Improver) chargePicker() {
	if a.Picking.Network.IsUsable() {
		a.w.Store.Ticks += a.picker.Ticks
	}
	a.picker.Ticks = 0
}
