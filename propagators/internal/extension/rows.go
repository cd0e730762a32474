package extension

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// maxRelaxedTuples is the most tuples in a model whose tables are in the LP, as each is a column.
const maxRelaxedTuples = 1 << 15

// getsRows leaves out the tables without a term of the cost, whose columns slow the LP for little.
func getsRows(b *post.Binder, items ...model.Int) bool {
	return b.Model.Bulk().Tuples <= maxRelaxedTuples && hasCost(b, items)
}

// relaxTable adds the convex hull of a table: a literal for each row, of which those with a value add up
// to its literal. Tables that share a variable then agree on the share of each value (the local polytope).
func relaxTable(c *post.Call, rows post.Rows, r *model.Table) {
	if !getsRows(c.Binder, r.Items...) {
		return
	}
	s, xs := c.Store, c.Ints(r.Items)
	if slices.ContainsFunc(xs, func(x kernel.Int) bool { return !rows.Fits(x) }) {
		return
	}
	tuples := slices.Collect(slices.Chunk(possibleRows(s, xs, slices.Clone(r.Cells)), len(xs)))
	slices.SortFunc(tuples, slices.Compare)
	if tuples = slices.CompactFunc(tuples, slices.Equal); len(tuples) < 2 {
		return
	}
	cells := slices.Concat(tuples...)
	priced := pricedColumn(c.Binder, r.Items, cells)
	chosen := make([]kernel.Lit, len(tuples))
	for t := range chosen {
		chosen[t] = s.NewBool()
	}
	s.Ticks += 20 * int64(len(cells))
	for i, x := range xs {
		values := columnOf(cells[i:], len(xs))
		if i == priced || slopeOf(c.Binder, r.Items[i]) != 0 && i == len(xs)-1 {
			equate(rows, append(weighted(chosen, values), linear.Term{Coef: -1, X: x}))
		} else if !s.Fixed(x) {
			tieToValues(s, rows, x, values, chosen)
		}
	}
	equate(rows, append(linear.Count(chosen...), linear.Term{Coef: -1, X: kernel.Const(1)}))
}

func weighted(lits []kernel.Lit, weights []int64) []linear.Term {
	terms := linear.Count(lits...)
	for t := range terms {
		terms[t].Coef = weights[t]
	}
	return terms
}

// equate adds sum(terms) = 0.
func equate(rows post.Rows, terms []linear.Term) {
	rows.AtMost(0, terms...)
	rows.AtMost(0, linear.Negated(terms)...)
}

// tieToValues makes the literal of each value the sum of its rows' literals, in the LP and by clauses.
func tieToValues(s *kernel.Store, rows post.Rows, x kernel.Int, values []int64, chosen []kernel.Lit) {
	byValue := map[int64][]kernel.Lit{}
	for t, value := range values {
		byValue[value] = append(byValue[value], chosen[t])
	}
	slices.Sort(values)
	for _, value := range slices.Compact(values) {
		is, cases := s.Equals(x, value), byValue[value]
		rows.Image(is, cases)
		equate(rows, append(linear.Count(cases...), linear.Term{Coef: -1, X: is.Int()}))
		union(s, is, slices.Clip(cases))
	}
}
