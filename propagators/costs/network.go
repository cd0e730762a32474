// Package costs bounds an objective that adds up functions of a few variables each, as in frequency
// assignment and protein design. It reads the model as a cost function network, and moves costs
// between the functions until much of their sum lies in a constant.
package costs

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// forbidden is the cost of a tuple that no solution has.
const forbidden = 1 << 60

// node is a variable of the network, with a cost for each value.
type node struct {
	variable model.Var
	values   []int64
	costs    []int64
}

// factor is a function of several nodes. It lists its tuples by the positions of their values. Without
// tuples it has two nodes, and a cost for each pair, row by row.
type factor struct {
	nodes  []int32
	tuples []int32
	costs  []int64
}

func (f *factor) isMatrix() bool { return f.tuples == nil }

// network is a lower bound of the cost: the sum of its nodes and factors, the other terms, and the constant.
type network struct {
	nodes    []node
	factors  []factor
	others   []model.Term
	constant int64

	numbers  map[model.Var]int32
	matrices map[[2]int32]int // the factor of each pair of nodes
}

// addCost keeps forbidden tuples so. Other costs are far too small to reach that.
func addCost(a, b int64) int64 {
	if max(a, b) >= forbidden {
		return forbidden
	}
	return a + b
}

// nodeOf returns the node of a variable, making it if need be.
func (n *network) nodeOf(m *model.Model, v model.Var) int32 {
	i, known := n.numbers[v]
	if !known {
		i = int32(len(n.nodes))
		n.numbers[v] = i
		values := m.Domain(v).AppendValues(nil)
		n.nodes = append(n.nodes, node{v, values, make([]int64, len(values))})
	}
	return i
}

// add merges a factor into the one on the same one or two nodes. The nodes of a matrix must ascend.
func (n *network) add(f factor) {
	var into []int64
	switch {
	case !f.isMatrix():
	case len(f.nodes) == 1:
		into = n.nodes[f.nodes[0]].costs
	default:
		if at, known := n.matrices[[2]int32(f.nodes)]; known {
			into = n.factors[at].costs
		} else {
			n.matrices[[2]int32(f.nodes)] = len(n.factors)
		}
	}
	if into == nil {
		n.factors = append(n.factors, f)
	}
	for i := range into {
		into[i] = addCost(into[i], f.costs[i])
	}
}

// spread returns listed tuples of one or two nodes with a cost for every tuple: the least listed.
func (n *network) spread(f factor) factor {
	arity, size := len(f.nodes), 1
	for _, i := range f.nodes {
		size *= len(n.nodes[i].values)
	}
	costs := slices.Repeat([]int64{forbidden}, size)
	for t, cost := range f.costs {
		at := 0
		for side, i := range f.nodes {
			at = at*len(n.nodes[i].values) + int(f.tuples[t*arity+side])
		}
		costs[at] = min(costs[at], cost)
	}
	return factor{nodes: f.nodes, costs: costs}
}

// absorbMatrices adds each matrix to a longer factor that has both its nodes. Apart, the two would
// only have to agree on single values.
func (n *network) absorbMatrices() {
	for _, f := range n.factors {
		for first := 0; !f.isMatrix() && first < len(f.nodes); first++ {
			for second := first + 1; second < len(f.nodes); second++ {
				n.absorb(f, first, second)
			}
		}
	}
	n.factors = slices.DeleteFunc(n.factors, func(f factor) bool { return f.nodes == nil })
}

func (n *network) absorb(f factor, first, second int) {
	pair := [2]int32{f.nodes[first], f.nodes[second]}
	at, known := n.matrices[pair]
	if !known {
		return
	}
	width := int32(len(n.nodes[pair[1]].values))
	for t := range f.costs {
		tuple := f.tuples[t*len(f.nodes):]
		f.costs[t] = addCost(f.costs[t], n.factors[at].costs[tuple[first]*width+tuple[second]])
	}
	delete(n.matrices, pair)
	n.factors[at] = factor{}
}

// normalize moves the least cost of each function to the constant, and scales the rest. It returns
// the greatest sum that is left, before scaling.
func (n *network) normalize(scale int64) (most int64) {
	shift := func(costs []int64) {
		least, greatest := int64(forbidden), int64(0)
		for _, cost := range costs {
			least = min(least, cost)
		}
		for i, cost := range costs {
			if cost < forbidden {
				costs[i] = (cost - least) * scale
				greatest = max(greatest, cost-least)
			}
		}
		if least < forbidden {
			n.constant = arith.Add(n.constant, least)
		}
		most += greatest
	}
	for _, u := range n.nodes {
		shift(u.costs)
	}
	for _, f := range n.factors {
		shift(f.costs)
	}
	return most
}
