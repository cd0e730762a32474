package routes

import "github.com/seapearl/seapearl-go/model"

// maxValue stands for no bound. Sums of a few cannot overflow.
const maxValue = 1 << 50

// span is the values from lo to hi.
type span struct{ lo, hi int64 }

var anything = span{-maxValue, maxValue}

func (s span) isEmpty() bool { return s.lo > s.hi }

func (s span) within(t span) span { return span{max(s.lo, t.lo), min(s.hi, t.hi)} }

// step is what an arc asks of a resource: its values at both ends, and by how much it rises.
type step struct{ tail, rise, head span }

// forward returns the values at the head that some at the tail lead to.
func (s *step) forward(tail span) span {
	tail = tail.within(s.tail)
	if tail.isEmpty() {
		return tail
	}
	return span{tail.lo + s.rise.lo, tail.hi + s.rise.hi}.within(s.head)
}

// backward returns the values at the tail that lead to some at the head.
func (s *step) backward(head span) span {
	head = head.within(s.head)
	return span{head.lo - s.rise.hi, head.hi - s.rise.lo}.within(s.tail)
}

func newStep(m *model.Model, tail, head model.Var, differences []difference) step {
	s := step{reach(m, tail), span{-2 * maxValue, 2 * maxValue}, reach(m, head)}
	if tail == head && tail != model.One {
		s.rise = span{}
	}
	for _, d := range differences {
		s.tail.narrow(tail, model.One, d)
		s.head.narrow(head, model.One, d)
		if tail != model.One && head != model.One {
			s.rise.narrow(head, tail, d)
		}
	}
	return s
}

func reach(m *model.Model, v model.Var) span {
	if v == model.One {
		return anything
	}
	return anything.within(span{m.Domain(v).Min(), m.Domain(v).Max()})
}

// narrow takes in a difference if that bounds x - y, of which s holds the values.
func (s *span) narrow(x, y model.Var, d difference) {
	if d.x == x && d.y == y {
		s.hi = min(s.hi, d.most)
	}
	if d.x == y && d.y == x {
		s.lo = max(s.lo, -d.most)
	}
}
