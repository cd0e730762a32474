package routes

import (
	"slices"

	"github.com/seapearl/seapearl-go/model/structure"
)

// emptyRoutePenalty is the length of a route without stops that the model does not allow.
const emptyRoutePenalty = 1e12

// vehicle is the depots of one route.
type vehicle struct{ start, end int32 }

// findVehicles pairs the starts with the ends so that all make one tour. It reports whether it could.
func (p *problem) findVehicles(tour structure.Tour, successors [][]int) bool {
	starts, ends, following := p.findDepots(tour, successors)
	if len(starts) != len(ends) || !tour.IsNode(int(slices.Max(starts))) {
		return false
	}
	first, at := starts[0], starts[0]
	for len(ends) > 0 {
		keepsOpen := func(end int32) bool { return following[end] != first || len(ends) == 1 }
		fits := func(end int32) bool {
			values := p.unconstrained()
			return keepsOpen(end) && p.advance(values, values, at, end)
		}
		chosen := slices.IndexFunc(ends, fits)
		if chosen < 0 {
			chosen = slices.IndexFunc(ends, keepsOpen)
		}
		if chosen < 0 {
			return false
		}
		end := ends[chosen]
		p.add(vehicle{at, end})
		ends = slices.Delete(ends, chosen, chosen+1)
		starts = slices.DeleteFunc(starts, func(start int32) bool { return start == at })
		at = following[end]
		if len(starts) > 0 && !slices.Contains(starts, at) {
			at = starts[0]
		}
	}
	return true
}

func (p *problem) add(v vehicle) {
	p.vehicles = append(p.vehicles, v)
	if arc := p.arc(v.start, v.end); !p.possible[arc] && v.start != v.end {
		p.lengths[arc] = emptyRoutePenalty
	}
}

// findDepots also returns, by node, the start that follows an end, or none.
func (p *problem) findDepots(tour structure.Tour, successors [][]int) (starts, ends, following []int32) {
	following = slices.Repeat([]int32{none}, p.nodes)
	entered := make([]bool, p.nodes)
	for _, all := range successors {
		for _, to := range all {
			entered[to] = true
		}
	}
	for node := range int32(p.nodes) {
		switch all := successors[node]; {
		case !entered[node]:
			starts = append(starts, node)
		case len(all) == 0:
			ends = append(ends, node)
		case tour.Next[node].IsConstant() && tour.Depots[node]:
			following[node] = int32(all[0])
			starts = append(starts, following[node])
			ends = append(ends, node)
		}
	}
	if len(starts)+len(ends) > 0 {
		slices.Sort(starts)
		return starts, ends, following
	}
	for node, isDepot := range tour.Depots {
		if isDepot {
			starts = append(starts, int32(node))
		}
	}
	if len(starts) == 0 {
		starts = append(starts, p.loosestNode())
	}
	for _, start := range starts {
		following[start] = start
	}
	return starts, slices.Clone(starts), following
}

// loosestNode is the one at which the fewest arcs carry a resource on, as a depot starts them anew.
func (p *problem) loosestNode() int32 {
	carrying := make([]int, p.nodes)
	for arc, possible := range p.possible {
		for _, s := range p.stepsOf(arc) {
			if possible && s.rise.lo < -maxValue && s.rise.hi > maxValue {
				carrying[arc/p.nodes]--
				carrying[arc%p.nodes]--
			}
		}
	}
	return int32(slices.Index(carrying, slices.Min(carrying)))
}
