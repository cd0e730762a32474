package counting

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

// leastLagging is the length from which moving every other bound for each value that is taken costs too much.
var leastLagging = 1 << 10

// laggingDistinct is distinct for a long array. A taken value stays in the other domains. It is
// taken from a variable, with all the taken ones next to it, only when one of its bounds moves.
// A hint is 2 * position + side.
type laggingDistinct struct {
	*distinct
	positions map[kernel.Var]int32 // by positive variable
	// By side, the values from runStart up to runEnd are known to be taken.
	runStart, runEnd [2]kernel.Cell
}

func postLaggingDistinct(s *kernel.Store, xs []kernel.Int, except model.IntSet) {
	p := &laggingDistinct{distinct: newDistinct(s, xs, except), positions: make(map[kernel.Var]int32, len(xs))}
	for i, x := range xs {
		p.positions[x.Var.Positive()] = int32(i)
	}
	for side := range p.runStart {
		p.runStart[side] = s.NewCell(0)
		p.runEnd[side] = s.NewCell(0)
	}
	s.Post(p, kernel.Fast)
	s.AddLaggard(p)
}

// sided returns item i, negated for side 1, and the sign that this gives it.
func (p *laggingDistinct) sided(i, side int32) (kernel.Int, int64) {
	if side == 0 {
		return p.xs[i], 1
	}
	return p.xs[i].Neg(), -1
}

func (p *laggingDistinct) Refuses(s *kernel.Store, v kernel.Var, value int64) bool {
	i, listed := p.positions[v]
	if !listed {
		return false
	}
	p.forgetUndone(s)
	return p.holderOf(s.ValueUnder(p.xs[i].Var, value)+p.xs[i].Offset) >= 0
}

func (p *laggingDistinct) Propagate(s *kernel.Store) bool {
	p.forgetUndone(s)
	for _, i := range s.Changes() {
		x := p.xs[i]
		if s.Fixed(x) && p.holderOf(s.Min(x)) == i {
			continue
		}
		if !p.skipTaken(s, i, 0) || !p.skipTaken(s, i, 1) {
			return false
		}
		if s.Fixed(x) && p.holderOf(s.Min(x)) < 0 && !p.except.Contains(s.Min(x)) {
			p.note(s, i)
		}
	}
	return true
}

func (p *laggingDistinct) skipTaken(s *kernel.Store, i, side int32) bool {
	x, sign := p.sided(i, side)
	low := s.Min(x)
	free := low
	for p.holderOf(sign*free) >= 0 {
		s.Ticks++
		if s.Load(p.runStart[side]) <= free && free < s.Load(p.runEnd[side]) {
			low = min(low, s.Load(p.runStart[side]))
			free = s.Load(p.runEnd[side])
		} else {
			free++
		}
	}
	if free-low > s.Load(p.runEnd[side])-s.Load(p.runStart[side]) {
		s.Save(p.runStart[side], low)
		s.Save(p.runEnd[side], free)
	}
	return s.Set(x.AtLeast(free), 2*i+side)
}

func (p *laggingDistinct) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	x, sign := p.sided(hint>>1, hint&1)
	why = append(why, x.AtLeast(past.Min(x)))
	for value := past.Min(x); value < x.Needed(need); value++ {
		why = past.Fixing(why, p.xs[p.holderOf(sign*value)])
	}
	return why
}
