package local

import (
	"math"
	"math/bits"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/construct"
	"github.com/seapearl/seapearl-go/search/internal/picking"
)

const (
	// maxMends is how many further changes may mend what a move breaks.
	maxMends = 3
	// sampledMends is how many changes are drawn for each, of which the cheapest is made.
	sampledMends = 3
	stepTicks    = 6
)

// annealing goes from solution to solution. A move changes one variable, or some of a kept constraint,
// and mends the constraints that this breaks. After a first descent it may leave some broken at a price.
type annealing struct {
	*walk
	cooling
	cost    model.Int
	prices  *structure.Prices
	fines   fines
	places  map[model.Var]place
	letters map[model.Var]letter
	speller construct.Speller
	// mix is for the variables that are in no ordering and no word.
	mix mix
	// melts says that the violation stands in for the cost.
	melts bool
	// picker is nil unless a network draws the variables, or is taught to.
	picker *picking.Moves

	// best is the best solution met, but for the variables in unsaved.
	best     model.Assignment
	bestCost int64
	unsaved  []model.Var
}

func newAnnealing(w *walk) *annealing {
	a := &annealing{walk: w, cooling: newCooling(len(w.searched)), cost: w.model.Cost(), prices: w.model.Prices()}
	a.places = findOrderings(w.network)
	a.letters = findLetters(w.network)
	a.mix = newMix(changeOne, exchangePair, exchangeRun)
	a.bottleneck = findBottleneck(w.network)
	a.resetFines()
	a.keepAsBest()
	return a
}

// newMelting returns an annealing that lowers the violation, whatever that costs.
func newMelting(w *walk) *annealing {
	a := newAnnealing(w)
	a.melts = true
	a.bottleneck = nil
	a.cost, a.bestCost = model.Constant(0), 0
	return a
}

// keepAsBest takes the present solution for the best.
func (a *annealing) keepAsBest() {
	a.best = append(a.best[:0], a.Assignment...)
	a.noteBest()
}

func (a *annealing) noteBest() {
	a.bestCost = a.Of(a.cost)
	a.unsaved = a.unsaved[:0]
	if a.bottleneck != nil {
		a.bottleneck.aimBelow(a.Assignment)
		a.Ticks += int64(2 * len(a.bottleneck.listed))
	}
}

func (a *annealing) step() {
	a.Ticks += stepTicks
	if a.advance() {
		a.resetFines()
	}
	if !a.melts {
		a.adjustFines()
	}
	if v := a.blamedVariable(); v != model.One {
		a.try(v)
	} else if a.picker != nil {
		a.tryPicked()
	} else {
		a.try(a.searched[a.random.IntN(len(a.searched))])
	}
}

func (a *annealing) pickBy(source picking.Source) {
	if !source.IsEmpty() && len(a.searched) > 0 {
		a.picker = picking.NewMoves(a.model, a.searched, source, a.random)
	}
}

func (a *annealing) tryPicked() {
	v := a.picker.Draw(a.Assignment)
	start, before := a.Ticks, a.Of(a.cost)
	a.try(v)
	a.picker.Record(stepTicks+a.Ticks-start, a.Of(a.cost) < before)
	a.Ticks += a.picker.Ticks
	a.picker.Ticks = 0
}

// try makes the kind of move that is due on a variable.
func (a *annealing) try(v model.Var) {
	if a.vars[v].keeper != nil {
		a.attempt(v, changeOne)
		return
	}
	moves := a.mix
	if p, isOrdered := a.places[v]; isOrdered {
		moves = p.mix
	} else if l, isLetter := a.letters[v]; isLetter {
		moves = l.mix
	}
	due, start, before := moves.due(), a.Ticks, a.energy()
	a.attempt(v, due.kind)
	moves.record(due, stepTicks+a.Ticks-start, a.energy() != before)
}

// energy is what the annealing lowers, but for the fines.
func (a *annealing) energy() float64 {
	if a.melts {
		const grain = 1 << 20 // so that rounding errors are no rises
		return math.Round((a.total+a.rise)*grain) / grain
	}
	if a.bottleneck != nil {
		return a.bottleneck.energy(a.Assignment)
	}
	return float64(a.Of(a.cost))
}

// attempt makes a move on a variable, and keeps it if the heat allows its rise.
func (a *annealing) attempt(v model.Var, kind moveKind) {
	allowed := a.heat * a.random.ExpFloat64()
	before, old := a.energy(), a.Assignment[v]
	if !a.move(v, kind, allowed) {
		if a.vars[v].keeper != nil {
			a.observe(false)
		}
		return
	}
	for mends := 0; ; mends++ {
		a.settle()
		change := a.energy() - before
		rise := change + a.fine()
		if a.heat == 0 && change != 0 && mends == 0 {
			a.sample(math.Abs(change))
		}
		mendable := a.newlyBroken() != nil && a.broken <= maxMends-mends && mends < maxMends
		if rise > 0 && (a.broken == 0 || rise <= allowed || a.melts && !mendable) {
			a.observe(rise <= allowed)
		}
		switch {
		case rise <= allowed:
			a.accept()
			return
		case !mendable:
			a.undo()
			return
		}
		a.mend(v, old)
	}
}

// blamedVariable now and then returns one of a violated constraint, and else model.One.
func (a *annealing) blamedVariable() model.Var {
	if len(a.violated) == 0 || a.random.IntN(4) > 0 && (!a.melts || a.random.IntN(2) > 0) {
		return model.One
	}
	v, _ := a.blame(&a.nodes[a.violated[a.random.IntN(len(a.violated))]])
	return v
}

// newlyBroken returns a node whose violation the move has raised, or nil.
func (a *annealing) newlyBroken() *node {
	if a.change <= 0 && a.broken <= 0 {
		return nil
	}
	for _, old := range a.oldNodes {
		if p := &a.nodes[old.node]; p.violation > old.violation {
			return p
		}
	}
	return nil
}

func (a *annealing) accept() {
	overflowed := len(a.unsaved) > len(a.best)
	for i := 0; i < len(a.oldValues) && !overflowed; i++ {
		a.unsaved = append(a.unsaved, a.oldValues[i].v)
	}
	a.commit()
	switch {
	case a.Of(a.cost) >= a.bestCost || len(a.violated) > 0:
	case overflowed:
		a.keepAsBest()
	default:
		for _, v := range a.unsaved {
			a.best[v] = a.Assignment[v]
		}
		a.noteBest()
	}
}

// move reports whether it has changed anything.
func (a *annealing) move(v model.Var, kind moveKind, allowed float64) bool {
	switch own := &a.vars[v]; {
	case kind == exchangePair || kind == exchangeRun:
		a.exchange(v, kind == exchangeRun)
	case kind == respell:
		a.respell(a.letters[v])
	case kind != changeOne:
		a.places[v].reorder(a.state, kind, a.random)
	case own.keeper != nil:
		own.keeper.move(a.state, own.position, allowed, a.random)
	default:
		a.set(v, a.drawValue(v))
	}
	return len(a.oldValues) > 0
}

// drawValue is at any scale of distance from the present value.
func (a *annealing) drawValue(v model.Var) int64 {
	own, now := &a.vars[v], a.Assignment[v]
	lo, hi := own.lo, own.hi
	if hi-lo == 1 {
		return lo + hi - now
	}
	if a.bottleneck != nil {
		lo, hi = a.bottleneck.useful(v, lo, hi)
	}
	width := hi - lo
	if a.random.IntN(2) == 0 {
		return own.nearest(lo + a.random.Int64N(width+1))
	}
	distance := 1 + a.random.Int64N(1+width>>a.random.IntN(1+bits.Len64(uint64(width))))
	return own.nearest(min(max(now+distance*(1-2*a.random.Int64N(2)), lo), hi))
}

// mend changes another variable of a node that the move of v from old has broken.
func (a *annealing) mend(v model.Var, old int64) {
	p := a.newlyBroken()
	if p.tracker != nil {
		if mend, known := a.proposal(p, v, old); known {
			a.set(mend.v, mend.value)
			return
		}
		p = a.rival(p)
	}
	var cheapest assignment
	least := math.Inf(1)
	for range sampledMends {
		other, aim := a.blame(p)
		if other == model.One || other == v || a.vars[other].keeper != nil {
			continue
		}
		value := a.vars[other].nearest(aim)
		if a.vars[other].hi == a.vars[v].hi && a.vars[other].lo == a.vars[v].lo && a.Assignment[other] == a.Assignment[v] { // a swap
			value = a.vars[other].nearest(old)
		}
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

// rival returns the node that defines the operand which a tracker would change, where that is not searched, and else p.
func (a *annealing) rival(p *node) *node {
	for _, old := range a.oldValues {
		if !a.vars[old.v].tracked {
			continue
		}
		if other := a.askTracker(p, old.v, old.value).v; other != model.One && a.vars[other].definer != none {
			return &a.nodes[a.vars[other].definer]
		}
	}
	return p
}
