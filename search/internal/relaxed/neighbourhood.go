package relaxed

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// firstRegion is how many choices stay open at first, beyond those that the LP does not agree
	// with, and growth is how fast sizes adapt.
	firstRegion = 30
	growth      = 1.25
	// mostFreed is the share of the choices beyond which a neighbourhood is no easier than the model.
	mostFreed = 0.7
	// firstHope is the share of the gap that a hopeful one leaves at first.
	firstHope = 0.1
	// agreement is how near to its target the LP must have a choice.
	agreement = 0.01
	// A neighbourhood gets so many conflicts, and must close leastProgress of the gap: less could
	// come from rounding the quantities another way, which takes long to rule out.
	neighbourhoodConflicts = 100
	leastProgress          = 0.02
	// For each win, a kind may take nearShare of the time that has gone to the whole model.
	nearShare = 0.07
	winDecay  = 0.7
)

// kind is a way to pick the choices that stay open. The first two add those of least reduced cost.
type kind uint8

const (
	// rounded frees what the LP leaves fractional, and keeps the rest of its solution: RENS.
	rounded kind = iota
	// disputed frees where the LP and the best solution differ, and keeps the rest of that: RINS.
	disputed
	// regional frees choices that share rows, and keeps the rest of the best solution.
	regional
	// hopeful keeps nothing, but asks for a cost near the bound, so that reduced costs fix much.
	hopeful
	kinds
)

// record is how a kind has fared.
type record struct {
	// size is how much it frees, where 1 is what it would at first.
	size  float64
	ticks int64
	wins  float64 // the recent ones
	won   bool    // the last time
}

// price is the time that a kind has taken for each win, which are counted from one. A winner goes on for free.
func (r *record) price() int64 {
	if r.won {
		return 0
	}
	return int64(float64(r.ticks) / (1 + r.wins))
}

// neighbourhoods fixes most choices, and leaves the others and all quantities to the LP's search.
type neighbourhoods struct {
	w       *engine.Worker
	records [kinds]record
	kind    kind
	choices []lp.Choice
	// floor is the level up to which the open one is assumed, or 0, and costBefore the best cost at its start.
	floor      int
	costBefore int64
	closed     int
}

func newNeighbourhoods(w *engine.Worker) *neighbourhoods {
	n := &neighbourhoods{w: w}
	for k := range n.records {
		n.records[k].size = 1
	}
	return n
}

func (n *neighbourhoods) isOpen() bool { return n.floor > 0 }

// openIfDue opens one of the cheapest kind, unless that has had its share of so many ticks.
// It is for the root, after a solve there.
func (n *neighbourhoods) openIfDue(ticks int64) bool {
	w := n.w
	n.kind = rounded
	for k := disputed; k < kinds && w.Guide != nil; k++ {
		if n.records[k].price() < n.current().price() {
			n.kind = k
		}
	}
	if float64(n.current().price()) > nearShare*float64(ticks) {
		return false
	}
	return n.open(n.kind)
}

// open reports false if there is nothing to keep, or nothing better to find.
func (n *neighbourhoods) open(k kind) bool {
	n.kind = k
	w, s := n.w, n.w.Store
	start := s.Ticks
	n.costBefore = w.Board.Cost()
	n.current().won = false
	n.assume()
	n.current().ticks += s.Ticks - start + 1
	if s.Level() == 0 {
		return false
	}
	s.BeginScope()
	n.floor = s.Level()
	if !n.demandMore() {
		n.close(true)
	}
	return n.isOpen()
}

// demandMore goes back to the floor, and asks there for a clearly better solution than the best.
// It reports false if there is none.
func (n *neighbourhoods) demandMore() bool {
	w, s := n.w, n.w.Store
	s.Backtrack(n.floor)
	if w.Board.Best() == nil {
		return true
	}
	gap := float64(w.Board.Cost()) - float64(s.RootMin(w.Cost))
	step := min(leastProgress*gap, math.Abs(float64(w.Board.Cost()))*leastProgress, kernel.MaxOffset)
	return w.Impose(w.Cost.AtMost(w.Board.Cost() - 1 - int64(step)))
}

// close returns to the root. The next one of the kind is larger if this one was searched to its end, and else smaller.
func (n *neighbourhoods) close(finished bool) {
	n.w.Store.EndScope()
	n.floor = 0
	n.closed++
	r := n.current()
	r.won = n.w.Board.Cost() < n.costBefore
	if r.won {
		r.wins++
	} else {
		r.wins *= winDecay
	}
	if finished {
		r.size *= growth
	} else {
		r.size /= growth
	}
}

// assume keeps the choices that are not freed, one to a level. It may find nothing to keep.
func (n *neighbourhoods) assume() {
	w, r := n.w, n.w.Relaxation
	n.choices = r.AppendChoices(n.choices[:0], w.Random)
	if n.kind == hopeful {
		n.hope()
		return
	}
	natural := firstRegion
	if n.kind != regional {
		slices.SortStableFunc(n.choices, func(a, b lp.Choice) int {
			return cmp.Or(cmp.Compare(n.agrees(a), n.agrees(b)), cmp.Compare(a.Penalty, b.Penalty))
		})
		for _, c := range n.choices {
			natural += 1 - n.agrees(c)
		}
		w.Store.Ticks += 10 * int64(len(n.choices))
	}
	size := &n.current().size
	*size = min(*size, mostFreed*float64(len(n.choices)+1)/float64(natural))
	freed := min(int(*size*float64(natural)), len(n.choices))
	r.Paused = true
	for _, c := range slices.Backward(n.choices[freed:]) {
		w.Keep(c.X, n.target(c))
	}
	r.Paused = false
}

// hope opens no level if propagation refutes it.
func (n *neighbourhoods) hope() {
	w, s, r := n.w, n.w.Store, n.current()
	r.size = min(r.size, mostFreed/firstHope)
	least := float64(s.Min(w.Cost))
	limit := w.Cost.AtMost(int64(least + r.size*firstHope*(float64(s.Max(w.Cost))-least)))
	s.OpenLevel()
	if !w.Impose(limit) {
		s.Backtrack(0)
		r.size *= growth
	}
}

func (n *neighbourhoods) target(c lp.Choice) int64 {
	if value, guided := n.w.Store.ValueIn(n.w.Guide, c.X); guided && n.kind != rounded {
		return value
	}
	return int64(math.Round(c.Value))
}

// agrees returns 1 if the LP has a choice at its target, and else 0.
func (n *neighbourhoods) agrees(c lp.Choice) int {
	if math.Abs(c.Value-float64(n.target(c))) < agreement {
		return 1
	}
	return 0
}

// current returns the record of the last neighbourhood's kind.
func (n *neighbourhoods) current() *record { return &n.records[n.kind] }
