package linear

import "github.com/seapearl/seapearl-go/kernel"

// tailMoved is the tag for a change of the variable that a list of binary constraints
// belongs to. The guard of entry i has the tag i+1.
const tailMoved = 0

// arc says guard -> head >= tail + gap.
type arc struct {
	gap   int64
	head  kernel.Var
	guard kernel.Lit
}

// arcs enforces all the difference constraints that leave one signed variable, on bounds.
// A gap is under MaxOffset, so no sum overflows.
type arcs struct {
	tail    kernel.Var
	list    []arc
	watcher kernel.Watcher
}

// addDifference posts guard -> x <= z.
func (y *System) addDifference(x, z kernel.Int, guard kernel.Lit) {
	if y.store.Max(x) <= y.store.Min(z) {
		return
	}
	gap := x.Offset - z.Offset
	y.addArc(x.Var, arc{gap, z.Var, guard})
	y.addArc(z.Var.Neg(), arc{gap, x.Var.Neg(), guard})
}

func (y *System) addArc(tail kernel.Var, a arc) {
	p := grown(&y.arcs, int(tail))
	if *p == nil {
		*p = &arcs{tail: tail}
		y.store.Post(*p, kernel.Fast)
	}
	(*p).list = append((*p).list, a)
	(*p).watcher.Tagged(int32(len((*p).list))).OnTrue(a.guard)
}

func (p *arcs) Attach(w kernel.Watcher) {
	p.watcher = w
	w.Tagged(tailMoved).OnMin(p.tail.Int())
}

func (p *arcs) Propagate(s *kernel.Store) bool {
	for _, tag := range s.Changes() {
		if tag == tailMoved {
			return p.push(s, 0, len(p.list))
		}
	}
	for _, tag := range s.Changes() {
		if !p.push(s, int(tag-1), int(tag)) {
			return false
		}
	}
	return true
}

// push gives arc i the hint 2i when it moves the head, and 2i+1 when it falsifies the guard.
func (p *arcs) push(s *kernel.Store, from, to int) bool {
	low := s.Low(p.tail)
	s.Ticks += int64(to-from) >> 2
	for i, a := range p.list[from:to] {
		if s.IsFalse(a.guard) {
			continue
		}
		reach, hint := a.head.AtLeast(low+a.gap), int32(2*(from+i))
		if s.IsTrue(a.guard) {
			if !s.Set(reach, hint) {
				return false
			}
		} else if s.Excluded(reach) {
			s.Set(a.guard.Not().Atom(), hint+1)
		}
	}
	return true
}

func (p *arcs) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	a := p.list[hint>>1]
	if hint&1 == 0 {
		return append(why, p.tail.AtLeast(need.Min-a.gap), a.guard.Atom())
	}
	limit := past.Max(a.head.Int())
	return append(why, p.tail.AtLeast(limit+1-a.gap), a.head.Int().AtMost(limit))
}

func (p *arcs) Follows(hint int32, leader kernel.Var) kernel.Following {
	if hint&1 == 0 && leader == p.tail {
		return kernel.BothWays
	}
	return kernel.Unrelated
}
