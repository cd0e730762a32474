package proptest

import (
	"maps"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
)

// graphEnds has the number of nodes that each global on a graph names, after its four arrays.
var graphEnds = map[string]int{
	"seapearl_connected": 0, "seapearl_tree": 0, "seapearl_dag": 0,
	"seapearl_dreachable": 1, "seapearl_dtree": 1, "seapearl_path": 2, "seapearl_dpath": 2,
}

// GraphGlobals returns the names that AddGraph takes.
func GraphGlobals() []string { return slices.Sorted(maps.Keys(graphEnds)) }

// AddGraph appends a global on a small graph, which may have loops and parallel edges, and mostly a sum over
// its nodes and edges.
func (g *Gen) AddGraph(name string) {
	n := g.Between(0, 6)
	var ends []flatzinc.Expr
	for range graphEnds[name] {
		if ends = append(ends, g.Const(1, max(n, 1))); g.OneIn(3) {
			ends[len(ends)-1] = g.Int(0, n+1)
		}
	}
	var from, to []flatzinc.Expr
	for e := range g.Between(max(n-1, 0), min(2*n, 9)) {
		from, to = append(from, g.Const(1, n)), append(to, g.Const(1, n))
		if e < n && !g.OneIn(4) { // a ring keeps most graphs connected
			from[e], to[e] = Number(e+1), Number((e+1)%n+1)
		}
	}
	edges := g.Array(int64(len(from)), g.Bool)
	spanning := g.OneIn(4)
	nodes := g.Array(n, func() flatzinc.Expr {
		if spanning || g.OneIn(4) || 2*g.space > maxAssignments {
			return flatzinc.Expr{Kind: flatzinc.Bool, Value: 1}
		}
		return g.Bool()
	})
	g.Add(name, append([]flatzinc.Expr{g.Model.NewArray(from), g.Model.NewArray(to), nodes, edges}, ends...)...)
	if !g.OneIn(4) {
		lits := g.Model.NewArray(g.Variables(true))
		weights := g.Consts(int64(len(g.Model.Array(lits))), -g.Between(0, 1)*g.Between(0, 5), 5)
		if least := g.Between(-3, 14); g.OneIn(2) {
			g.Add("bool_lin_le", weights, lits, Number(least))
		} else {
			g.Add("bool_lin_eq", weights, lits, g.Int(least, least+3))
		}
	}
}
