package jump

import (
	"slices"
	"sort"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/flatzinc/presolve"
	"github.com/seapearl/seapearl-go/search/engine"
)

const (
	// maxValue bounds the variables, and maxSum the sums, so that nothing overflows.
	maxValue = 1 << 40
	maxSum   = 1 << 61
	none     = -1
)

// node is a constraint. If it defines a variable it computes that, and is violated by as much
// as the result misses the variable's domain.
type node struct {
	*flatzinc.Constraint
	// A node is a sum, a function, or else has a measure.
	relation presolve.Relation
	function function
	measure  measure

	// excess is a sum less its constant, and less the term that it defines.
	excess  int64
	control flatzinc.Expr
	half    bool
	// output is the root that the node defines, and result how the root appears in it.
	output int32
	result presolve.View

	inputs    []input
	depth     int32
	queued    bool
	violation int64
	weight    float64
	listed    int32 // its place among the violated, or none
}

// input is a root that a node reads, with its coefficient if the node is a sum.
type input struct {
	coef int64
	root int32
}

type use struct {
	coef int64
	node int32
}

// variable is a root of the presolved model.
type variable struct {
	lo, hi  int64
	domain  flatzinc.IntSet
	uses    []use
	aliases []int32 // its views
	definer int32
}

// network is a model as a circuit from the variables that are searched to the constraints.
type network struct {
	model  *presolve.Reduced
	vars   []variable
	nodes  []node
	order  []int32 // the nodes, each after those that define its inputs
	values flatzinc.Assignment
	ticks  int64
}

// newNetwork takes its bounds from a worker's root. It returns nil if the numbers are too large.
func newNetwork(w *engine.Worker) *network {
	m := w.Model
	n := &network{model: m, vars: make([]variable, len(m.Variables)), values: make(flatzinc.Assignment, len(m.Variables))}
	for v, view := range m.Views {
		own := &n.vars[v]
		if own.definer = none; int(view.Root) != v {
			n.vars[view.Root].aliases = append(n.vars[view.Root].aliases, int32(v))
			continue
		}
		x := w.RootOf(v)
		own.lo, own.hi, own.domain = max(w.Store.Min(x), -maxValue), min(w.Store.Max(x), maxValue), m.Domains[v]
		if own.lo > own.hi {
			return nil
		}
	}
	var reader presolve.Reader
	measures := newMeasures()
	for i := range m.Constraints {
		if c := &m.Constraints[i]; !m.Absorbed[i] {
			n.nodes = append(n.nodes, node{Constraint: c, output: none, listed: none, weight: 1})
			p := &n.nodes[len(n.nodes)-1]
			if l := reader.Read(m.Model, c); l == nil {
				n.readOther(p, measures)
			} else if !n.readSum(p, l) {
				return nil
			}
		}
	}
	// The model's own definitions come first.
	for _, annotated := range [...]bool{true, false} {
		for i := range n.nodes {
			n.define(int32(i), annotated)
		}
	}
	n.sort()
	n.link()
	return n
}

func (n *network) readSum(p *node, l *presolve.Linear) bool {
	p.relation, p.control, p.half, p.excess = l.Relation, l.Control, l.Half, -l.Constant
	reach := arith.Abs(l.Constant)
	for _, t := range l.Terms {
		v, view := &variable{}, presolve.View{Offset: t.X.Value}
		if t.X.Kind == flatzinc.Var {
			view = n.model.Views[t.X.Value]
			v = &n.vars[view.Root]
		}
		coef := arith.Mul(t.Coef, view.Scale)
		reach = arith.Add(reach, arith.Add(arith.Mul(arith.Abs(coef), max(-v.lo, v.hi, 1)), arith.Abs(arith.Mul(t.Coef, view.Offset))))
		if p.excess += t.Coef * view.Offset; v.lo == v.hi {
			p.excess += coef * v.lo
		} else if coef != 0 {
			p.inputs = append(p.inputs, input{coef, view.Root})
		}
	}
	n.addInput(p, l.Control)
	return reach < maxSum
}

func (n *network) readOther(p *node, measures *measures) {
	if p.function = functions[p.Name]; p.function.compute == nil {
		p.measure = measures.of(n.model.Model, p.Constraint)
	}
	for _, e := range p.Args {
		if n.addInput(p, e); e.Kind == flatzinc.Array {
			for _, item := range n.model.Array(e) {
				n.addInput(p, item)
			}
		}
	}
}

func (n *network) addInput(p *node, e flatzinc.Expr) {
	if e.Kind != flatzinc.Var {
		return
	}
	if root := n.model.Views[e.Value].Root; n.vars[root].lo < n.vars[root].hi {
		p.inputs = append(p.inputs, input{root: root})
	}
}

// define lets a node compute its result, if that is still free and occurs in it just once.
func (n *network) define(i int32, annotated bool) {
	p := &n.nodes[i]
	result := p.control
	switch {
	case p.output != none || annotated != (p.Defines != flatzinc.NoVariable) || !annotated && p.half:
		return
	case p.function.compute != nil:
		result = p.Args[p.function.result]
	case p.relation == presolve.Equal && annotated && p.control.Kind != flatzinc.Var && p.control.Value != 0:
		result = flatzinc.Expr{Kind: flatzinc.Var, Value: int64(p.Defines)}
	}
	if result.Kind != flatzinc.Var {
		return
	}
	view := n.model.Views[result.Value]
	isResult := func(in input) bool { return in.root == view.Root }
	at := slices.IndexFunc(p.inputs, isResult)
	if at < 0 || n.vars[view.Root].definer != none || slices.ContainsFunc(p.inputs[at+1:], isResult) {
		return
	}
	if coef := p.inputs[at].coef; coef != 0 {
		view.Scale, view.Offset = -coef, 0
	}
	p.output, p.result, n.vars[view.Root].definer = view.Root, view, i
}

// sort orders the nodes depth first. A definition that would close a cycle is given up.
func (n *network) sort() {
	type frame struct{ node, next int32 }
	const open, closed = 1, 2
	state := make([]uint8, len(n.nodes))
	var stack []frame
	for start := range n.nodes {
		if state[start] == 0 {
			stack, state[start] = append(stack, frame{node: int32(start)}), open
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			p := &n.nodes[top.node]
			if int(top.next) == len(p.inputs) {
				n.order, state[top.node], stack = append(n.order, top.node), closed, stack[:len(stack)-1]
				continue
			}
			v := &n.vars[p.inputs[top.next].root]
			switch {
			case v.definer == none || v.definer == top.node:
			case state[v.definer] == 0:
				stack, state[v.definer] = append(stack, frame{node: v.definer}), open
				continue
			case state[v.definer] == open:
				n.nodes[v.definer].output, v.definer = none, none
			default:
				p.depth = max(p.depth, n.nodes[v.definer].depth+1)
			}
			top.next++
		}
	}
}

func (n *network) link() {
	for i := range n.nodes {
		p := &n.nodes[i]
		p.inputs = slices.DeleteFunc(p.inputs, func(in input) bool { return in.root == p.output })
		for _, in := range p.inputs {
			n.vars[in.root].uses = append(n.vars[in.root].uses, use{in.coef, int32(i)})
		}
	}
}

// store writes a root's value, and those of its views.
func (n *network) store(root int32, value int64) {
	n.values[root] = value
	for _, v := range n.vars[root].aliases {
		view := &n.model.Views[v]
		n.values[v] = view.Scale*value + view.Offset
	}
}

// nearest returns a value of the variable that is close to the given one.
func (v *variable) nearest(value int64) int64 {
	value = min(max(value, v.lo), v.hi)
	if len(v.domain) == 1 {
		return value
	}
	i := sort.Search(len(v.domain), func(i int) bool { return v.domain[i].Max >= value })
	return max(value, v.domain[i].Min)
}
