package structure

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

const (
	minTour = 4
	// maxArcs limits the work of reading a tour's distances.
	maxArcs = 1 << 21
)

// Tour is an array of successors, or of predecessors.
type Tour struct {
	// Next counts nodes from First. A value that is no node ends a route.
	Next  []model.Int
	First int64
	// Previous is the inverse of Next if the model seems to have it, and else nil.
	Previous []model.Int
	// Depots marks the nodes at which routes start and end.
	Depots []bool
	// Arcs lists what each node can lead to, the shortest first. It is nil if the model has no distances.
	Arcs [][]Arc
}

// Arc leads to a node, counted from 0.
type Arc struct {
	To     int
	Length int64
}

// IsNode reports whether a position, counted from 0, is a node.
func (t Tour) IsNode(position int) bool { return 0 <= position && position < len(t.Next) }

// findTours returns the model's successor arrays. Those of a circuit are such by definition.
// Another array of distinct or counted values is one if its entries look up distances, and each
// either cannot point at itself or is at no distance from itself.
// A pair of one length is taken for successors and predecessors, of which one will do.
func (s *Structure) findTours() []Tour {
	var tours []Tour
	var lookups lookups
	seen := map[model.Var]bool{}
	for i := range s.Constraints {
		for _, c := range candidates(s.Constraints[i].Relation) {
			at := slices.IndexFunc(c.Next, func(x model.Int) bool { return !x.IsConstant() })
			if len(c.Next) < minTour || at < 0 || seen[c.Next[at].Var] {
				continue
			}
			if lookups == nil {
				lookups = s.findLookups()
			}
			if tour, is := s.readTour(c, lookups); is {
				tours = append(tours, tour)
				seen[c.Next[at].Var] = true
			}
		}
	}
	if len(tours) == 2 && len(tours[0].Next) == len(tours[1].Next) {
		if tours[0].Arcs == nil && tours[1].Arcs != nil {
			slices.Reverse(tours)
		}
		tours[0].Previous = tours[1].Next
		return tours[:1]
	}
	if len(tours) == 1 {
		tours[0].Previous = s.inverseOf(tours[0])
	}
	return tours
}

// inverseOf returns nil unless a constraint names the inverse of a tour, with the same numbers for the nodes.
func (s *Structure) inverseOf(t Tour) []model.Int {
	for i := range s.Constraints {
		r, is := s.Constraints[i].Relation.(*model.Inverse)
		switch {
		case !is || r.FirstOfF != t.First || r.FirstOfG != t.First:
		case slices.Equal(r.F, t.Next):
			return r.G
		case slices.Equal(r.G, t.Next):
			return r.F
		}
	}
	return nil
}

type candidate struct {
	Tour
	certain, loopless bool
}

func candidates(relation model.Relation) []candidate {
	perhaps := func(next []model.Int, first int64) candidate { return candidate{Tour: Tour{Next: next, First: first}} }
	var items []model.Int
	switch r := relation.(type) {
	case *model.Circuit:
		return []candidate{{Tour{Next: r.Next, First: r.First}, true, !r.Optional}}
	case *model.Inverse:
		return []candidate{perhaps(r.F, r.FirstOfG), perhaps(r.G, r.FirstOfF)}
	case *model.AllDifferent:
		items = r.Items
	case *model.Cardinality:
		items = r.Items
	case *model.CardinalityRanges:
		items = r.Items
	default:
		return nil
	}
	return []candidate{perhaps(items, 1), perhaps(items, 0)}
}

func (s *Structure) readTour(c candidate, lookups lookups) (Tour, bool) {
	t, nodes := c.Tour, int64(len(c.Next))
	var arcs, last int64
	for _, x := range t.Next {
		reach := s.RangeOf(x)
		lo, hi := arith.Add(reach.Min, -t.First), arith.Add(reach.Max, -t.First)
		if arith.Abs(x.Scale) > 1 || arith.Abs(t.First) > model.ViewRange || lo < -1 || hi >= 2*nodes {
			return t, false
		}
		arcs += s.SizeOf(x)
		last = max(last, hi)
	}
	if arcs <= maxArcs {
		t.Arcs = s.distances(c, lookups)
	}
	if !c.certain && (t.Arcs == nil || last < nodes/2 || !t.hasFreeLoops()) {
		return t, false
	}
	t.Depots = t.findDepots()
	return t, true
}

func (t Tour) hasFreeLoops() bool {
	for from, arcs := range t.Arcs {
		if slices.ContainsFunc(arcs, func(a Arc) bool { return a.To == from && a.Length != 0 }) {
			return false
		}
	}
	return true
}

// findDepots marks the copies of a depot. Fixed arcs join the end of one route to the start of
// the next. A model without them has its copies in the largest group of nodes at one place.
func (t Tour) findDepots() []bool {
	var depots []int
	for from, x := range t.Next {
		if to := int(x.Offset - t.First); x.IsConstant() && t.IsNode(to) && to != from {
			depots = append(depots, from, to)
		}
	}
	if len(depots) <= 2 {
		for from := range t.Arcs {
			if group := t.atPlaceOf(from); len(group) > max(len(depots), 1) {
				depots = group
			}
		}
	}
	marks := make([]bool, len(t.Next))
	for _, node := range depots {
		marks[node] = true
	}
	if !slices.Contains(marks, false) {
		clear(marks)
	}
	return marks
}

func (t Tour) atPlaceOf(node int) []int {
	group := []int{node}
	for _, a := range t.Arcs[node] {
		if a.Length == 0 && a.To != node && t.IsNode(a.To) {
			group = append(group, a.To)
		}
	}
	return group
}

// Routes lists the nodes of a solution, route by route. A route starts at a node without a
// predecessor or at a depot, and stops short of the next depot. A cycle without one starts
// at its least node.
func (t Tour) Routes(solution model.Assignment) [][]int {
	n := len(t.Next)
	next := make([]int, n)
	entered, listed := make([]bool, n), make([]bool, n)
	for i, x := range t.Next {
		next[i] = int(solution.Of(x) - t.First)
		if t.IsNode(next[i]) {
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
				order = append(order, at)
				listed[at] = true
			}
			routes = append(routes, slices.Clip(order[start:]))
		}
	}
	return routes
}
