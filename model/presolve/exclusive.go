package presolve

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

const (
	// Cliques are sought among at most maxClashing tasks, from the longest few, and maxCliques are kept.
	maxClashing = 256
	cliqueSeeds = 32
	maxCliques  = 3
)

// activity is a task of constant length.
type activity struct {
	start  model.Int
	length int64
}

// clashes has the pairs of activities that some resource cannot hold together.
type clashes struct {
	activities []activity
	numbers    map[activity]int
	pairs      map[[2]int]bool
	// large has, by resource, the activities that take over half of it.
	large [][]int
	// energy is the longest time for which a resource must be full.
	energy int64
}

// findExclusive adds a redundant unary resource for tasks that clash pairwise, on whichever resources, if they
// take longer in a row than the energy of any one resource does.
func (p *pass) findExclusive() {
	c := clashes{numbers: map[activity]int{}, pairs: map[[2]int]bool{}}
	work := maxClashing * maxClashing * cliqueSeeds
	for _, constraint := range p.live() {
		if r, is := constraint.Relation.(*model.Cumulative); is && constraint.IsPlain() {
			if work -= len(r.Starts) * len(r.Starts); work < 0 || len(r.Starts) > maxClashing || len(c.activities) > maxClashing {
				return
			}
			c.add(p, r)
		}
	}
	for _, members := range c.cliques() {
		resource := &model.Cumulative{Capacity: model.Constant(1)}
		for _, i := range members {
			resource.Starts = append(resource.Starts, c.activities[i].start)
			resource.Lengths = append(resource.Lengths, model.Constant(c.activities[i].length))
			resource.Demands = append(resource.Demands, model.Constant(1))
		}
		p.add(resource)
	}
}

func (c *clashes) add(p *pass, r *model.Cumulative) {
	capacity := p.onRoot(r.Capacity)
	if !capacity.IsConstant() || capacity.Offset <= 0 {
		return
	}
	var members, large []int
	var demands []int64
	var energy int64
	for i, start := range r.Starts {
		length, demand := p.onRoot(r.Lengths[i]), p.onRoot(r.Demands[i])
		if !length.IsConstant() || !demand.IsConstant() || min(length.Offset, demand.Offset) <= 0 {
			continue
		}
		own := c.number(activity{p.onRoot(start), length.Offset})
		for k, other := range members {
			if demand.Offset > capacity.Offset-demands[k] {
				c.pairs[[2]int{min(own, other), max(own, other)}] = true
			}
		}
		if demand.Offset > capacity.Offset/2 {
			large = append(large, own)
		}
		members = append(members, own)
		demands = append(demands, demand.Offset)
		energy = arith.Add(energy, arith.Mul(length.Offset, demand.Offset))
	}
	c.large = append(c.large, large)
	c.energy = max(c.energy, energy/capacity.Offset)
}

func (c *clashes) number(a activity) int {
	if _, known := c.numbers[a]; !known {
		c.numbers[a] = len(c.activities)
		c.activities = append(c.activities, a)
	}
	return c.numbers[a]
}

// cliques returns the longest of those that grow greedily from a long activity.
func (c *clashes) cliques() (found [][]int) {
	byLength := make([]int, len(c.activities))
	for i := range byLength {
		byLength[i] = i
	}
	slices.SortStableFunc(byLength, func(i, j int) int { return cmp.Compare(c.activities[j].length, c.activities[i].length) })
	for _, seed := range byLength[:min(len(byLength), cliqueSeeds)] {
		members := []int{seed}
		for _, i := range byLength {
			if !slices.ContainsFunc(members, func(j int) bool { return i == j || !c.pairs[[2]int{min(i, j), max(i, j)}] }) {
				members = append(members, i)
			}
		}
		slices.Sort(members)
		if len(members) >= leastTasks && c.lengthOf(members) > c.energy && !isWithinAny(members, c.large) && !isWithinAny(members, found) {
			found = append(found, members)
		}
	}
	slices.SortStableFunc(found, func(a, b []int) int { return cmp.Compare(c.lengthOf(b), c.lengthOf(a)) })
	return found[:min(len(found), maxCliques)]
}

func (c *clashes) lengthOf(members []int) (length int64) {
	for _, i := range members {
		length = arith.Add(length, c.activities[i].length)
	}
	return length
}

func isWithinAny(members []int, sets [][]int) bool {
	return slices.ContainsFunc(sets, func(set []int) bool {
		return !slices.ContainsFunc(members, func(i int) bool { return !slices.Contains(set, i) })
	})
}
