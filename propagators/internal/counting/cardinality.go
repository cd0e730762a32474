package counting

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var cardinalityRule = post.Rule[*model.Cardinality]{
	Post:   postCardinality,
	Track:  post.TrackLoads[*model.Cardinality],
	NoRows: post.PostedAsRows,
	Violation: func(m *post.Meter, r *model.Cardinality) (violation int64) {
		for k, n := range occurrences(m, r.Items, r.Values) {
			violation = arith.Add(violation, post.Gap(n, m.Of(r.Counts[k])))
		}
		return violation
	},
}

var cardinalityRangesRule = post.Rule[*model.CardinalityRanges]{
	Post:   postCardinalityRanges,
	Track:  post.TrackLoads[*model.CardinalityRanges],
	NoRows: post.PostedAsRows,
	Violation: func(m *post.Meter, r *model.CardinalityRanges) (violation int64) {
		for k, n := range occurrences(m, r.Items, r.Values) {
			violation = arith.Add(violation, max(post.Excess(r.Least[k], n), post.Excess(n, r.Most[k])))
		}
		return violation
	},
}

// occurrences counts the items that take each value.
func occurrences(m *post.Meter, items []model.Int, values []int64) []int64 {
	taken, counts := m.Values(items), m.Counts(len(values))
	slices.Sort(taken)
	m.Ticks += int64(2*len(items) + 2*len(values))
	for k, value := range values {
		from, _ := slices.BinarySearch(taken, value)
		to, _ := slices.BinarySearch(taken, value+1)
		counts[k] = int64(to - from)
	}
	return counts
}

// tally is what both forms know of the distinct values of a cover.
type tally struct {
	values []int64
	takers [][]kernel.Lit
	places []int // of each entry of the cover in takers
	// From least to most variables take a covered value.
	least, most int64
}

func newTally(s *kernel.Store, xs []kernel.Int, cover []int64) tally {
	values := sortedSet(slices.Clone(cover))
	t := tally{values: values, takers: takers(s, xs, values), places: make([]int, len(cover))}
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

func postCardinality(c *post.Call, r *model.Cardinality) {
	t := newTally(c.Store, c.Ints(r.Items), r.Values)
	counts := make([]kernel.Int, len(t.takers))
	for k, count := range c.Ints(r.Counts) {
		postExactly(c.Binder, t.takers[t.places[k]], count)
		counts[t.places[k]] = count
	}
	total := linear.Sum(counts...)
	c.Linear.AtLeast(total, t.least, kernel.True)
	c.Linear.AtMost(total, t.most, kernel.True)
	postQuotas(c.Binder, c.Ints(r.Items), t.values, counts, counts)
}

// postCardinalityRanges first narrows each range to what the others leave of the total.
func postCardinalityRanges(c *post.Call, r *model.CardinalityRanges) {
	t := newTally(c.Store, c.Ints(r.Items), r.Values)
	ranges := make([]kernel.Range, len(t.takers))
	for i, lits := range t.takers {
		ranges[i].Max = int64(len(lits))
	}
	for k, i := range t.places {
		ranges[i] = kernel.Range{Min: max(ranges[i].Min, r.Least[k]), Max: min(ranges[i].Max, r.Most[k])}
	}
	room, surplus := t.most, -t.least
	for _, r := range ranges {
		if r.Min > r.Max {
			c.Store.AddClause()
			return
		}
		room -= r.Min
		surplus += r.Max
	}
	if room < 0 || surplus < 0 {
		c.Store.AddClause()
		return
	}
	var least, most []kernel.Int
	for i, r := range ranges {
		least = append(least, kernel.Const(r.Min))
		most = append(most, kernel.Const(r.Max))
		terms := linear.Count(t.takers[i]...)
		c.Linear.AtLeast(terms, max(r.Min, r.Max-surplus), kernel.True)
		c.Linear.AtMost(terms, min(r.Max, r.Min+room), kernel.True)
	}
	postQuotas(c.Binder, c.Ints(r.Items), t.values, least, most)
}
