package simplex

import (
	"math"
	"math/bits"
)

// violations rank the basic variables that are out of bounds. Steps are grouped by the words of
// a bitset, and only the groups that have changed are searched again.
type violations struct {
	merits   []float64 // by step: the squared excess over the weight
	violated bitset
	changed  bitset  // by word
	leaders  []Entry // by word: the step of the greatest merit
}

func (s *violations) reset(steps int) {
	s.merits = zeroed(s.merits, steps)
	s.violated = zeroed(s.violated, words(steps))
	s.changed = zeroed(s.changed, words(words(steps)))
	s.leaders = zeroed(s.leaders, words(steps))
}

// rate notes how far the variable of a step is out of bounds along its edge.
func (s *violations) rate(step int32, v *variable) {
	excess := max(v.value-v.upper, v.lower-v.value)
	s.merits[step] = excess * excess / v.weight
	// Whether a variable is out of bounds is hard to predict, so nothing branches on it.
	var violated uint64
	if excess > primalTolerance {
		violated = 1
	}
	w, b := step>>6, step&63
	old := s.violated[w]
	s.violated[w] = old&^(1<<b) | violated<<b
	s.changed[w>>6] |= (old>>b&1 | violated) << (w & 63)
}

func (s *violations) drop(step int32) {
	s.violated[step>>6] &^= 1 << (step & 63)
	s.changed.set(step >> 6)
}

// steepest returns the step of the greatest merit, or none.
func (p *Problem) steepest() int32 {
	s := &p.violations
	for i, word := range s.changed {
		for ; word != 0; word &= word - 1 {
			w := i<<6 | bits.TrailingZeros64(word)
			leader := Entry{none, 0}
			for rest := s.violated[w]; rest != 0; rest &= rest - 1 {
				if at := w<<6 | bits.TrailingZeros64(rest); s.merits[at] > leader.Value {
					leader = Entry{int32(at), s.merits[at]}
				}
			}
			s.leaders[w] = leader
			p.work += stepWork + 2*bits.OnesCount64(s.violated[w])
		}
		s.changed[i] = 0
	}
	best := Entry{none, 0}
	for _, leader := range s.leaders {
		if leader.Value > best.Value {
			best = leader
		}
	}
	p.work += len(s.leaders)
	return best.Index
}

// leaving makes the row of the inverse for the steepest step. That gives the true weight, and one
// that was far too low calls for another choice. It returns the step that it ends with.
func (p *Problem) leaving(step int32) int32 {
	const trusted = 4
	for ; ; step = p.steepest() {
		out := &p.vars[p.basis[step]]
		estimate := out.weight
		p.invertRow(step)
		if !(out.weight > trusted*estimate) {
			return step
		}
		p.violations.rate(step, out)
	}
}

// invertRow makes a step's row of the inverse, and sets its weight.
func (p *Problem) invertRow(step int32) {
	p.loadStep(&p.scratch, step, 1)
	p.solveUpperTransposed(&p.scratch, step)
	var work int
	p.partialRow, work = p.scratch.gather(p.partialRow, int(step), len(p.basis))
	p.finishInverseRow()
	var norm float64
	for _, e := range p.inverseRow {
		norm += e.Value * e.Value
	}
	p.vars[p.basis[step]].weight = min(norm, math.MaxFloat32)
	p.work += work + len(p.inverseRow)
}

// finishInverseRow follows solveUpperTransposed on the scratch vector.
func (p *Problem) finishInverseRow() {
	p.solveLowerTransposed(&p.scratch)
	var work int
	p.inverseRow, work = p.scratch.drain(p.inverseRow, len(p.rowAt))
	p.work += work
}
