package local

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// A constraint on the order in which values first occur mostly breaks a symmetry, and stands in the way of
// nearly every move. So the search ignores it, and renames the values of each solution that it hands in.

func ordersValues(p *node) bool {
	switch p.Relation.(type) {
	case *model.ValueSequence, *model.ValueChain:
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
	for _, i := range s.suspended {
		relabel(s.nodes[i].Relation, solution)
	}
	defer s.adopt(slices.Clone(s.Assignment))
	s.adopt(solution)
	misordered := func(i int32) bool { return s.nodes[i].rule.Violation(&s.Meter, s.nodes[i].Relation) > 0 }
	if len(s.violated) > 0 || slices.ContainsFunc(s.suspended, misordered) {
		return nil
	}
	return slices.Clone(s.Assignment)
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
	for i, value := range solution.AppendAll(nil, items) {
		if _, seen := labels[value]; !seen && isOrdered(value) {
			labels[value] = nth(len(labels))
		}
		if label, has := labels[value]; has && !items[i].IsConstant() {
			v, own := items[i].Solve(label)
			solution[v] = own
		}
	}
}
