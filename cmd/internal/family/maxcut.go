package family

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// MaxCut draws graphs uniformly among those with Vertices Degree / 2 edges, and gives them uniform weights.
type MaxCut struct {
	Vertices  int     `default:"100" placeholder:"N" help:"The number of vertices."`
	Degree    float64 `default:"6" placeholder:"D" help:"The mean number of edges at a vertex."`
	MaxWeight int     `default:"10" placeholder:"W" help:"The greatest weight of an edge."`
	Broad     bool    `help:"Take these as the means of geometric distributions."`
}

const maxDegree = 100

// Validate implements Family.
func (c MaxCut) Validate() error {
	return cmp.Or(within("vertices", c.Vertices, 2, maxVertices), within("degree", c.Degree, 1, float64(min(c.Vertices-1, maxDegree))),
		within("max-weight", c.MaxWeight, 1, maxWeight))
}

// draw returns the edges by falling weight.
func (c MaxCut) draw(random *rand.Rand) (g graph, weight []int) {
	if c.Broad {
		c.Vertices = around(random, c.Vertices, 2, maxVertices)
		c.MaxWeight = around(random, c.MaxWeight, 1, maxWeight)
		c.Degree = float64(min(c.Vertices-1, maxDegree, geometric(random, int(c.Degree+1)/2, c.Degree)))
	}
	g.vertices = c.Vertices
	edges := int(math.Round(float64(c.Vertices) * c.Degree / 2))
	joined := map[[2]int]bool{}
	for len(weight) < edges {
		if edge := [2]int{between(random, 1, c.Vertices), between(random, 1, c.Vertices)}; edge[0] < edge[1] && !joined[edge] {
			joined[edge] = true
			g.tail = append(g.tail, edge[0])
			g.head = append(g.head, edge[1])
			weight = append(weight, between(random, 1, c.MaxWeight))
		}
	}
	slices.SortFunc(weight, func(a, b int) int { return b - a })
	return g, weight
}

// Data implements Family.
func (c MaxCut) Data(random *rand.Rand) string {
	g, weight := c.draw(random)
	return fmt.Sprintf("%sweight = %s;\n", g.data(), list(weight))
}
