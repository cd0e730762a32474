package reals

import (
	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
)

// functionTicks is about what the three projections cost.
const functionTicks = 40

// function narrows each operand of result = f(x, y) to what the others allow (HC4-revise).
// The premises are the bounds of all three.
type function struct {
	kernel.Eager
	*interval.Function
	x, y, result *Number
	why          []kernel.Atom
}

func (p *function) Attach(w kernel.Watcher) {
	w.OnBounds(p.x.View)
	w.OnBounds(p.y.View)
	w.OnBounds(p.result.View)
}

func (p *function) Propagate(s *kernel.Store) bool {
	s.Ticks += functionTicks
	x, y, z := p.x.Bounds(s), p.y.Bounds(s), p.result.Bounds(s)
	p.why = p.y.AppendBounds(s, p.x.AppendBounds(s, p.why[:0]))
	image := p.Image(x, y)
	if !p.narrow(s, p.result, image) {
		return false
	}
	p.why = p.result.AppendBounds(s, p.why)
	z = z.Meet(image)
	if z.IsEmpty() {
		return s.Fail(p.why...)
	}
	return p.narrow(s, p.x, p.First(x, y, z)) && (p.Second == nil || p.narrow(s, p.y, p.Second(x, y, z)))
}

func (p *function) narrow(s *kernel.Store, n *Number, to interval.Interval) bool {
	if to.IsEmpty() {
		return s.Fail(p.why...)
	}
	if atom, gains := n.AtMost(s, 1, to.Max); gains && !s.Imply(atom, p.why...) {
		return false
	}
	atom, gains := n.AtMost(s, -1, -to.Min)
	return !gains || s.Imply(atom, p.why...)
}
