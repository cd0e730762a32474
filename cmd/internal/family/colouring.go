package family

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/model"
)

// Colouring draws graphs whose degrees are geometric, with mean (Vertices - 1) Density.
type Colouring struct {
	Vertices int     `default:"20" placeholder:"N" help:"The number of vertices."`
	Density  float64 `default:"0.2" placeholder:"RHO" help:"The share of the other vertices that one is joined to, on average."`
	Broad    bool    `help:"Take these as means: the vertices are geometric, and the density exponential."`
}

const maxVertices = 10_000

// Validate implements Family.
func (c Colouring) Validate() error {
	return cmp.Or(within("vertices", c.Vertices, 2, maxVertices), within("density", c.Density, 0, 1))
}

type graph struct {
	vertices   int
	tail, head []int
}

// Draw implements Distribution.
func (c Colouring) Draw(random *rand.Rand) Instance { return c.draw(random) }

// draw joins the free ends of edges at random, and drops those
// that find no partner without making a loop or a double edge.
func (c Colouring) draw(random *rand.Rand) graph {
	if c.Broad {
		c.Vertices = geometric(random, 2, float64(c.Vertices))
		c.Density = min(1, c.Density*random.ExpFloat64())
	}
	var ends []int
	for v := 1; v <= c.Vertices; v++ {
		for range min(c.Vertices-1, geometric(random, 0, float64(c.Vertices-1)*c.Density)) {
			ends = append(ends, v)
		}
	}
	const shuffles = 20
	g, joined := graph{vertices: c.Vertices}, map[[2]int]bool{}
	for range shuffles {
		random.Shuffle(len(ends), func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
		left := ends[:len(ends)%2]
		for i := len(left); i < len(ends); i += 2 {
			if edge := [2]int{min(ends[i], ends[i+1]), max(ends[i], ends[i+1])}; edge[0] == edge[1] || joined[edge] {
				left = append(left, edge[:]...)
			} else {
				joined[edge] = true
				g.tail = append(g.tail, edge[0])
				g.head = append(g.head, edge[1])
			}
		}
		ends = left
	}
	return g
}

// Data implements Family.
func (c Colouring) Data(random *rand.Rand) string { return c.draw(random).data() }

func (g graph) data() string {
	return fmt.Sprintf("n = %d;\nedges = %d;\ntail = %s;\nhead = %s;\n", g.vertices, len(g.tail), list(g.tail), list(g.head))
}

func (g graph) FlatZinc() string {
	var text strings.Builder
	colour := declare(&text, "c", g.vertices, 1, g.vertices)
	fmt.Fprintf(&text, "var 1..%d: colours :: output_var;\n", g.vertices)
	fmt.Fprintf(&text, "array [1..%d] of var int: colour :: output_array([1..%[1]d]) = %s;\n", g.vertices, list(colour))
	for e := range g.tail {
		ends := []string{colour[g.tail[e]-1], colour[g.head[e]-1]}
		fmt.Fprintln(&text, flatzinc.SumItem{Coefs: []int{1, -1}, Names: ends, Comparison: model.Unequal})
	}
	for _, name := range colour {
		fmt.Fprintln(&text, flatzinc.SumItem{Coefs: []int{1, -1}, Names: []string{name, "colours"}, Comparison: model.AtMost})
	}
	text.WriteString("solve :: int_search(colour, first_fail, indomain_min, complete) minimize colours;\n")
	return text.String()
}
