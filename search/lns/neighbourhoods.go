package lns

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// picker marks about count variables of a pool as free.
type picker func(a *Arm, pool []kernel.Int, count int, free []bool)

// keepValues returns the neighbourhood that keeps the values of what a picker leaves.
func keepValues(pool []kernel.Int, pick picker) *neighbourhood {
	free := make([]bool, len(pool))
	return &neighbourhood{general: true, size: startSize, confine: func(a *Arm, size float64) {
		clear(free)
		pick(a, pool, share(size, len(pool)), free)
		for i, x := range pool {
			if free[i] {
				a.freed = append(a.freed, x)
			} else {
				a.kept = append(a.kept, x)
			}
		}
	}}
}

func share(size float64, n int) int { return min(max(int(math.Round(size*float64(n))), 2), n) }

func atRandom(a *Arm, pool []kernel.Int, count int, free []bool) {
	for left := len(pool); left > 0; left-- {
		if a.w.Random.IntN(left) < count {
			free[left-1] = true
			count--
		}
	}
}

// stretches frees count of n positions, in a few runs of consecutive ones.
func (a *Arm) stretches(n, count int, free func(position int)) {
	runs := 1 + a.w.Random.IntN(min(3, count))
	for ; runs > 0; runs-- {
		length := count / runs
		count -= length
		for i, from := 0, a.w.Random.IntN(n); i < length; i++ {
			free((from + i) % n)
		}
	}
}

// byPosition frees neighbours in the array, which models tend to order by time or by owner.
func byPosition(a *Arm, pool []kernel.Int, count int, free []bool) {
	a.stretches(len(pool), count, func(i int) { free[i] = true })
}

// byValue frees variables with close values: the tasks of a time window, the items of some bins.
func byValue(a *Arm, pool []kernel.Int, count int, free []bool) {
	order := a.sortedByValue(pool)
	a.stretches(len(pool), count, func(i int) { free[order[i]] = true })
}

// sortedByValue returns the positions of a pool in order of current value, ties at random.
func (a *Arm) sortedByValue(pool []kernel.Int) []int {
	order := a.w.Random.Perm(len(pool))
	values := make([]int64, len(pool))
	for i, x := range pool {
		values[i] = a.valueOf(x)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	a.w.Store.Ticks += int64(8 * len(pool))
	return order
}

// byConstraints frees what a walk through the constraint graph meets first. Of a long
// constraint it takes only a few variables at a time.
func byConstraints(g *graph) picker {
	const fanOut = 8
	seen := make([]bool, len(g.uses))
	var queue []int32
	return func(a *Arm, pool []kernel.Int, count int, free []bool) {
		s, random := a.w.Store, a.w.Random
		clear(seen)
		inPool := a.poolFlags(pool)
		queue = queue[:0]
		visit := func(v int32) {
			if !seen[v] {
				seen[v], queue = true, append(queue, v)
				count -= int(inPool[v])
			}
		}
		for next := 0; count > 0; next++ {
			for next == len(queue) {
				visit(int32(s.Owner(pool[random.IntN(len(pool))].Var).Index()))
			}
			uses := g.uses[queue[next]]
			for range min(len(uses), fanOut) {
				members := g.members[uses[random.IntN(len(uses))]]
				for i, from := 0, random.IntN(len(members)); i < min(len(members), fanOut) && count > 0; i++ {
					visit(members[(from+i)%len(members)])
				}
				s.Ticks += 4
			}
		}
		for i, x := range pool {
			free[i] = seen[s.Owner(x.Var).Index()]
		}
	}
}

// poolFlags counts, by Var.Index, the variables of a pool that each owner stands for.
func (a *Arm) poolFlags(pool []kernel.Int) []int32 {
	s := a.w.Store
	a.counts = slices.Grow(a.counts[:0], s.NumVars())[:s.NumVars()]
	clear(a.counts)
	for _, x := range pool {
		a.counts[s.Owner(x.Var).Index()]++
	}
	return a.counts
}
