// Package observe shows a store to the network: it builds the variable-constraint-value graph of
// a model once, and keeps its edges and features up from the trail. See docs/learning.md.
package observe

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Features names what an Observer computes. Any change of meaning needs a new Layout, and a migration.
var Features = policy.Features{Layout: "flatzinc-2", NodeFeatures: nodeFeatures, PairFeatures: pairFeatures}

const (
	// maxLinkedValues is the largest domain that is joined to value nodes.
	maxLinkedValues = 64
	// The graph of a larger model is cut off here, which bounds the memory of a pass.
	maxVariables, maxConstraints, maxEdges = 1 << 16, 1 << 17, 1 << 21

	absent = -1
	// otherValue is the node that stands for ranges, and for the values of wide domains.
	otherValue = 0
)

// bounds is a domain as it was last seen.
type bounds struct{ lo, hi, size int64 }

type variable struct {
	x         kernel.Int
	source    model.Var // the model's variable that x is, or model.One
	root, now bounds
	// Its edges to value nodes start at firstEdge, and ascend.
	firstEdge int
	values    []int64
	uses      []use
	// slope is how much the cost rises with it, and prices what each value adds besides, from root.lo on.
	slope  float64
	prices []float64
	summed bool // it is a sum, whose terms carry its slope
	stale  bool // its node lags behind now
}

type constraint struct {
	source      *model.Constraint
	kind, arity int
	row, rows   int32 // its first row, and how many it has
}

// Observer follows one store. It only reads it, apart from cells and ticks.
type Observer struct {
	store  *kernel.Store
	binder *post.Binder
	reader model.LinearReader
	nodeOf []int32 // by Var.Index

	variables   []variable
	constraints []constraint
	occurrences []policy.Occurrence
	edges       []policy.Pair
	rows        []row
	// users counts the variables that are fixed to each value, and fixed those fixed to any.
	users []int32
	fixed int
	cost  int32
	// steepest is the most that one variable can change the cost.
	steepest float64

	state *policy.State
	tracker
	gains []float64
}

// New builds the graph of a posted model whose store is at the root. cost is the view to minimise.
func New(b *post.Binder, cost kernel.Int) (*Observer, error) {
	s := b.Store
	o := &Observer{store: s, binder: b, nodeOf: slices.Repeat([]int32{absent}, s.NumVars())}
	o.tracker = tracker{events: s.NewCell(0), valid: s.NewCell(0)}
	o.variables = make([]variable, 0, min(len(s.Primaries()), maxVariables))
	for v := range b.Model.Variables {
		o.addVariable(b.Var(model.Var(v)), model.Var(v))
	}
	for _, v := range s.Primaries() {
		o.addVariable(v.Int(), model.One)
	}
	if len(o.variables) == 0 {
		o.variables = append(o.variables, variable{x: kernel.Const(0), root: bounds{size: 1}, now: bounds{size: 1}})
	}
	o.cost = o.node(cost.Var)
	o.addConstraints()
	o.deriveSlopes(cost)
	o.weighRows()
	numbers := o.linkValues()
	size := policy.Size{Variables: len(o.variables), Constraints: len(o.constraints), Values: len(numbers)}
	graph, err := policy.NewGraph(size, o.occurrences, o.edges)
	if err != nil {
		return nil, err
	}
	o.state = policy.NewState(graph, policy.Config{Features: Features})
	o.describeFixedParts(numbers)
	return o, nil
}

func (o *Observer) node(v kernel.Var) int32 {
	if v.Index() >= len(o.nodeOf) {
		return absent
	}
	return o.nodeOf[v.Index()]
}

// View returns the view under which the graph holds v, or false if it does not.
func (o *Observer) View(v kernel.Var) (kernel.Int, bool) {
	if i := o.node(v); i != absent {
		return o.variables[i].x, true
	}
	return kernel.Int{}, false
}

// Graph is the part that all states share.
func (o *Observer) Graph() *policy.Graph { return o.state.Graph }

func (o *Observer) boundsOf(x kernel.Int) bounds {
	return bounds{o.store.Min(x), o.store.Max(x), o.store.Size(x)}
}

func (o *Observer) addVariable(x kernel.Int, source model.Var) {
	if o.node(x.Var) == absent && !o.store.Fixed(x) && len(o.variables) < maxVariables {
		o.nodeOf[x.Var.Index()] = int32(len(o.variables))
		o.variables = append(o.variables, variable{x: x, source: source, root: o.boundsOf(x), now: o.boundsOf(x)})
	}
}

func (o *Observer) addConstraints() {
	all := o.binder.Model.Constraints
	latest := slices.Repeat([]int32{absent}, len(o.variables)) // the last constraint joined to each
	o.constraints = make([]constraint, 0, min(len(all), maxConstraints))
	o.occurrences = make([]policy.Occurrence, 0, 2*cap(o.constraints))
	var vars []model.Var
	for i := 0; i < len(all) && len(o.constraints) < maxConstraints && len(o.occurrences) <= maxEdges; i++ {
		c := &all[i]
		id := int32(len(o.constraints))
		before := len(o.occurrences)
		vars = c.AppendVars(vars[:0])
		for _, v := range vars {
			if node := o.node(o.binder.Var(v).Var); node != absent && latest[node] != id {
				latest[node] = id
				o.occurrences = append(o.occurrences, policy.Occurrence{Variable: node, Constraint: id})
			}
		}
		if len(o.occurrences) > before {
			first := int32(len(o.rows))
			o.addRows(c)
			o.constraints = append(o.constraints, constraint{c, kindOf(c), len(o.occurrences) - before, first, int32(len(o.rows)) - first})
		}
	}
}

// linkValues returns the number that each value node stands for.
func (o *Observer) linkValues() []int64 {
	numbers, nodes := []int64{otherValue: 0}, map[int64]int32{}
	count := 0
	for i := range o.variables {
		if size := o.variables[i].root.size; size <= maxLinkedValues {
			count += int(size)
		}
	}
	values := make([]int64, 0, count)
	o.edges = make([]policy.Pair, 0, count)
	for i := range o.variables {
		v := &o.variables[i]
		if v.root.size > maxLinkedValues || len(o.edges) > maxEdges {
			continue
		}
		v.firstEdge = len(values)
		values = o.store.Values(values, v.x)
		v.values = values[v.firstEdge:]
		for k, number := range v.values {
			// Neighbouring variables mostly have one domain, which spares the map.
			if same := v.firstEdge + k - len(v.values); same >= 0 && values[same] == number {
				o.edges = append(o.edges, policy.Pair{Variable: int32(i), Value: o.edges[same].Value})
				continue
			}
			node, known := nodes[number]
			if !known {
				node, numbers = int32(len(numbers)), append(numbers, number)
				nodes[number] = node
			}
			o.edges = append(o.edges, policy.Pair{Variable: int32(i), Value: node})
		}
	}
	o.users = make([]int32, len(numbers))
	return numbers
}

func (o *Observer) valueNode(v *variable, number int64) int32 {
	if i, found := slices.BinarySearch(v.values, number); found {
		return o.edges[v.firstEdge+i].Value
	}
	return otherValue
}
