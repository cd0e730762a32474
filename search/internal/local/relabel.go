package local

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// A constraint on the order of two arrays, or on that in which values first occur, mostly breaks a symmetry, and stands
// in the way of nearly every move. So the search ignores it, and hands in the image of each solution that is in order.

// maxSorts bounds the passes over those constraints. Each pass moves a row by at least one place.
const maxSorts = 256

func ordersValues(p *node) bool {
	switch p.Relation.(type) {
	case *model.ValueSequence, *model.ValueChain, *model.Lexicographic:
		return p.IsPlain()
	}
	return false
}

func (s *state) suspendValueOrders() {
	for i := range s.nodes {
		if p := &s.nodes[i]; ordersValues(p) {
			s.suspended = append(s.suspended, int32(i))
		}
	}
	s.ignore(true)
}

func (s *state) resumeValueOrders() {
	s.ignore(false)
	s.suspended = nil
}

func (s *state) ignore(on bool) {
	for _, i := range s.suspended {
		s.enqueue(i).kept = on
	}
	s.settle()
	s.commit()
}

// relabelled returns a solution with its values in the order that the model asks for, or nil if that is no solution.
func (s *state) relabelled(solution model.Assignment) model.Assignment {
	solution = slices.Clone(solution)
	if len(s.suspended) == 0 {
		return solution
	}
	meter := post.Meter{Assignment: solution}
	misordered := func(i int32) bool { return s.nodes[i].rule.Violation(&meter, s.nodes[i].Relation) > 0 }
	for pass := 0; pass < maxSorts && slices.ContainsFunc(s.suspended, misordered); pass++ {
		for _, i := range s.suspended {
			if misordered(i) {
				putInOrder(s.nodes[i].Relation, solution)
			}
		}
	}
	s.Ticks += meter.Ticks
	defer s.adopt(slices.Clone(s.Assignment))
	s.adopt(solution)
	meter.Assignment = s.Assignment
	if len(s.violated) > 0 || slices.ContainsFunc(s.suspended, misordered) {
		return nil
	}
	return slices.Clone(s.Assignment)
}

func putInOrder(order model.Relation, solution model.Assignment) {
	r, isLexicographic := order.(*model.Lexicographic)
	if !isLexicographic {
		relabel(order, solution)
		return
	}
	// Two rows are swapped. If the second array is a permutation of the first, the last assignments are those that count.
	xs, ys := solution.AppendAll(nil, r.Xs), solution.AppendAll(nil, r.Ys)
	length := min(len(xs), len(ys))
	assign(solution, r.Ys[:length], xs)
	assign(solution, r.Xs[:length], ys)
}

func assign(solution model.Assignment, items []model.Int, values []int64) {
	for i, x := range items {
		if !x.IsConstant() {
			v, own := x.Solve(values[i])
			solution[v] = own
		}
	}
}

func relabel(order model.Relation, solution model.Assignment) {
	var items []model.Int
	isOrdered := func(value int64) bool { return value >= 1 }
	nth := func(rank int) int64 { return int64(rank + 1) }
	switch r := order.(type) {
	case *model.ValueSequence:
		items = r.Items
	case *model.ValueChain:
		items = r.Items
		isOrdered = func(value int64) bool { return slices.Contains(r.Chain, value) }
		nth = func(rank int) int64 { return r.Chain[rank] }
	}
	labels := map[int64]int64{}
	values := solution.AppendAll(nil, items)
	for i, value := range values {
		if _, seen := labels[value]; !seen && isOrdered(value) {
			labels[value] = nth(len(labels))
		}
		if label, has := labels[value]; has {
			values[i] = label
		}
	}
	assign(solution, items, values)
}
