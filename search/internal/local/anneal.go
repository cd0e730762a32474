package local

import (
	"math"
	"math/bits"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

const (
	// maxMends is how many further changes may mend what a move breaks.
	maxMends = 3
	// sampledMends is how many changes are drawn for each, of which the cheapest is made.
	sampledMends = 3
	// The first cooling has so many steps for each variable, and each is twice as long as the last.
	firstSweeps = 32
	// A cooling starts at this share of a typical gain.
	startHeat = 0.5
)

// annealing goes from solution to solution. A move changes one variable, or some of a kept constraint,
// and mends the constraints that this breaks.
type annealing struct {
	*walk
	cost   model.Int
	prices *structure.Prices

	// best is the best solution met, but for the variables in unsaved.
	best     model.Assignment
	bestCost int64
	unsaved  []model.Var

	logGain      float64 // a running mean
	heat         float64 // at the start of this cooling
	left, length int
}

func newAnnealing(w *walk) *annealing {
	a := &annealing{walk: w, cost: w.model.Cost(), prices: w.model.Prices(), length: firstSweeps * len(w.searched)}
	a.left = a.length
	a.keepAsBest()
	return a
}

// keepAsBest takes the present solution for the best.
func (a *annealing) keepAsBest() {
	a.best = append(a.best[:0], a.Assignment...)
	a.bestCost = a.Of(a.cost)
	a.unsaved = a.unsaved[:0]
}

func (a *annealing) step() {
	a.left--
	if a.left < 0 {
		a.length = min(2*a.length, math.MaxInt32)
		a.left = a.length
		a.heat = startHeat * math.Exp(a.logGain)
	}
	a.Ticks += 6
	allowed := a.heat * float64(a.left) / float64(a.length) * a.random.ExpFloat64()
	before := a.Of(a.cost)
	if !a.move(a.searched[a.random.IntN(len(a.searched))], allowed) {
		return
	}
	rise := float64(a.Of(a.cost)) - float64(before)
	if a.broken > 0 || rise > allowed {
		a.undo()
		return
	}
	if a.Of(a.cost) < a.bestCost {
		const memory = 64
		a.logGain += (math.Log(-rise) - a.logGain) / memory
	}
	a.accept()
}

// accept commits a move that leaves nothing violated.
func (a *annealing) accept() {
	overflowed := len(a.unsaved) > len(a.best)
	for i := 0; i < len(a.oldValues) && !overflowed; i++ {
		a.unsaved = append(a.unsaved, a.oldValues[i].v)
	}
	a.commit()
	switch {
	case a.Of(a.cost) >= a.bestCost:
	case overflowed:
		a.keepAsBest()
	default:
		for _, v := range a.unsaved {
			a.best[v] = a.Assignment[v]
		}
		a.bestCost = a.Of(a.cost)
		a.unsaved = a.unsaved[:0]
	}
}

// move reports whether it has changed anything.
func (a *annealing) move(v model.Var, allowed float64) bool {
	own, old := &a.vars[v], a.Assignment[v]
	if own.keeper == nil {
		a.set(v, a.drawValue(v))
	} else {
		own.keeper.move(a.state, own.position, allowed, a.random)
	}
	a.settle()
	for mends := 0; a.broken > 0 && a.broken <= maxMends-mends; mends++ {
		a.mend(v, old)
		a.settle()
	}
	return len(a.oldValues) > 0
}

// drawValue is at any scale of distance from the present value.
func (a *annealing) drawValue(v model.Var) int64 {
	own, now := &a.vars[v], a.Assignment[v]
	width := own.hi - own.lo
	if width == 1 {
		return own.lo + own.hi - now
	}
	if a.random.IntN(2) == 0 {
		return own.nearest(own.lo + a.random.Int64N(width+1))
	}
	distance := 1 + a.random.Int64N(1+width>>a.random.IntN(1+bits.Len64(uint64(width))))
	return own.nearest(now + distance*(1-2*a.random.Int64N(2)))
}

// mend changes another variable of a node that the move of v from old has broken.
func (a *annealing) mend(v model.Var, old int64) {
	var p *node
	for i := 0; p == nil || p.violation == 0; i++ {
		p = &a.nodes[a.oldNodes[i].node]
	}
	if p.tracker != nil {
		if mend, known := a.proposal(p, v, old); known {
			a.set(mend.v, mend.value)
			return
		}
	}
	var cheapest assignment
	least := math.Inf(1)
	for range sampledMends {
		other, aim := a.blame(p)
		if other == model.One || other == v || a.vars[other].keeper != nil {
			continue
		}
		value := a.vars[other].nearest(aim)
		if value == a.Assignment[other] {
			value = a.drawValue(other)
		}
		if price := a.prices.Slopes[other] * float64(value-a.Assignment[other]); price < least {
			cheapest, least = assignment{value, other}, price
		}
	}
	if cheapest.v != model.One {
		a.set(cheapest.v, cheapest.value)
	}
}
