package jump

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/presolve"
)

const (
	// In a step, so many variables of a violated constraint each try up to so many values.
	sampledVariables = 6
	sampledValues    = 12
	// sampledPartners is how many second changes are tried to mend what the first has broken.
	sampledPartners = 3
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
	w.ticks += 4
	for range min(sampledVariables, 2*len(p.inputs)) {
		if root, aim := w.blame(p); root != none {
			w.tryValues(root, aim)
		}
	}
	if w.best.change >= 0 {
		p.weight++
	}
	for _, c := range w.best.changes[:w.best.size] {
		w.set(c.root, c.value)
	}
	w.settle()
	w.commit()
}

// blame follows a node's inputs at random down to a searched variable. If a sum reads that,
// it also returns the value at which the sum is just satisfied.
func (w *walk) blame(p *node) (root int32, aim int64) {
	for len(p.inputs) > 0 {
		in := w.pick(p)
		if definer := w.vars[in.root].definer; definer != none {
			p = &w.nodes[definer]
			continue
		}
		if aim = w.values[in.root]; in.coef != 0 {
			excess := p.excess
			if p.output != none && p.control.Kind != flatzinc.Var {
				excess -= p.result.Scale * w.values[p.output]
			}
			aim -= excess / in.coef
		}
		return in.root, aim
	}
	return none, 0
}

// pick draws an input, and for a violated sum prefers one that has room to mend it.
func (w *walk) pick(p *node) input {
	const draws = 16
	directed := p.violation > 0 && p.output == none && p.relation != presolve.Unequal
	for i := 1; ; i++ {
		w.ticks += 2
		in := p.inputs[w.random.IntN(len(p.inputs))]
		v, value := &w.vars[in.root], w.values[in.root]
		if lower := (in.coef > 0) == (p.excess > 0); !directed || in.coef == 0 || i == draws || lower && value > v.lo || !lower && value < v.hi {
			return in
		}
	}
}

func (w *walk) tryValues(root int32, aim int64) {
	v, now := &w.vars[root], w.values[root]
	if v.hi-v.lo < sampledValues {
		for value := v.lo; value <= v.hi; value++ {
			if v.nearest(value) == value {
				w.try(root, value)
			}
		}
		return
	}
	for _, value := range [...]int64{aim, aim - 1, aim + 1} {
		w.try(root, v.nearest(value))
	}
	// The rest are anywhere, or at every scale of distance from the present value.
	for i := range sampledValues - 3 {
		width := v.hi - v.lo
		value := v.lo + w.random.Int64N(width+1)
		if i%2 == 1 {
			reach := 1 + width>>w.random.IntN(bits.Len64(uint64(width)))
			value = now - reach + w.random.Int64N(2*reach+1)
		}
		w.try(root, v.nearest(value))
	}
}

// try rates a change, alone and with a second one that mends a constraint which it breaks.
func (w *walk) try(root int32, value int64) {
	old := w.values[root]
	if value == old || w.ticks > longestStep {
		return
	}
	first := assignment{value, root}
	w.set(root, value)
	w.settle()
	w.rate(jump{[2]assignment{first}, 1, w.change})
	var partners [sampledPartners]assignment
	count := w.findPartners(&partners, root, old)
	w.undo()
	for _, second := range partners[:count] {
		w.set(root, value)
		w.set(second.root, second.value)
		w.settle()
		w.rate(jump{[2]assignment{first, second}, 2, w.change})
		w.undo()
	}
}

// rate keeps the best jump that makes nothing worse.
func (w *walk) rate(j jump) {
	if w.ticks += 3; j.change < w.best.change || j.change == w.best.change && (w.best.size == 0 || w.random.IntN(2) == 0) {
		w.best = j
	}
}

// findPartners looks at the constraints that a change of root has just broken and that no single
// change can keep: it swaps values in an all_different, and balances an equation.
func (w *walk) findPartners(partners *[sampledPartners]assignment, root int32, old int64) (count int) {
	var p *node
	broken := 0
	for _, before := range w.oldNodes {
		q := &w.nodes[before.node]
		if q.violation > before.violation && (q.relation == presolve.Equal || q.relation == 0 && q.Name == allDifferent) {
			if broken++; w.random.IntN(broken) == 0 {
				p = q
			}
		}
	}
	if p == nil {
		return 0
	}
	if p.relation == 0 {
		w.ticks += int64(len(p.inputs) >> 2)
		for _, in := range p.inputs {
			if v := &w.vars[in.root]; in.root != root && w.values[in.root] == w.values[root] && v.definer == none {
				partners[0] = assignment{v.nearest(old), in.root}
				return 1
			}
		}
		return 0
	}
	for range min(sampledPartners, len(p.inputs)-1) {
		other, aim := w.blame(p)
		if other == none || other == root {
			continue
		}
		v := &w.vars[other]
		second := assignment{v.nearest(aim), other}
		if second.value == w.values[other] {
			second.value = v.nearest(old)
		}
		if second.value != w.values[other] && !slices.Contains(partners[:count], second) {
			partners[count], count = second, count+1
		}
	}
	return count
}
