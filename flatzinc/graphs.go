package flatzinc

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// The arguments of a global on a graph, whose nodes count from 1.
const (
	graphFrom = iota
	graphTo
	graphNodes
	graphEdges
	graphRoot
	graphSink
)

func graphGlobals() []Predicate {
	params := []Param{ParInts, ParInts, VarBools, VarBools, VarInt, VarInt}
	plain, rooted := params[:graphRoot], params[:graphSink]
	undirected := func(name string, tree bool) Predicate {
		return Predicate{name, plain,
			func(v Values) bool { return spans(v, int64(slices.Index(v.Ints(graphNodes), 1)+1), false, tree) },
			func(c *compiler) model.Relation { return &model.Connected{Graph: c.graph(false), Tree: tree} }}
	}
	directed := func(name string, tree bool) Predicate {
		return Predicate{name, rooted, func(v Values) bool { return spans(v, v.Int(graphRoot), true, tree) },
			func(c *compiler) model.Relation {
				return &model.Connected{Graph: c.graph(true), Root: c.int(graphRoot), Tree: tree}
			}}
	}
	path := func(name string, directed bool) Predicate {
		return Predicate{name, params, func(v Values) bool { return isPath(v, directed) },
			func(c *compiler) model.Relation {
				return &model.Path{Graph: c.graph(directed), Source: c.int(graphRoot), Sink: c.int(graphSink)}
			}}
	}
	return []Predicate{
		undirected("seapearl_connected", false),
		undirected("seapearl_tree", true),
		directed("seapearl_dreachable", false),
		directed("seapearl_dtree", true),
		path("seapearl_path", false),
		path("seapearl_dpath", true),
		{"seapearl_dag", plain, isAcyclic, func(c *compiler) model.Relation { return &model.Acyclic{Graph: c.graph(true)} }},
	}
}

func (c *compiler) graph(directed bool) model.Graph {
	return model.Graph{
		From: c.constants(graphFrom), To: c.constants(graphTo), First: 1,
		Nodes: c.lits(graphNodes), Edges: c.lits(graphEdges), Directed: directed,
	}
}

// successors lists, by node, where the chosen edges lead.
func successors(v Values, directed bool) [][]int64 {
	next := make([][]int64, v.Len(graphNodes)+1)
	for e := range v.Len(graphEdges) {
		if v.At(graphEdges, e) == 0 {
			continue
		}
		from, to := v.At(graphFrom, e), v.At(graphTo, e)
		next[from] = append(next[from], to)
		if !directed {
			next[to] = append(next[to], from)
		}
	}
	return next
}

func isChosen(v Values, node int64) bool {
	return node >= 1 && node <= int64(v.Len(graphNodes)) && v.At(graphNodes, int(node-1)) != 0
}

func countChosen(v Values, array int) int {
	return len(slices.DeleteFunc(v.Ints(array), func(value int64) bool { return value == 0 }))
}

// reached lists the nodes to which the chosen edges lead from a root, the nearest first.
func reached(next [][]int64, root int64) []int64 {
	seen := make([]bool, len(next))
	seen[root] = true
	found := []int64{root}
	for i := 0; i < len(found); i++ {
		for _, node := range next[found[i]] {
			if !seen[node] {
				seen[node] = true
				found = append(found, node)
			}
		}
	}
	return found
}

func spans(v Values, root int64, directed, tree bool) bool {
	for e := range v.Len(graphEdges) {
		if v.At(graphEdges, e) != 0 && (!isChosen(v, v.At(graphFrom, e)) || !isChosen(v, v.At(graphTo, e))) {
			return false
		}
	}
	nodes := countChosen(v, graphNodes)
	if !isChosen(v, root) || tree && countChosen(v, graphEdges) != nodes-1 {
		return false
	}
	return len(reached(successors(v, directed), root)) == nodes
}

// isPath looks for a tree in which each node follows the one before it, and the sink is the last.
func isPath(v Values, directed bool) bool {
	if !spans(v, v.Int(graphRoot), directed, true) {
		return false
	}
	next := successors(v, directed)
	walk := reached(next, v.Int(graphRoot))
	for i, node := range walk[1:] {
		if !slices.Contains(next[walk[i]], node) {
			return false
		}
	}
	return walk[len(walk)-1] == v.Int(graphSink)
}

func isAcyclic(v Values) bool {
	next := successors(v, true)
	entered, left := make([]bool, len(next)), make([]bool, len(next))
	var ends func(node int64) bool
	ends = func(node int64) bool {
		if entered[node] {
			return left[node]
		}
		entered[node] = true
		left[node] = !slices.ContainsFunc(next[node], func(to int64) bool { return !isChosen(v, to) || !ends(to) })
		return left[node]
	}
	for node := range next {
		if !ends(int64(node)) {
			return false
		}
	}
	return true
}
