package routes

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// findRequests joins the nodes that share the variable of a resource that no arc changes.
func (p *problem) findRequests(r *arcReader) {
	p.requestOf = make([]int32, p.nodes)
	for _, v := range p.vehicles {
		p.requestOf[v.start] = none
		p.requestOf[v.end] = none
	}
	shared := p.steadyResource()
	byVar := map[model.Var]int32{}
	for node := range int32(p.nodes) {
		if p.requestOf[node] == none {
			continue
		}
		request, seen := byVar[shared[node]]
		if !seen || shared[node] == model.One || len(p.requests[request]) == maxRequest {
			request = int32(len(p.requests))
			byVar[shared[node]] = request
			p.requests = append(p.requests, nil)
		}
		p.requestOf[node] = request
		p.requests[request] = append(p.requests[request], node)
	}
	after := p.findPrecedences(r)
	p.pairByOrder(after, shared)
	for _, request := range p.requests {
		slices.SortStableFunc(request, func(a, b int32) int { return cmp.Compare(after.order(b, a), after.order(a, b)) })
	}
}

// steadyResource returns one without variables if there is none.
func (p *problem) steadyResource() resource {
	for i, vars := range p.resources {
		steady := true
		for arc, possible := range p.possible {
			if possible && vars[arc/p.nodes] != model.One && vars[arc%p.nodes] != model.One && p.isStop(arc/p.nodes) && p.isStop(arc%p.nodes) {
				steady = steady && p.stepsOf(arc)[i].rise == span{}
			}
		}
		if steady {
			return vars
		}
	}
	return make(resource, p.nodes)
}

func (p *problem) isStop(node int) bool { return p.requestOf[node] != none }

// pairByOrder joins nodes of which one must come before the other, if they have no variable for their vehicle.
func (p *problem) pairByOrder(after precedences, shared resource) {
	isAlone := func(node int32) bool {
		return p.isStop(int(node)) && shared[node] == model.One && len(p.requests[p.requestOf[node]]) == 1
	}
	for first := range int32(p.nodes) {
		if at := slices.IndexFunc(after[first], isAlone); at >= 0 && isAlone(first) {
			second := after[first][at]
			p.requests[p.requestOf[first]] = []int32{first, second}
			p.requests[p.requestOf[second]] = nil
		}
	}
	p.requests = slices.DeleteFunc(p.requests, func(request []int32) bool { return request == nil })
	for i, request := range p.requests {
		for _, node := range request {
			p.requestOf[node] = int32(i)
		}
	}
}

// precedences has, by node, the nodes that the model keeps after it: a resource there lies on the side to which arcs take it.
type precedences [][]int32

func (after precedences) order(a, b int32) int { return int(arith.Bit(slices.Contains(after[a], b))) }

func (p *problem) findPrecedences(r *arcReader) precedences {
	after := make(precedences, p.nodes)
	for i, vars := range p.resources {
		nodeOf := map[model.Var]int32{}
		for node, v := range vars {
			nodeOf[v] = int32(node)
		}
		delete(nodeOf, model.One)
		for lower, v := range vars {
			for _, d := range r.around(v) {
				higher, isNode := nodeOf[d.y]
				if d.x != v || d.most > 0 || !isNode || v == model.One {
					continue
				}
				if arc := p.arc(int32(lower), higher); p.possible[arc] && p.stepsOf(arc)[i].rise.lo >= 0 {
					after[lower] = append(after[lower], higher)
				} else if arc := p.arc(higher, int32(lower)); p.possible[arc] && p.stepsOf(arc)[i].rise.hi <= 0 {
					after[higher] = append(after[higher], int32(lower))
				}
			}
		}
	}
	return after
}
