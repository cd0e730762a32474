package lns

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

const leastFreed = 2

// picker marks about count variables of a pool as free.
type picker func(a *Improver, pool []kernel.Int, count int, free []bool)

// keepValues returns the neighbourhood that keeps the values of what a picker leaves.
func keepValues(pool []kernel.Int, pick picker) *neighbourhood {
	free := make([]bool, len(pool))
	return &neighbourhood{general: true, looseness: looseness{free: free}, size: startSize, confine: func(a *Improver, size float64) {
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

func share(size float64, n int) int { return min(max(int(math.Round(size*float64(n))), leastFreed), n) }

func atRandom(a *Improver, pool []kernel.Int, count int, free []bool) {
	for left := len(pool); left > 0; left-- {
		if a.w.Random.IntN(left) < count {
			free[left-1] = true
			count--
		}
	}
}

// stretches frees count of n positions, in a few runs of consecutive ones.
func (a *Improver) stretches(n, count int, free func(position int)) {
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
func byPosition(a *Improver, pool []kernel.Int, count int, free []bool) {
	a.stretches(len(pool), count, func(i int) { free[i] = true })
}

// byValue frees variables with close values: the tasks of a time window, the items of some bins.
func byValue(a *Improver, pool []kernel.Int, count int, free []bool) {
	order := a.sortedByValue(pool)
	a.stretches(len(pool), count, func(i int) { free[order[i]] = true })
}

// sortedByValue returns the positions of a pool in order of current value, ties at random.
func (a *Improver) sortedByValue(pool []kernel.Int) []int {
	order := a.w.Random.Perm(len(pool))
	values := make([]int64, len(pool))
	for i, x := range pool {
		values[i] = a.valueOf(x)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	a.w.Store.Ticks += int64(8 * len(pool))
	return order
}
