package jump

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/flatzinc/presolve"
)

// function is a builtin that computes one of its arguments from the others.
type function struct {
	// compute returns the result, and by how much the other arguments fail to have one.
	compute func(*network, flatzinc.Values) (result, violation int64)
	result  int
}

var functions = map[string]function{
	"int_abs":                {func(_ *network, v flatzinc.Values) (int64, int64) { return arith.Abs(v.Int(0)), 0 }, 1},
	"int_min":                binary(func(x, y int64) int64 { return min(x, y) }),
	"int_max":                binary(func(x, y int64) int64 { return max(x, y) }),
	"int_times":              binary(arith.Mul),
	"int_div":                division(func(x, y int64) int64 { return x / y }),
	"int_mod":                division(func(x, y int64) int64 { return x % y }),
	"array_int_element":      {element, 2},
	"array_bool_element":     {element, 2},
	"array_var_int_element":  {element, 2},
	"array_var_bool_element": {element, 2},
	"array_int_maximum":      extreme(1),
	"array_int_minimum":      extreme(-1),
	"set_in_reif":            {member, 2},
}

func binary(f func(x, y int64) int64) function {
	return function{func(_ *network, v flatzinc.Values) (int64, int64) { return f(v.Int(0), v.Int(1)), 0 }, 2}
}

func division(f func(x, y int64) int64) function {
	return function{func(_ *network, v flatzinc.Values) (int64, int64) {
		if v.Int(1) == 0 {
			return 0, 1
		}
		return f(v.Int(0), v.Int(1)), 0
	}, 2}
}

func element(_ *network, v flatzinc.Values) (result, violation int64) {
	if index := v.Int(0); index >= 1 && index <= int64(v.Len(1)) {
		return v.At(1, int(index-1)), 0
	}
	return 0, 1
}

func extreme(sign int64) function {
	return function{func(n *network, v flatzinc.Values) (int64, int64) {
		most := int64(-arith.Huge)
		for k := range v.Len(1) {
			most = max(most, sign*v.At(1, k))
		}
		n.ticks += int64(v.Len(1) >> 2)
		return sign * most, 0
	}, 0}
}

func member(_ *network, v flatzinc.Values) (result, violation int64) {
	return bit(v.Set(1).Contains(v.Int(0))), 0
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// distance is how far a sum is from satisfying a relation, and from failing it.
func distance(relation presolve.Relation, excess int64) (holding, failing int64) {
	switch relation {
	case presolve.AtMost:
		return max(excess, 0), max(1-excess, 0)
	case presolve.Equal:
		return arith.Abs(excess), bit(excess == 0)
	default:
		return bit(excess == 0), arith.Abs(excess)
	}
}

// evaluate returns a node's violation, and the value of its output if it has one.
func (n *network) evaluate(p *node) (violation, output int64) {
	result := p.excess
	switch {
	case p.relation == 0:
		args := flatzinc.Values{Model: n.model.Model, Args: p.Args, Assignment: n.values}
		if n.ticks += 2; p.measure != nil {
			return p.measure(n, args), 0
		}
		if result, violation = p.function.compute(n, args); p.output == none {
			return violation + gap(result, args.Int(p.function.result)), 0
		}
	case p.output == none:
		holding, failing := distance(p.relation, p.excess)
		if n.values.Of(p.control) != 0 {
			return holding, 0
		}
		return failing * bit(!p.half), 0
	case p.control.Kind == flatzinc.Var:
		holding, _ := distance(p.relation, p.excess)
		result = bit(holding == 0)
	}
	if output = arith.Add(result, -p.result.Offset); p.result.Scale != 1 {
		output /= p.result.Scale
	}
	output = n.vars[p.output].nearest(output)
	return violation + gap(result, p.result.Scale*output+p.result.Offset), output
}

func gap(a, b int64) int64 { return arith.Abs(arith.Add(a, -b)) }

// state is an assignment that can be changed, and changed back, at the cost of what is affected.
type state struct {
	*network
	violated []int32
	total    float64 // the sum of the penalties, without weights
	// change is what the moves since the last commit have added to the weighted violation.
	change float64

	waiting  [][]int32 // by depth
	pending  int
	lowest   int32
	oldRoots []assignment
	oldNodes []nodeState
}

type assignment struct {
	value int64
	root  int32
}

type nodeState struct {
	excess, violation int64
	node              int32
}

// newState starts from the given value of each root that is not defined.
func newState(n *network, start func(root int32) int64) *state {
	s := &state{network: n}
	for v, view := range n.model.Views {
		if int(view.Root) == v {
			n.store(view.Root, n.vars[v].nearest(start(view.Root)))
		}
	}
	for _, i := range n.order {
		p := &n.nodes[i]
		for _, in := range p.inputs {
			p.excess += in.coef * n.values[in.root]
		}
		var output int64
		if p.violation, output = n.evaluate(p); p.output != none {
			n.store(p.output, output)
		}
		for int(p.depth) >= len(s.waiting) {
			s.waiting = append(s.waiting, nil)
		}
		s.total += penalty(p.violation)
		s.list(i)
	}
	return s
}

// set changes a root. What follows from that waits for settle.
func (s *state) set(root int32, value int64) {
	step := value - s.values[root]
	if step == 0 {
		return
	}
	s.oldRoots = append(s.oldRoots, assignment{s.values[root], root})
	s.store(root, value)
	uses := s.vars[root].uses
	s.ticks += int64(2 + 2*len(uses))
	for _, u := range uses {
		p := &s.nodes[u.node]
		if !p.queued {
			s.oldNodes = append(s.oldNodes, nodeState{p.excess, p.violation, u.node})
			s.waiting[p.depth] = append(s.waiting[p.depth], u.node)
			p.queued, s.pending, s.lowest = true, s.pending+1, min(s.lowest, p.depth)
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
			if p.violation, p.queued = violation, false; p.output != none {
				s.set(p.output, output)
			}
		}
		s.pending -= len(s.waiting[depth])
		s.waiting[depth] = s.waiting[depth][:0]
	}
	s.lowest = int32(len(s.waiting))
}

func (s *state) undo() {
	for _, old := range slices.Backward(s.oldRoots) {
		s.store(old.root, old.value)
	}
	for _, old := range slices.Backward(s.oldNodes) {
		p := &s.nodes[old.node]
		p.excess, p.violation = old.excess, old.violation
	}
	s.oldRoots, s.oldNodes, s.change = s.oldRoots[:0], s.oldNodes[:0], 0
}

func (s *state) commit() {
	for _, old := range s.oldNodes {
		s.total += penalty(s.nodes[old.node].violation) - penalty(old.violation)
		s.list(old.node)
	}
	s.oldRoots, s.oldNodes, s.change = s.oldRoots[:0], s.oldNodes[:0], 0
}

// list keeps a node among the violated exactly if it is.
func (s *state) list(i int32) {
	switch p := &s.nodes[i]; {
	case p.violation > 0 && p.listed == none:
		p.listed, s.violated = int32(len(s.violated)), append(s.violated, i)
	case p.violation == 0 && p.listed != none:
		last := s.violated[len(s.violated)-1]
		s.violated[p.listed], s.nodes[last].listed = last, p.listed
		p.listed, s.violated = none, s.violated[:len(s.violated)-1]
	}
}

// penalty grows slowly, so that a sum of large numbers does not drown out the clauses.
func penalty(violation int64) float64 { return math.Sqrt(float64(violation)) }
