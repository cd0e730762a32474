package local

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"

	"github.com/seapearl/seapearl-go/model"
)

const (
	// In a step, so many variables of a violated constraint each try up to so many values.
	sampledVariables = 6
	sampledValues    = 12
	// sampledPartners is how many second changes are tried to mend what the first has broken.
	sampledPartners = 3
	// One input in blamelessEvery is drawn without asking a tracker: it may be what a bin lacks.
	blamelessEvery = 4
	// longestStep ends the sampling early where each try is dear, so that a stop is heard soon.
	longestStep = 1 << 19
)

// jump is one or two changes, and what they add to the weighted violation.
type jump struct {
	changes [2]assignment
	size    int
	change  float64
}

// walk is feasibility jump with sampled moves: it repairs one
// violated constraint at a time, and gives more weight to one that it cannot repair.
type walk struct {
	*state
	random *rand.Rand
	best   jump
}

func (w *walk) step() {
	p := &w.nodes[w.violated[w.random.IntN(len(w.violated))]]
	w.best = jump{}
	w.Ticks += 4
	for range min(sampledVariables, 2*len(p.inputs)) {
		switch v, aim := w.blame(p); {
		case v == model.One:
		case w.vars[v].keeper == nil:
			w.tryValues(v, aim)
		case w.tryKept(v):
			return
		}
	}
	if w.best.change >= 0 {
		p.weight++
	}
	for _, c := range w.best.changes[:w.best.size] {
		w.set(c.v, c.value)
	}
	w.settle()
	w.commit()
}

// tryKept takes the first of some moves of a keeper that lowers the violation, if there is one.
func (w *walk) tryKept(v model.Var) bool {
	own := &w.vars[v]
	for range sampledValues {
		if !own.keeper.move(w.state, own.position, math.Inf(1), w.random) {
			continue
		}
		w.settle()
		if w.change < 0 {
			w.commit()
			return true
		}
		w.undo()
	}
	return false
}

// blame follows a node's inputs at random down to a searched variable. If a sum reads that,
// it also returns the value at which the sum is just satisfied.
func (w *walk) blame(p *node) (changed model.Var, aim int64) {
	for len(p.inputs) > 0 {
		in := w.pick(p)
		if definer := w.vars[in.v].definer; definer != none {
			p = &w.nodes[definer]
			continue
		}
		aim = w.Assignment[in.v]
		if in.coef != 0 {
			excess := w.excessOf(p)
			if p.defines() && p.IsPlain() {
				excess -= p.result.Scale * w.Assignment[p.result.Var]
			}
			aim -= excess / in.coef
			if excess > 0 && excess%in.coef != 0 && p.comparison == model.AtMost {
				aim -= int64(cmp.Compare(in.coef, 0))
			}
		}
		return in.v, aim
	}
	return model.One, 0
}

// pick draws an input, and for a violated sum prefers one that has room to mend it.
func (w *walk) pick(p *node) input {
	const draws = 16
	if r := p.reader; r != nil && r.item != model.One && w.random.IntN(2) == 0 {
		return input{v: r.item}
	}
	if p.tracker != nil && p.violation > 0 && w.random.IntN(blamelessEvery) > 0 {
		return w.pickAtFault(p)
	}
	directed := p.violation > 0 && !p.defines() && p.comparison != model.Unequal
	for i := 1; ; i++ {
		w.Ticks += 2
		in := p.inputs[w.random.IntN(len(p.inputs))]
		v, value := &w.vars[in.v], w.Assignment[in.v]
		if lower := (in.coef > 0) == (p.excess > 0); !directed || in.coef == 0 || i == draws || lower && value > v.lo || !lower && value < v.hi {
			return in
		}
	}
}

// pickAtFault looks from a random input on for one that the node's tracker blames.
func (w *walk) pickAtFault(p *node) input {
	const longestScan = 1024
	at := w.random.IntN(len(p.inputs))
	for range min(len(p.inputs), longestScan) {
		if p.tracker.IsAtFault(at) {
			break
		}
		at = (at + 1) % len(p.inputs)
		w.Ticks++
	}
	return p.inputs[at]
}

func (w *walk) tryValues(changed model.Var, aim int64) {
	v, now := &w.vars[changed], w.Assignment[changed]
	if v.hi-v.lo < sampledValues {
		for value := v.lo; value <= v.hi; value++ {
			if v.nearest(value) == value {
				w.try(changed, value)
			}
		}
		return
	}
	for _, value := range [...]int64{aim, aim - 1, aim + 1} {
		w.try(changed, v.nearest(value))
	}
	// The rest are anywhere, or at every scale of distance from the present value.
	for i := range sampledValues - 3 {
		width := v.hi - v.lo
		value := v.lo + w.random.Int64N(width+1)
		if i%2 == 1 {
			reach := 1 + width>>w.random.IntN(bits.Len64(uint64(width)))
			value = now - reach + w.random.Int64N(2*reach+1)
		}
		w.try(changed, v.nearest(value))
	}
}

// try rates a change, alone and with a second one that mends a constraint which it breaks.
func (w *walk) try(changed model.Var, value int64) {
	old := w.Assignment[changed]
	if value == old || w.Ticks > longestStep {
		return
	}
	first := assignment{value, changed}
	w.set(changed, value)
	w.settle()
	w.rate(jump{[2]assignment{first}, 1, w.change})
	var partners [sampledPartners]assignment
	count := w.findPartners(&partners, changed, old)
	w.undo()
	for _, second := range partners[:count] {
		w.set(changed, value)
		w.set(second.v, second.value)
		w.settle()
		w.rate(jump{[2]assignment{first, second}, 2, w.change})
		w.undo()
	}
}

// rate keeps the best jump that makes nothing worse.
func (w *walk) rate(j jump) {
	w.Ticks += 3
	if j.change < w.best.change || j.change == w.best.change && (w.best.size == 0 || w.random.IntN(2) == 0) {
		w.best = j
	}
}

// findPartners looks at the constraints that a change of changed has just broken and that no single
// change can keep: it asks a tracker, and balances an equation.
func (w *walk) findPartners(partners *[sampledPartners]assignment, changed model.Var, old int64) (count int) {
	var p *node
	broken := 0
	for _, before := range w.oldNodes {
		q := &w.nodes[before.node]
		if q.violation > before.violation && (q.comparison == model.Equal || q.tracker != nil) {
			broken++
			if w.random.IntN(broken) == 0 {
				p = q
			}
		}
	}
	if p == nil {
		return 0
	}
	if !p.isSum() {
		mend, known := w.proposal(p, changed, old)
		partners[0] = mend
		return int(arith.Bit(known))
	}
	for range min(sampledPartners, len(p.inputs)-1) {
		other, aim := w.blame(p)
		if other == model.One || other == changed || w.vars[other].keeper != nil {
			continue
		}
		v := &w.vars[other]
		second := assignment{v.nearest(aim), other}
		if second.value == w.Assignment[other] {
			second.value = v.nearest(old)
		}
		if second.value != w.Assignment[other] && !slices.Contains(partners[:count], second) {
			partners[count], count = second, count+1
		}
	}
	return count
}

// proposal returns the change by which a tracked node would be mended after v has left a value, if any.
func (w *walk) proposal(p *node, v model.Var, old int64) (assignment, bool) {
	mend := w.askTracker(p, v, old)
	own := &w.vars[mend.v]
	return assignment{own.nearest(mend.value), mend.v}, mend.v != model.One && mend.v != v && own.definer == none && own.keeper == nil
}

func (w *walk) askTracker(p *node, v model.Var, old int64) assignment {
	for _, u := range w.vars[v].uses {
		if &w.nodes[u.node] == p {
			other, value := p.tracker.Mend(int(u.position), old, w.random.Uint64())
			return assignment{value, other}
		}
	}
	return assignment{v: model.One}
}
