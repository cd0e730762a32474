package local

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/slab"
	"github.com/seapearl/seapearl-go/model/structure"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/post"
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
	*model.Constraint
	// rule is nil for a sum.
	rule       *post.Entry
	comparison model.Comparison
	// excess is a sum less its constant, and less the term that it defines.
	excess int64
	// result is the operand that the node defines. It is a constant if there is none.
	result model.Int

	// tracker, if set, stands in for the rule.
	tracker post.Tracker
	// reader is set for an element of a long array, of which only the chosen item is an input.
	reader *reader
	// kept says that every move keeps the constraint true, so that it is never evaluated.
	kept bool
	// muted says that it is not evaluated for now.
	muted bool
	// statesLoads says that it defines some loads of its packing.
	statesLoads bool
	// indexed marks a comparison with a single value.
	indexed bool
	value   int64

	inputs    []input
	depth     int32
	queued    bool
	violation int64
	weight    float64
	listed    int32 // its place among the violated, or none
}

func (p *node) isSum() bool { return p.rule == nil }

func (p *node) defines() bool { return !p.result.IsConstant() }

// input is a variable that a node reads, with its coefficient if the node is a sum.
type input struct {
	coef int64
	v    model.Var
}

type use struct {
	coef int64
	// position is the variable's among the inputs of the node.
	node, position int32
}

type variable struct {
	lo, hi int64
	domain model.IntSet
	uses   []use
	// compared has the values of the indexed comparisons, which are the last of the uses.
	compared []int64
	definer  int32
	// readers are the elements that have it for their chosen item.
	readers *reader
	// undefinable marks an item of such an element, and tracked one that a tracker follows.
	undefinable, tracked bool
	// keeper is set for a variable of a constraint that is kept, with its position there.
	keeper   keeper
	position int32
}

// network is a model as a circuit from the variables that are searched to the constraints.
type network struct {
	// Meter holds the values, and counts the work.
	post.Meter
	model *structure.Structure
	vars  []variable
	nodes []node
	order []int32 // the nodes, each after those that define its inputs
}

// newNetwork starts from some values, and keeps what it can of the constraints that they satisfy.
// It returns nil if the numbers are too large. Parts can be cut only from a network that is divisible.
func newNetwork(m *structure.Structure, values model.Assignment, divisible bool) *network {
	n := &network{model: m, vars: make([]variable, len(m.Variables)), nodes: make([]node, len(m.Constraints))}
	n.Assignment = make(model.Assignment, len(m.Variables))
	for v := range model.Var(len(n.vars)) {
		reach := m.RangeOf(v.Int())
		n.vars[v] = variable{lo: max(reach.Min, -maxValue), hi: min(reach.Max, maxValue), domain: m.Domain(v), definer: none}
		if n.vars[v].lo > n.vars[v].hi {
			return nil
		}
		n.Assignment[v] = n.vars[v].nearest(values[v])
	}
	if !n.readConstraints(m.Model) {
		return nil
	}
	// The model's own definitions come first.
	for _, annotated := range [...]bool{true, false} {
		for i := range n.nodes {
			n.define(int32(i), annotated)
		}
	}
	for i := 0; i < len(n.nodes) && !divisible; i++ {
		n.defineLoads(int32(i))
	}
	n.sort()
	n.link()
	return n
}

func (n *network) readConstraints(m *model.Model) bool {
	var reader model.LinearReader
	var rules propagators.Rules
	var vars []model.Var
	shared := map[*model.Int]bool{}
	for i := range n.nodes {
		p, c := &n.nodes[i], &m.Constraints[i]
		*p = node{Constraint: c, listed: none, weight: 1}
		l := reader.Read(c.Relation)
		switch {
		case l == nil:
			p.rule = rules.Of(c.Relation)
			vars = n.appendInputs(vars[:0], int32(i), shared)
		case n.readSum(p, l):
			vars = append(vars[:0], c.Enforcer.Var())
		default:
			return false
		}
		for _, v := range vars {
			if v != model.One {
				p.inputs = append(p.inputs, input{v: v})
			}
		}
	}
	return true
}

// appendInputs appends what a node that is no sum reads. shared holds the long arrays met so far.
func (n *network) appendInputs(vars []model.Var, i int32, shared map[*model.Int]bool) []model.Var {
	p := &n.nodes[i]
	p.kept = n.keep(p)
	if p.kept {
		return vars
	}
	if r, is := p.Relation.(*model.Element); is && len(r.Items) >= longArray && !n.anyDefined(r.Items, shared) {
		p.reader = &reader{Element: r, node: i}
		return append(vars, r.Index.Var, r.Result.Var)
	}
	return p.AppendVars(vars)
}

// readSum reports false if the sum could overflow.
func (n *network) readSum(p *node, l *model.Linear) bool {
	p.comparison = l.Comparison
	p.excess = -l.Constant
	p.inputs = make([]input, 0, len(l.Terms)+1)
	reach := arith.Abs(l.Constant)
	for _, t := range l.Terms {
		v := &n.vars[t.Var]
		reach = arith.Add(reach, arith.Mul(arith.Abs(t.Coef), max(-v.lo, v.hi, 1)))
		if v.lo == v.hi {
			p.excess += t.Coef * v.lo
		} else {
			p.inputs = append(p.inputs, input{t.Coef, t.Var})
		}
	}
	return reach < maxSum
}

// define lets a node compute its result, if that is still free and occurs in it just once.
func (n *network) define(i int32, annotated bool) {
	p := &n.nodes[i]
	result := p.Enforcer.Int()
	switch f, isFunction := p.Relation.(model.Function); {
	case annotated != (p.Defines != model.One) || !annotated && !p.IsPlain() && !p.Reified:
		return
	case isFunction:
		result = f.Output()
	case p.isSum() && p.comparison == model.Equal && p.IsPlain():
		result = p.Defines.Int()
	}
	isResult := func(in input) bool { return in.v == result.Var }
	at := slices.IndexFunc(p.inputs, isResult)
	if at < 0 || n.vars[result.Var].definer != none || n.vars[result.Var].undefinable || slices.ContainsFunc(p.inputs[at+1:], isResult) {
		return
	}
	if coef := p.inputs[at].coef; coef != 0 {
		result.Scale = -coef
	}
	p.result = result
	n.vars[result.Var].definer = i
}

// sort orders the nodes depth first. A definition that would close a cycle is given up.
func (n *network) sort() {
	type frame struct{ node, next int32 }
	const open, closed = 1, 2
	state := make([]uint8, len(n.nodes))
	var stack []frame
	for start := range n.nodes {
		if state[start] == 0 {
			stack = append(stack, frame{node: int32(start)})
			state[start] = open
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			p := &n.nodes[top.node]
			if int(top.next) == len(p.inputs) {
				n.order = append(n.order, top.node)
				state[top.node] = closed
				stack = stack[:len(stack)-1]
				continue
			}
			v := &n.vars[p.inputs[top.next].v]
			switch {
			case v.definer == none || v.definer == top.node:
			case state[v.definer] == 0:
				stack = append(stack, frame{node: v.definer})
				state[v.definer] = open
				continue
			case state[v.definer] == open:
				n.nodes[v.definer].result = model.Int{}
				v.definer = none
			default:
				p.depth = max(p.depth, n.nodes[v.definer].depth+1)
			}
			top.next++
		}
	}
}

func (n *network) link() {
	counts := make([]int32, len(n.vars))
	for i := range n.nodes {
		p := &n.nodes[i]
		p.inputs = slices.DeleteFunc(p.inputs, func(in input) bool { return in.v == p.result.Var })
		for _, in := range p.inputs {
			counts[in.v]++
		}
	}
	var uses slab.Slab[use]
	for v, count := range counts {
		n.vars[v].uses = uses.Make(int(count))
	}
	for i := range n.nodes {
		p := &n.nodes[i]
		for k, in := range p.inputs {
			n.vars[in.v].uses = append(n.vars[in.v].uses, use{in.coef, int32(i), int32(k)})
		}
	}
	for v := range n.vars {
		n.indexComparisons(&n.vars[v])
	}
}

// nearest returns a value of the variable that is close to the given one.
func (v *variable) nearest(value int64) int64 {
	value = min(max(value, v.lo), v.hi)
	if len(v.domain) == 1 {
		return value
	}
	return v.domain.Ceiling(value)
}
