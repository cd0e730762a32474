package local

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
	// searched are the variables that no node defines.
	searched []model.Var
	// suspended are the nodes that order values, while they are ignored.
	suspended []int32
	// bottleneck is nil unless the cost is a maximum, and is being lowered.
	bottleneck *bottleneck
	trial

	waiting [][]int32 // by depth
	pending int
	lowest  int32
}

// trial is what has happened since the last commit.
type trial struct {
	oldValues []assignment
	oldNodes  []nodeState
	// change is the rise in the weighted violation, rise that in the total, and broken that in the violated nodes.
	change, rise float64
	broken       int
}

type assignment struct {
	value int64
	v     model.Var
}

type nodeState struct {
	excess, violation int64
	node              int32
}

// newState evaluates a new network.
func newState(n *network) *state {
	s := &state{network: n}
	for v := range model.Var(len(n.vars)) {
		if own := &n.vars[v]; own.definer == none && own.lo < own.hi {
			s.searched = append(s.searched, v)
		}
	}
	for _, i := range n.order {
		p := &n.nodes[i]
		for _, in := range p.inputs {
			p.excess += in.coef * n.Assignment[in.v]
		}
		s.track(p)
		if p.statesLoads {
			s.restate(i, s.store)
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

func (s *state) track(p *node) {
	if p.isSum() || p.rule.Track == nil {
		return
	}
	p.tracker = p.rule.Track(&s.Meter, s.model.Model, p.Relation)
	for _, in := range p.inputs {
		s.vars[in.v].tracked = s.vars[in.v].tracked || p.tracker != nil
	}
}

// set changes a variable. What follows from that waits for settle.
func (s *state) set(v model.Var, value int64) {
	step := value - s.Assignment[v]
	if step == 0 {
		return
	}
	s.oldValues = append(s.oldValues, assignment{s.Assignment[v], v})
	s.store(v, value)
	own := &s.vars[v]
	uses := own.uses[:len(own.uses)-len(own.compared)]
	s.Ticks += int64(2 + 2*len(uses))
	if own.compared != nil {
		s.wakeComparisons(own, value-step, value)
		s.wakeComparisons(own, value, value)
	}
	for _, u := range uses {
		s.enqueue(u.node).excess += u.coef * step
	}
	for r := own.readers; r != nil; r = r.next {
		s.enqueue(r.node)
	}
}

func (s *state) store(v model.Var, value int64) {
	if own := &s.vars[v]; own.tracked {
		for _, u := range own.uses[:len(own.uses)-len(own.compared)] {
			if tracker := s.nodes[u.node].tracker; tracker != nil {
				tracker.Move(int(u.position), s.Assignment[v], value)
			}
		}
	}
	if s.bottleneck != nil {
		s.bottleneck.move(v, s.Assignment[v], value)
	}
	s.Assignment[v] = value
}

func (s *state) enqueue(i int32) *node {
	p := &s.nodes[i]
	if !p.queued {
		s.oldNodes = append(s.oldNodes, nodeState{p.excess, p.violation, i})
		s.waiting[p.depth] = append(s.waiting[p.depth], i)
		p.queued = true
		s.pending++
		s.lowest = min(s.lowest, p.depth)
	}
	return p
}

// settle evaluates each affected node once.
func (s *state) settle() {
	for depth := s.lowest; s.pending > 0; depth++ {
		for _, i := range s.waiting[depth] {
			s.update(i)
		}
		s.pending -= len(s.waiting[depth])
		s.waiting[depth] = s.waiting[depth][:0]
	}
	s.lowest = int32(len(s.waiting))
}

func (s *state) update(i int32) {
	p := &s.nodes[i]
	if p.muted {
		p.queued = false
		return
	}
	if p.statesLoads {
		s.restate(i, s.set)
	}
	violation, output := s.evaluate(p)
	if violation != p.violation {
		rise := penalty(violation) - penalty(p.violation)
		s.rise += rise
		s.change += p.weight * rise
		s.broken += int(min(violation, 1) - min(p.violation, 1))
	}
	p.violation = violation
	p.queued = false
	if p.defines() {
		s.set(p.result.Var, output)
	}
}

func (s *state) undo() {
	for _, old := range slices.Backward(s.oldValues) {
		s.store(old.v, old.value)
	}
	for _, old := range slices.Backward(s.oldNodes) {
		p := &s.nodes[old.node]
		p.excess, p.violation = old.excess, old.violation
		if p.reader != nil {
			s.follow(p.reader)
		}
	}
	s.forget()
}

func (s *state) commit() {
	s.total += s.rise
	for _, old := range s.oldNodes {
		s.list(old.node)
	}
	for _, old := range s.oldValues {
		if k := s.vars[old.v].keeper; k != nil {
			k.moved()
		}
	}
	s.forget()
}

func (s *state) forget() { s.trial = trial{oldValues: s.oldValues[:0], oldNodes: s.oldNodes[:0]} }

// adopt takes over a solution.
func (s *state) adopt(values model.Assignment) {
	for _, v := range s.searched {
		s.set(v, s.vars[v].nearest(values[v]))
	}
	s.settle()
	s.commit()
	s.Ticks += int64(len(s.searched))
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
