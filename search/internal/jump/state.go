package jump

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// state is an assignment that can be changed, and changed back, at the cost of what is affected.
type state struct {
	*network
	violated []int32
	total    float64 // the sum of the penalties, without weights
	// change is what the moves since the last commit have added to the weighted violation.
	change float64

	waiting   [][]int32 // by depth
	pending   int
	lowest    int32
	oldValues []assignment
	oldNodes  []nodeState
}

type assignment struct {
	value int64
	v     model.Var
}

type nodeState struct {
	excess, violation int64
	node              int32
}

// newState starts from the given value of each variable that is not defined.
func newState(n *network, start func(model.Var) int64) *state {
	s := &state{network: n}
	for v := range n.vars {
		n.Assignment[v] = n.vars[v].nearest(start(model.Var(v)))
	}
	for _, i := range n.order {
		p := &n.nodes[i]
		for _, in := range p.inputs {
			p.excess += in.coef * n.Assignment[in.v]
		}
		var output int64
		p.violation, output = n.evaluate(p)
		if p.defines() {
			n.Assignment[p.result.Var] = output
		}
		for int(p.depth) >= len(s.waiting) {
			s.waiting = append(s.waiting, nil)
		}
		s.total += penalty(p.violation)
		s.list(i)
	}
	return s
}

// set changes a variable. What follows from that waits for settle.
func (s *state) set(v model.Var, value int64) {
	step := value - s.Assignment[v]
	if step == 0 {
		return
	}
	s.oldValues = append(s.oldValues, assignment{s.Assignment[v], v})
	s.Assignment[v] = value
	uses := s.vars[v].uses
	s.Ticks += int64(2 + 2*len(uses))
	for _, u := range uses {
		p := &s.nodes[u.node]
		if !p.queued {
			s.oldNodes = append(s.oldNodes, nodeState{p.excess, p.violation, u.node})
			s.waiting[p.depth] = append(s.waiting[p.depth], u.node)
			p.queued = true
			s.pending++
			s.lowest = min(s.lowest, p.depth)
		}
		p.excess += u.coef * step
	}
}

// settle evaluates each affected node once.
func (s *state) settle() {
	for depth := s.lowest; s.pending > 0; depth++ {
		for _, i := range s.waiting[depth] {
			p := &s.nodes[i]
			violation, output := s.evaluate(p)
			if violation != p.violation {
				s.change += p.weight * (penalty(violation) - penalty(p.violation))
			}
			p.violation = violation
			p.queued = false
			if p.defines() {
				s.set(p.result.Var, output)
			}
		}
		s.pending -= len(s.waiting[depth])
		s.waiting[depth] = s.waiting[depth][:0]
	}
	s.lowest = int32(len(s.waiting))
}

func (s *state) undo() {
	for _, old := range slices.Backward(s.oldValues) {
		s.Assignment[old.v] = old.value
	}
	for _, old := range slices.Backward(s.oldNodes) {
		p := &s.nodes[old.node]
		p.excess, p.violation = old.excess, old.violation
	}
	s.forget()
}

func (s *state) commit() {
	for _, old := range s.oldNodes {
		s.total += penalty(s.nodes[old.node].violation) - penalty(old.violation)
		s.list(old.node)
	}
	s.forget()
}

func (s *state) forget() {
	s.oldValues = s.oldValues[:0]
	s.oldNodes = s.oldNodes[:0]
	s.change = 0
}

// list keeps a node among the violated exactly if it is.
func (s *state) list(i int32) {
	switch p := &s.nodes[i]; {
	case p.violation > 0 && p.listed == none:
		p.listed = int32(len(s.violated))
		s.violated = append(s.violated, i)
	case p.violation == 0 && p.listed != none:
		last := s.violated[len(s.violated)-1]
		s.violated[p.listed] = last
		s.nodes[last].listed = p.listed
		s.violated = s.violated[:len(s.violated)-1]
		p.listed = none
	}
}

// penalty grows slowly, so that a sum of large numbers does not drown out the clauses.
func penalty(violation int64) float64 { return math.Sqrt(float64(violation)) }
