package lns

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/picking"
)

// router makes the neighbourhoods of one tour. They take strings of nodes out of routes that
// pass close to each other (Christiaens and Vanden Berghe, 2020). Without distances, the
// strings lie anywhere.
type router struct {
	structure.Tour
	next []kernel.Int // counted from 0
	w    *engine.Worker
	near [][]int // by node: the others that are no depots, nearest first

	solution *engine.Incumbent
	routes   [][]int
	places   []place // by node

	tails   []int  // the nodes whose successors are free, in the order of freeing
	isTail  []bool // by node
	loose   []bool // by node: taken out of its route
	touched []int  // routes
	values  []int64
}

type place struct{ route, position int }

func newRouter(w *engine.Worker, t structure.Tour) *router {
	n := len(t.Next)
	r := &router{Tour: t, w: w, next: w.Ints(t.Next), places: make([]place, n), isTail: make([]bool, n), loose: make([]bool, n)}
	for i, x := range r.next {
		r.next[i] = x.Plus(-t.First)
	}
	if t.Arcs == nil {
		r.Arcs = make([][]structure.Arc, n)
	}
	r.near = r.Nearest()
	for _, near := range r.near {
		w.Store.Ticks += int64(32 * len(near))
	}
	return r
}

func (a *Improver) addRoutes(r *router) {
	for _, shape := range []shape{{1, 0}, {3, 0}, {len(r.next), 0}, {3, 0.5}, {len(r.next), 0.8}} {
		a.add(r.neighbourhood(func(count int) { r.ruin(shape, count) }))
	}
	if !a.wantsPicker() {
		return
	}
	free := make([]bool, len(r.next))
	a.addLearned(picking.OfTour(a.w.Model, r.Tour, r.near, a.Picking, a.w.Random), r.neighbourhood(func(count int) {
		clear(free)
		byNetwork(a, r.next, count, free)
		r.takeOut(free)
	}))
}

// neighbourhood frees about so many successors, by a given ruin.
func (r *router) neighbourhood(ruin func(count int)) *neighbourhood {
	const startTails = 8
	return &neighbourhood{size: min(startSize, startTails/float64(len(r.next))), confine: func(a *Improver, size float64) {
		r.read(a.current)
		clear(r.isTail)
		clear(r.loose)
		r.tails, r.touched = r.tails[:0], r.touched[:0]
		ruin(max(share(size, len(r.next)), 3))
		if r.w.Random.IntN(2) == 0 {
			r.freeVehicles()
		}
		r.confine(a)
	}}
}

// takeOut frees the successors of the marked nodes, and lets any of them get another predecessor.
func (r *router) takeOut(marked []bool) {
	for node, isMarked := range marked {
		if isMarked {
			r.free(node)
			r.loose[node] = true
			r.touched = append(r.touched, r.places[node].route)
		}
	}
}

// shape says how long a string may be, and how likely a near node is passed over.
type shape struct {
	longest int
	skip    float64
}

func (r *router) read(solution *engine.Incumbent) {
	if r.solution == solution {
		return
	}
	r.solution, r.routes = solution, r.Routes(solution.Values)
	r.w.Store.Ticks += int64(2 * len(r.next))
	for i, route := range r.routes {
		for position, node := range route {
			r.places[node] = place{i, position}
		}
	}
}

// ruin frees about count successors around a random node.
func (r *router) ruin(shape shape, count int) {
	random := r.w.Random
	for tries := 0; len(r.tails) < count && tries < len(r.next); tries++ {
		seed := random.IntN(len(r.next))
		if r.Depots[seed] && tries < len(r.next)/2 {
			continue
		}
		r.takeString(seed, min(shape.longest, count/2))
		for _, node := range r.near[seed] {
			left := count - len(r.tails)
			if left <= 0 {
				break
			}
			if !r.loose[node] && random.Float64() >= shape.skip {
				r.takeString(node, min(shape.longest, left))
			}
		}
	}
}

// takeString takes up to longest consecutive nodes out of a route, among them the given one.
func (r *router) takeString(node, longest int) {
	at, random := r.places[node], r.w.Random
	route := r.routes[at.route]
	length := min(1+random.IntN(longest), len(route))
	from := min(max(at.position-random.IntN(length), 0), len(route)-length)
	r.free(node)
	for _, node := range route[from : from+length] {
		r.free(node)
		r.loose[node] = true
	}
	if from > 0 {
		r.free(route[from-1])
	}
	r.touched = append(r.touched, at.route)
}

// freeVehicles parts the touched routes from their depots and adds an idle one, so that routes
// can trade their ends or their vehicles.
func (r *router) freeVehicles() {
	for _, i := range r.touched {
		if route := r.routes[i]; r.Depots[route[0]] {
			r.free(route[0])
			r.free(route[len(route)-1])
		}
	}
	for range len(r.routes) {
		if route := r.routes[r.w.Random.IntN(len(r.routes))]; len(route) == 1 && r.Depots[route[0]] && r.free(route[0]) {
			return
		}
	}
}

func (r *router) free(node int) bool {
	if r.isTail[node] || r.w.Store.Fixed(r.next[node]) {
		return false
	}
	r.tails = append(r.tails, node)
	r.isTail[node] = true
	return true
}

// confine keeps the other successors. A node that starts a route has no predecessor to keep
// its place, so the arcs into it are barred.
func (r *router) confine(a *Improver) {
	s := r.w.Store
	for node, x := range r.next {
		if !r.isTail[node] {
			value := a.valueOf(x)
			a.assumed = append(a.assumed, s.Equals(x, value).Atom())
		}
	}
	for _, tail := range r.tails {
		x := r.next[tail]
		a.freed = append(a.freed, x)
		for _, route := range r.routes {
			if head := int64(route[0]); !r.loose[head] && !r.Depots[head] && a.valueOf(x) != head && s.Contains(x, head) {
				a.assumed = append(a.assumed, s.Differs(x, head))
			}
		}
	}
	a.focus = tailBrancher{r}
}

// tailBrancher decides the free successors: first one with few values and a part in recent
// conflicts. It tries the guide's arc, and then the shortest.
type tailBrancher struct{ r *router }

func (b tailBrancher) Next() (kernel.Atom, bool) {
	r, s := b.r, b.r.w.Store
	chosen, highest := 0, 0.0
	for _, tail := range r.tails {
		x := r.next[tail]
		if s.Fixed(x) {
			continue
		}
		score := 1e-9
		r.values = s.Values(r.values[:0], x)
		for _, value := range r.values {
			score += s.Activity(kernel.Var(s.Equals(x, value)))
		}
		s.Ticks += int64(4 * len(r.values))
		score /= float64(len(r.values) * len(r.values))
		if score > highest {
			chosen, highest = tail, score
		}
	}
	if highest == 0 {
		return kernel.Atom{}, false
	}
	x := r.next[chosen]
	if value, _ := s.ValueIn(r.w.Guide, x); s.Contains(x, value) {
		return branch.Assign(s, x, value), true
	}
	for _, a := range r.Arcs[chosen] {
		if s.Contains(x, int64(a.To)) {
			return branch.Assign(s, x, int64(a.To)), true
		}
	}
	return r.w.Steer(x), true
}
