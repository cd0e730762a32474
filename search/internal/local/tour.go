package local

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

const (
	// nearNodes is how many of its cheapest successors a node is mostly joined to.
	nearNodes = 8
	// One move in farMoveEvery joins any two nodes.
	farMoveEvery = 16
)

// tour is a circuit that every move keeps. It proposes new successors, and knows what they would cost.
type tour struct {
	*model.Circuit
	network *network
	prices  []func(int64) float64
	near    [][]int32 // by node, once it is asked for

	// order lists the nodes as they are visited, and places is its inverse. Both lag while stale is set.
	order, places []int32
	stale         bool
	arcs          []change
}

func newTour(n *network, r *model.Circuit) *tour {
	size := len(r.Next)
	t := &tour{Circuit: r, network: n, near: make([][]int32, size), order: make([]int32, size), places: make([]int32, size), stale: true}
	for _, x := range r.Next {
		t.prices = append(t.prices, n.model.Prices().Of(x))
	}
	return t
}

func (t *tour) moved() { t.stale = true }

func (t *tour) arc(from, to int32) change { return change{t.Next[from], t.First + int64(to)} }

func (t *tour) successor(node int32) int32 { return int32(t.network.Of(t.Next[node]) - t.First) }

func (t *tour) price(from, to int32) float64 { return t.prices[from](t.First + int64(to)) }

func (t *tour) refresh() {
	var node int32
	for place := range t.order {
		t.order[place] = node
		t.places[node] = int32(place)
		node = t.successor(node)
	}
	t.network.Ticks += int64(len(t.order) >> 1)
	t.stale = false
}

// after returns the node so many steps on, or back.
func (t *tour) after(node int32, steps int) int32 {
	return t.order[(int(t.places[node])+steps+len(t.order))%len(t.order)]
}

// steps counts those from one node to another.
func (t *tour) steps(from, to int32) int {
	return (int(t.places[to]-t.places[from]) + len(t.order)) % len(t.order)
}

// partner draws a successor for a node, mostly a cheap one.
func (t *tour) partner(node int32, random *rand.Rand) int32 {
	if !t.network.model.Prices().IsListed(t.Next[node].Var) || random.IntN(farMoveEvery) == 0 {
		return random.Int32N(int32(len(t.order)))
	}
	if t.near[node] == nil {
		t.near[node] = t.nearest(node)
	}
	return t.near[node][random.IntN(len(t.near[node]))]
}

func (t *tour) nearest(node int32) (near []int32) {
	byPrice := func(a, b int32) int { return cmp.Compare(t.price(node, a), t.price(node, b)) }
	for to := range int32(len(t.order)) {
		if to != node && (len(near) < nearNodes || byPrice(to, near[nearNodes-1]) < 0) {
			at, _ := slices.BinarySearchFunc(near, to, byPrice)
			near = slices.Insert(near[:min(len(near), nearNodes-1)], at, to)
		}
	}
	t.network.Ticks += int64(2 * len(t.order))
	return near
}

func (t *tour) move(s *state, a int32, allowed float64, random *rand.Rand) bool {
	if t.stale {
		t.refresh()
	}
	s.Ticks += 16
	b := t.partner(a, random)
	if t.steps(a, b) < 2 {
		return false
	}
	t.arcs = t.arcs[:0]
	if random.IntN(2) == 0 {
		t.reverse(a, b, allowed)
	} else {
		t.insert(a, b, allowed, random)
	}
	return s.setAll(t.arcs)
}

// reverse is 2-opt: a leads to b, and the way between them runs backwards. That is taken to cost the same.
func (t *tour) reverse(a, b int32, allowed float64) {
	afterA, afterB := t.after(a, 1), t.after(b, 1)
	if t.price(a, b)+t.price(afterA, afterB)-t.price(a, afterA)-t.price(b, afterB) > allowed {
		return
	}
	if 2*t.steps(a, b) > len(t.order) { // the same tour, run the other way round
		a, b = b, a
		afterA, afterB = afterB, afterA
	}
	t.arcs = append(t.arcs, t.arc(a, b), t.arc(afterA, afterB))
	for node := b; node != afterA; node = t.after(node, -1) {
		t.arcs = append(t.arcs, t.arc(node, t.after(node, -1)))
	}
}

// insert is Or-opt of any length: a stretch that starts at b comes right after a.
func (t *tour) insert(a, b int32, allowed float64, random *rand.Rand) {
	const short = 3
	afterA, beforeB := t.after(a, 1), t.after(b, -1)
	rest := t.after(b, 1+random.IntN(short))
	if random.IntN(2) == 0 {
		rest = t.partner(beforeB, random)
	}
	if length := t.steps(b, rest); length == 0 || length > t.steps(b, a) {
		return
	}
	last := t.after(rest, -1)
	added := t.price(a, b) + t.price(last, afterA) + t.price(beforeB, rest)
	if added-t.price(a, afterA)-t.price(beforeB, b)-t.price(last, rest) <= allowed {
		t.arcs = append(t.arcs, t.arc(a, b), t.arc(last, afterA), t.arc(beforeB, rest))
	}
}
