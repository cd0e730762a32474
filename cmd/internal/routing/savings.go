package routing

import (
	"cmp"
	"slices"
)

// savings returns each customer's successor by the method of Clarke and Wright (1964). It starts
// with a route for each, and joins routes end to start, the greatest saving in distance first.
// A join must keep the windows, and save more than the larger vehicle costs.
func (in *Instance) savings() []int {
	type join struct{ from, to, saving int }
	var joins []join
	routeOf := make([][]int, len(in.Places))
	for i := 1; i < len(in.Places); i++ {
		routeOf[i] = []int{i}
		for j := 1; j < len(in.Places); j++ {
			joins = append(joins, join{i, j, in.distance(i, 0) + in.distance(0, j) - in.distance(i, j)})
		}
	}
	slices.SortStableFunc(joins, func(a, b join) int { return cmp.Compare(b.saving, a.saving) })
	next := make([]int, len(in.Places))
	for _, j := range joins {
		front, back := routeOf[j.from], routeOf[j.to]
		if next[j.from] != 0 || back[0] != j.to || front[0] == back[0] {
			continue
		}
		joined := slices.Concat(front, back)
		frontPrice, _ := in.price(front)
		backPrice, _ := in.price(back)
		if price, ok := in.price(joined); ok && price < frontPrice+backPrice+j.saving {
			next[j.from] = j.to
			for _, i := range joined {
				routeOf[i] = joined
			}
		}
	}
	return next
}
