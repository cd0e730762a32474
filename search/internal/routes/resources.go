package routes

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

const (
	// sampledArcs is how many arcs into and out of each node are read to find the resources.
	sampledArcs  = 6
	maxResources = 6
)

// resource is a quantity that is carried along a route, such as a time, a load or a vehicle's number.
// It has a variable at each node, or model.One.
type resource []model.Var

// findResources gives each node the carried variables that most of its arcs speak of. Those that arcs relate are one resource.
func findResources(r *arcReader, successors [][]int) []resource {
	predecessors := make([][]int, len(successors))
	for from, all := range successors {
		for _, to := range all {
			predecessors[to] = append(predecessors[to], from)
		}
	}
	related := components{}
	owned := make([][]model.Var, len(successors))
	for node := range successors {
		leaving := commonVars(related, successors[node], func(to int) ([]difference, bool) { return r.read(node, to) })
		entering := commonVars(related, predecessors[node], func(from int) ([]difference, bool) { return r.read(from, node) })
		owned[node] = append(leaving, entering...)
	}
	var resources []resource
	positions := map[model.Var]int{}
	for node, vars := range owned {
		for _, v := range slices.Backward(vars) {
			root := related.find(v)
			if _, seen := positions[root]; !seen {
				positions[root] = len(resources)
				resources = append(resources, make(resource, len(successors)))
			}
			resources[positions[root]][node] = v
		}
	}
	resources = slices.DeleteFunc(resources, func(vars resource) bool { return !vars.isWidespread() })
	return resources[:min(len(resources), maxResources)]
}

func (vars resource) isWidespread() bool {
	present := 0
	for _, v := range vars {
		if v != model.One {
			present++
		}
	}
	return 4*present > len(vars)
}

// commonVars returns the variables in most of a sample of arcs, and relates those in one difference.
func commonVars(related components, ends []int, read func(end int) ([]difference, bool)) (common []model.Var) {
	var vars []model.Var
	arcs := 0
	for i := 0; i < len(ends); i += max(len(ends)/sampledArcs, 1) {
		differences, possible := read(ends[i])
		if !possible {
			continue
		}
		arcs++
		var own []model.Var
		for _, d := range differences {
			own = append(own, d.x, d.y)
			if d.x != model.One && d.y != model.One {
				related.join(d.x, d.y)
			}
		}
		slices.Sort(own)
		vars = append(vars, slices.Compact(own)...)
	}
	counts := map[model.Var]int{}
	for _, v := range vars {
		counts[v]++
		if v != model.One && counts[v] == max(arcs/2+1, 2) {
			common = append(common, v)
		}
	}
	return common
}

// components is a union-find forest, in which a root has no entry.
type components map[model.Var]model.Var

func (c components) find(v model.Var) model.Var {
	parent, has := c[v]
	if !has {
		return v
	}
	c[v] = c.find(parent)
	return c[v]
}

func (c components) join(x, y model.Var) {
	if a, b := c.find(x), c.find(y); a != b {
		c[a] = b
	}
}
