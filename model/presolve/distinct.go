package presolve

import (
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/internal/clique"
)

// leastDistinct is the smallest clique that clause learning does not handle as well by its pairs.
const leastDistinct = 6

func (c *census) markDistinct(constraint int32, items []model.Int) {
	if c.distinct == nil {
		c.distinct = make([]int32, len(c.views))
	}
	for _, x := range items {
		if x == x.Var.Int() && c.distinct[x.Var] == 0 {
			c.distinct[x.Var] = constraint + 1
		}
	}
}

func (c *census) mustDiffer(x, y model.Var) bool {
	return c.distinct != nil && c.distinct[x] != 0 && c.distinct[x] == c.distinct[y]
}

// findAllDifferents replaces cliques of x != y.
func (c *census) findAllDifferents() {
	var edges [][2]int32
	var constraints []int32
	for _, d := range c.unequals {
		if d.sign < 0 && d.value == 0 {
			edges = append(edges, [2]int32{int32(d.x), int32(d.y)})
			constraints = append(constraints, d.constraint)
		}
	}
	for _, found := range clique.Find(edges, leastDistinct, false) {
		items := make([]model.Int, len(found.Nodes))
		for i, root := range found.Nodes {
			items[i] = model.Var(root).Int()
		}
		for _, e := range found.Edges {
			c.drop(constraints[e])
		}
		c.markDistinct(int32(len(c.constraints)), items)
		c.add(&model.AllDifferent{Items: items})
	}
}
