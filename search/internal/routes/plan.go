package routes

import "slices"

// route is the nodes of one vehicle, from depot to depot.
type route struct {
	nodes []int32
	// reached has, by position and resource, the values that the way there allows, and needed those that the way on does.
	reached, needed []span
	length          float64
}

func (r *route) copyFrom(other *route) {
	r.nodes = append(r.nodes[:0], other.nodes...)
	r.reached = append(r.reached[:0], other.reached...)
	r.needed = append(r.needed[:0], other.needed...)
	r.length = other.length
}

func (r *route) stops() []int32 { return r.nodes[1 : len(r.nodes)-1] }

// plan is routes that serve some of the requests. Changes can be undone until they are committed.
type plan struct {
	*problem
	routes  []route
	routeOf []int32 // by request; none if it is absent
	absent  []int32
	ticks   int64

	changed     []int32
	saved       []route // by route
	savedAbsent []int32
}

func newPlan(p *problem) *plan {
	s := &plan{problem: p, routes: make([]route, len(p.vehicles)), saved: make([]route, len(p.vehicles))}
	s.routeOf = make([]int32, len(p.requests))
	empty := make([][]int32, len(p.vehicles))
	for i, v := range p.vehicles {
		empty[i] = []int32{v.start, v.end}
	}
	s.load(empty)
	return s
}

// load takes over the nodes of each route, but for those of one that does not hold.
func (s *plan) load(routes [][]int32) {
	for i := range s.routeOf {
		s.routeOf[i] = none
	}
	for i, nodes := range routes {
		r := &s.routes[i]
		r.nodes = append(r.nodes[:0], nodes...)
		if !s.evaluate(r) {
			r.nodes = slices.Delete(r.nodes, 1, len(r.nodes)-1)
			s.evaluate(r)
		}
		s.claim(int32(i))
	}
	s.absent = s.absent[:0]
	for request, i := range s.routeOf {
		if i == none {
			s.absent = append(s.absent, int32(request))
		}
	}
	s.commit()
}

// export returns the nodes of each route, in the space of an earlier result.
func (s *plan) export(into [][]int32) [][]int32 {
	into = slices.Grow(into[:0], len(s.routes))[:len(s.routes)]
	for i := range s.routes {
		into[i] = append(into[i][:0], s.routes[i].nodes...)
	}
	return into
}

func (s *plan) claim(i int32) {
	for _, node := range s.routes[i].stops() {
		s.routeOf[s.requestOf[node]] = i
	}
}

func (s *plan) at(spans []span, position int) []span {
	return spans[position*len(s.resources):][:len(s.resources)]
}

// evaluate brings a route's length and resources up to date, and reports whether it can be driven or is empty.
func (s *plan) evaluate(r *route) bool {
	last, size := len(r.nodes)-1, len(r.nodes)*len(s.resources)
	r.reached = slices.Grow(r.reached[:0], size)[:size]
	r.needed = slices.Grow(r.needed[:0], size)[:size]
	for i := range s.resources {
		r.reached[i] = anything
		s.at(r.needed, last)[i] = anything
	}
	s.ticks += int64(len(r.nodes) + size)
	r.length = 0
	for k := range last {
		r.length += s.length(r.nodes[k], r.nodes[k+1])
		if !s.advance(s.at(r.reached, k+1), s.at(r.reached, k), r.nodes[k], r.nodes[k+1]) && last > 1 {
			return false
		}
	}
	for k := last - 1; k > 0; k-- {
		steps := s.stepsOf(s.arc(r.nodes[k], r.nodes[k+1]))
		for i := range steps {
			s.at(r.needed, k)[i] = steps[i].backward(s.at(r.needed, k+1)[i])
		}
	}
	return true
}

func (s *plan) total() (length float64) {
	for i := range s.routes {
		length += s.routes[i].length
	}
	return length
}

// edit returns a route that is about to change.
func (s *plan) edit(i int32) *route {
	if !slices.Contains(s.changed, i) {
		s.changed = append(s.changed, i)
		s.saved[i].copyFrom(&s.routes[i])
	}
	return &s.routes[i]
}

// remove takes out the requests of some stops of a route, and all of them if the rest cannot be driven.
func (s *plan) remove(i int32, from, to int) {
	r := s.edit(i)
	for _, node := range r.stops()[from:to] {
		if request := s.requestOf[node]; s.routeOf[request] != none {
			s.routeOf[request] = none
			s.absent = append(s.absent, request)
		}
	}
	r.nodes = slices.DeleteFunc(r.nodes, func(node int32) bool { return s.requestOf[node] != none && s.routeOf[s.requestOf[node]] == none })
	if !s.evaluate(r) {
		s.remove(i, 0, len(r.stops()))
	}
}

func (s *plan) commit() {
	s.changed = s.changed[:0]
	s.savedAbsent = append(s.savedAbsent[:0], s.absent...)
}

func (s *plan) undo() {
	for _, i := range s.changed {
		s.routes[i], s.saved[i] = s.saved[i], s.routes[i]
		s.claim(i)
	}
	s.changed = s.changed[:0]
	s.absent = append(s.absent[:0], s.savedAbsent...)
	for _, request := range s.absent {
		s.routeOf[request] = none
	}
}
