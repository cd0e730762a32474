package counting

import (
	"fmt"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// cardinalityRows has the open forms; the library closes one by restricting the domains.
func cardinalityRows() []post.Constraint {
	rows := []post.Constraint{
		row("seapearl_global_cardinality", occurBetween(2, 2), postCardinality,
			flatzinc.VarInts, flatzinc.ParInts, flatzinc.VarInts),
		row("seapearl_global_cardinality_low_up", occurBetween(2, 3), postCardinalityRanges,
			flatzinc.VarInts, flatzinc.ParInts, flatzinc.ParInts, flatzinc.ParInts),
	}
	for i := range rows {
		rows[i].Shape = countsMatchCover
	}
	return rows
}

func countsMatchCover(v flatzinc.Values) error {
	for i := 2; i < len(v.Args); i++ {
		if v.Len(i) != v.Len(1) {
			return fmt.Errorf("it has %d counts for %d values", v.Len(i), v.Len(1))
		}
	}
	return nil
}

// occurBetween holds the occurrences of each value against two array arguments.
func occurBetween(least, most int) func(flatzinc.Values) bool {
	return func(v flatzinc.Values) bool {
		occurrences := make(map[int64]int64, v.Len(1))
		for i := range v.Len(0) {
			occurrences[v.At(0, i)]++
		}
		for k := range v.Len(1) {
			if n := occurrences[v.At(1, k)]; n < v.At(least, k) || n > v.At(most, k) {
				return false
			}
		}
		return true
	}
}

// tally is what both forms know of the distinct values of a cover.
type tally struct {
	takers [][]kernel.Lit
	places []int // of each entry of the cover in takers
	// From least to most variables take a covered value.
	least, most int64
}

func newTally(c *post.Call) tally {
	s, xs, cover := c.Store, c.Ints(0), c.Consts(1)
	values := sortedSet(slices.Clone(cover))
	t := tally{takers: takers(s, xs, values), places: make([]int, len(cover))}
	for k, v := range cover {
		t.places[k], _ = slices.BinarySearch(values, v)
	}
	var own []int64
	for _, x := range xs {
		t.most++
		if s.Size(x) > int64(len(values)) {
			continue
		}
		own = s.Values(own[:0], x)
		if !slices.ContainsFunc(own, func(v int64) bool { _, covered := slices.BinarySearch(values, v); return !covered }) {
			t.least++
		}
	}
	return t
}

func postCardinality(c *post.Call) {
	t := newTally(c)
	total := make([]linear.Term, len(t.takers))
	for k, count := range c.Ints(2) {
		postExactly(c.Binder, t.takers[t.places[k]], count)
		total[t.places[k]] = linear.Term{Coef: 1, X: count}
	}
	c.Linear.AtLeast(total, t.least, kernel.True)
	c.Linear.AtMost(total, t.most, kernel.True)
}

// postCardinalityRanges first narrows each range to what the others leave of the total.
func postCardinalityRanges(c *post.Call) {
	t := newTally(c)
	ranges := make([]kernel.Range, len(t.takers))
	for i, lits := range t.takers {
		ranges[i].Max = int64(len(lits))
	}
	lows, highs := c.Consts(2), c.Consts(3)
	for k, i := range t.places {
		ranges[i] = kernel.Range{Min: max(ranges[i].Min, lows[k]), Max: min(ranges[i].Max, highs[k])}
	}
	room, surplus := t.most, -t.least
	for _, r := range ranges {
		if r.Min > r.Max {
			c.Store.AddClause()
			return
		}
		room, surplus = room-r.Min, surplus+r.Max
	}
	if room < 0 || surplus < 0 {
		c.Store.AddClause()
		return
	}
	for i, r := range ranges {
		terms := linear.Count(t.takers[i]...)
		c.Linear.AtLeast(terms, max(r.Min, r.Max-surplus), kernel.True)
		c.Linear.AtMost(terms, min(r.Max, r.Min+room), kernel.True)
	}
}
