package routes

import (
	"math"
	"math/rand/v2"
	"slices"
)

// One gap in blinkEvery is passed over, so that the same requests do not always end in the same places.
const blinkEvery = 64

// insertion is a place for a request: the position that each of its nodes comes before.
type insertion struct {
	route  int32
	gaps   [maxRequest]int
	detour float64
}

// inserter finds the cheapest insertion.
type inserter struct {
	*plan
	random      *rand.Rand
	request     []int32
	trial, best insertion
	// values has the resources after each node of the request, and after the last one's successor.
	values [maxRequest + 1][]span
}

func newInserter(s *plan, random *rand.Rand) *inserter {
	x := &inserter{plan: s, random: random}
	for i := range x.values {
		x.values[i] = s.unconstrained()
	}
	return x
}

// insert reports false if the request fits nowhere.
func (x *inserter) insert(request int32) bool {
	x.request = x.requests[request]
	x.best = insertion{route: none, detour: math.Inf(1)}
	for i := range x.routes {
		r := &x.routes[i]
		x.trial.route = int32(i)
		x.ticks += int64(len(r.nodes))
		for gap := 1; gap < len(r.nodes); gap++ {
			x.try(0, r.nodes[gap-1], x.at(r.reached, gap-1), gap, 0)
		}
	}
	if x.best.route == none {
		return false
	}
	r := x.edit(x.best.route)
	for k, node := range slices.Backward(x.request) {
		r.nodes = slices.Insert(r.nodes, x.best.gaps[k], node)
	}
	x.evaluate(r)
	x.routeOf[request] = x.best.route
	return true
}

// try puts the request's node k in a gap, after a node with the given resources, and the later ones in each gap from there on.
func (x *inserter) try(k int, after int32, values []span, gap int, detour float64) {
	r, node, own := &x.routes[x.trial.route], x.request[k], x.values[k]
	before := r.nodes[gap]
	detour += x.length(after, node) + x.length(node, before) - x.length(after, before)
	if detour >= x.best.detour {
		return
	}
	x.ticks += int64(1 + len(own))
	if !x.advance(own, values, after, node) {
		return
	}
	x.trial.gaps[k] = gap
	if k == len(x.request)-1 {
		if x.rejoins(r, node, own, gap) && x.random.IntN(blinkEvery) != 0 {
			x.best = x.trial
			x.best.detour = detour
		}
		return
	}
	for ; gap < len(r.nodes); gap++ {
		x.try(k+1, node, own, gap, detour)
		x.ticks += int64(1 + len(own))
		if !x.advance(own, own, node, r.nodes[gap]) {
			return
		}
		node = r.nodes[gap]
	}
}

// rejoins reports whether the rest of a route can follow a node with the given resources.
func (x *inserter) rejoins(r *route, node int32, values []span, gap int) bool {
	next := x.values[maxRequest]
	if !x.advance(next, values, node, r.nodes[gap]) {
		return false
	}
	for i, needed := range x.at(r.needed, gap) {
		if next[i].within(needed).isEmpty() {
			return false
		}
	}
	return true
}
