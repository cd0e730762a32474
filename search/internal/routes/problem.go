package routes

import (
	"slices"

	"github.com/seapearl/seapearl-go/model/structure"
)

const (
	// maxNodes bounds the table of steps, which has one for each pair of nodes.
	maxNodes = 720
	// maxRequest is the most nodes that are inserted together.
	maxRequest = 3
	none       = -1
)

// problem is a tour read as vehicle routing with resources (Irnich, 2008).
type problem struct {
	nodes     int
	resources []resource
	// These are by arc, and steps also by resource.
	possible []bool
	lengths  []float64
	steps    []step

	vehicles []vehicle
	// requests are the nodes that one vehicle must visit, in their order.
	requests  [][]int32
	requestOf []int32 // by node; none for a depot
}

// listSuccessors returns those of each node, among them the nodes that only end routes, or nil if the tour does not suit.
func listSuccessors(m *structure.Structure, tour structure.Tour) [][]int {
	successors := make([][]int, len(tour.Next))
	for from, x := range tour.Next {
		reach := m.RangeOf(x)
		if reach.Min < tour.First || max(reach.Max-tour.First, int64(from)) >= maxNodes {
			return nil
		}
		for to := range int(reach.Max-tour.First) + 1 {
			if _, has := m.ValueFor(x, tour.First+int64(to)); has && to != from {
				successors[from] = append(successors[from], to)
				successors = append(successors, make([][]int, max(to+1-len(successors), 0))...)
			}
		}
	}
	return successors
}

func newProblem(resources []resource, nodes int) *problem {
	arcs := nodes * nodes
	return &problem{
		nodes: nodes, resources: resources,
		possible: make([]bool, arcs), lengths: make([]float64, arcs), steps: make([]step, arcs*len(resources)),
	}
}

func (p *problem) arc(from, to int32) int { return int(from)*p.nodes + int(to) }

func (p *problem) length(from, to int32) float64 { return p.lengths[p.arc(from, to)] }

func (p *problem) stepsOf(arc int) []step { return p.steps[arc*len(p.resources):][:len(p.resources)] }

// readArcs fills in those out of one node.
func (p *problem) readArcs(r *arcReader, from int, successors []int) {
	if len(successors) == 0 {
		return
	}
	row := from * p.nodes
	if r.tour.Arcs != nil {
		for _, a := range r.tour.Arcs[from] {
			p.lengths[row+a.To] = float64(a.Length)
		}
	}
	next := r.tour.Next[from]
	price := r.Prices().Of(next)
	for _, to := range successors {
		if r.Prices().IsListed(next.Var) {
			p.lengths[row+to] = price(r.tour.First + int64(to))
		}
		differences, possible := r.read(from, to)
		p.possible[row+to] = possible
		for i, vars := range p.resources {
			p.stepsOf(row + to)[i] = newStep(r.Model, vars[from], vars[to], differences)
		}
	}
}

// advance takes the resources along an arc, and reports whether all keep a value. The two may be one slice.
func (p *problem) advance(head, tail []span, from, to int32) bool {
	arc := p.arc(from, to)
	if !p.possible[arc] {
		return false
	}
	steps := p.stepsOf(arc)
	for i := range steps {
		head[i] = steps[i].forward(tail[i])
		if head[i].isEmpty() {
			return false
		}
	}
	return true
}

// unconstrained returns the resources at the start of a route.
func (p *problem) unconstrained() []span { return slices.Repeat([]span{anything}, len(p.resources)) }
