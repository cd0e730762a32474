package presolve

import "github.com/seapearl/seapearl-go/flatzinc"

const (
	allDifferent = "seapearl_all_different"
	// leastDistinct is the smallest clique that clause learning does not handle as well by its pairs.
	leastDistinct = 6
)

func (s *survey) markDistinct(constraint int32, items []flatzinc.Expr) {
	if s.distinct == nil {
		s.distinct = make([]int32, len(s.Variables))
	}
	for _, e := range items {
		if e.Kind == flatzinc.Var && s.distinct[e.Value] == 0 {
			s.distinct[e.Value] = constraint + 1
		}
	}
}

// findAllDifferents replaces cliques of x != y by all_different.
func (s *survey) findAllDifferents() {
	var edges [][2]int32
	var constraints []int32
	for _, d := range s.unequals {
		if d.sign < 0 && d.value == 0 {
			edges, constraints = append(edges, [2]int32{d.x, d.y}), append(constraints, d.constraint)
		}
	}
	for _, c := range findCliques(edges, leastDistinct, false) {
		items := make([]flatzinc.Expr, len(c.nodes))
		for i, root := range c.nodes {
			items[i] = variable(root)
		}
		for _, e := range c.edges {
			s.Absorbed[constraints[e]] = true
		}
		s.markDistinct(int32(len(s.Constraints)), items)
		s.add(allDifferent, [][]flatzinc.Expr{items})
	}
}
