package lns

import (
	"slices"
	"strings"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/engine"
)

const (
	minTour = 4
	// maxArcs limits the work of reading a tour's distances.
	maxArcs = 1 << 21
)

// Tour is an array of successors, or of predecessors.
type Tour struct {
	// Next counts nodes from 0. A value that is no node ends a route.
	Next []kernel.Int
	// Depots marks the nodes at which routes start and end.
	Depots []bool
	// arcs lists what each node could lead to at the root. It is nil if the model has no distances.
	arcs [][]arc
}

type arc struct {
	to     int
	length int64
}

// IsNode reports whether a value of Next is a node.
func (t Tour) IsNode(value int) bool { return 0 <= value && value < len(t.Next) }

// Tours returns the model's successor arrays, at the root. Those of a circuit are such by
// definition. Another array of distinct or counted values is one if its entries look up
// distances, and each either cannot point at itself or is at no distance from itself.
// A pair of one length is taken for successors and predecessors, of which one will do.
func Tours(w *engine.Worker) []Tour {
	var tours []Tour
	var lookups *lookups
	seen := map[flatzinc.Expr]bool{}
	for _, c := range w.Model.Constraints {
		for _, candidate := range successorArguments(c) {
			items := w.Model.Array(candidate.array)
			if len(items) < minTour {
				continue
			}
			key := items[max(slices.IndexFunc(items, func(e flatzinc.Expr) bool { return e.Kind == flatzinc.Var }), 0)]
			if key.Kind != flatzinc.Var || seen[key] {
				continue
			}
			if lookups == nil {
				lookups = newLookups(w)
			}
			if tour, ok := candidate.read(w, lookups); ok {
				tours, seen[key] = append(tours, tour), true
			}
		}
	}
	if len(tours) == 2 && len(tours[0].Next) == len(tours[1].Next) {
		if tours[0].arcs == nil && tours[1].arcs != nil {
			return tours[1:]
		}
		return tours[:1]
	}
	return tours
}

type candidate struct {
	array   flatzinc.Expr
	first   int64
	certain bool
}

func successorArguments(c flatzinc.Constraint) []candidate {
	switch {
	case c.Name == "seapearl_circuit", c.Name == "seapearl_subcircuit":
		return []candidate{{c.Args[0], c.Args[1].Value, true}}
	case c.Name == "seapearl_inverse":
		return []candidate{{c.Args[0], c.Args[1].Value, false}, {c.Args[2], c.Args[3].Value, false}}
	case strings.HasPrefix(c.Name, "seapearl_all_different"), strings.HasPrefix(c.Name, "seapearl_global_cardinality"):
		return []candidate{{c.Args[0], 1, false}, {c.Args[0], 0, false}}
	}
	return nil
}

func (c candidate) read(w *engine.Worker, lookups *lookups) (Tour, bool) {
	s, items := w.Store, w.Model.Array(c.array)
	t := Tour{Next: make([]kernel.Int, len(items)), Depots: make([]bool, len(items))}
	var arcs, last int64
	for i, e := range items {
		if e.Kind == flatzinc.Var && arith.Abs(w.Model.Views[e.Value].Scale) != 1 {
			return t, false // the store may not hold this multiple
		}
		x := w.IntOf(e).Plus(-c.first)
		if !w.Common(x) || s.Min(x) < -1 || s.Max(x) >= int64(2*len(items)) {
			return t, false
		}
		t.Next[i], arcs, last = x, arcs+s.Size(x), max(last, s.Max(x))
	}
	if arcs <= maxArcs {
		t.arcs = lookups.distances(items, t.Next, c.first)
	}
	if !c.certain && (t.arcs == nil || last < int64(len(items)/2) || !t.hasFreeLoops()) {
		return t, false
	}
	t.markDepots(w, items)
	return t, true
}

func (t Tour) hasFreeLoops() bool {
	for from, arcs := range t.arcs {
		if slices.ContainsFunc(arcs, func(a arc) bool { return a.to == from && a.length != 0 }) {
			return false
		}
	}
	return true
}

// markDepots finds the copies of a depot. Fixed arcs join the end of one route to the start of
// the next. A model without them has its copies in the largest group of nodes at one place.
func (t Tour) markDepots(w *engine.Worker, items []flatzinc.Expr) {
	var depots []int
	for from, x := range t.Next {
		if to := int(w.Store.Min(x)); w.Store.Fixed(x) && !w.Board.Narrows(items[from]) && t.IsNode(to) && to != from {
			depots = append(depots, from, to)
		}
	}
	if len(depots) <= 2 {
		for from, arcs := range t.arcs {
			group := []int{from}
			for _, a := range arcs {
				if a.length == 0 && a.to != from && t.IsNode(a.to) {
					group = append(group, a.to)
				}
			}
			if len(group) > max(len(depots), 1) {
				depots = group
			}
		}
	}
	for _, node := range depots {
		t.Depots[node] = true
	}
	if !slices.Contains(t.Depots, false) {
		clear(t.Depots)
	}
}

// Routes lists the nodes of a solution, route by route. A route starts at a node without a
// predecessor or at a depot, and stops short of the next depot. A cycle without one starts
// at its least node.
func (t Tour) Routes(s *kernel.Store, solution kernel.Snapshot) [][]int {
	n := len(t.Next)
	next, entered, listed := make([]int, n), make([]bool, n), make([]bool, n)
	for i, x := range t.Next {
		value, _ := s.ValueIn(solution, x)
		if next[i] = int(value); t.IsNode(next[i]) {
			entered[next[i]] = true
		}
	}
	var routes [][]int
	order := make([]int, 0, n)
	for _, anywhere := range []bool{false, true} {
		for first := range n {
			if listed[first] || !anywhere && entered[first] && !t.Depots[first] {
				continue
			}
			start := len(order)
			for at := first; t.IsNode(at) && !listed[at] && (at == first || !t.Depots[at]); at = next[at] {
				order, listed[at] = append(order, at), true
			}
			routes = append(routes, order[start:len(order):len(order)])
		}
	}
	s.Ticks += int64(2 * n)
	return routes
}
