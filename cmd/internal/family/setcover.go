package family

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// SetCover draws weighted set covers after Balas and Ho (1980): every element is in at least two
// sets, no set is empty, and costs are uniform.
type SetCover struct {
	Elements int     `default:"200" placeholder:"M" help:"The number of elements to cover."`
	Sets     int     `default:"1000" placeholder:"N" help:"The number of sets."`
	Density  float64 `default:"0.05" placeholder:"RHO" help:"The share of the elements that a set holds, on average."`
	MaxCost  int     `default:"100" placeholder:"C" help:"The greatest cost of a set."`
	Broad    bool    `help:"Take these as means: the density is exponential, and the others are geometric."`
}

const maxElements, maxSets, minDensity = 5_000, 20_000, 0.0001

// Validate implements Family.
func (c SetCover) Validate() error {
	return cmp.Or(within("elements", c.Elements, 1, maxElements), within("sets", c.Sets, 2, maxSets),
		within("density", c.Density, minDensity, 1), within("max-cost", c.MaxCost, 1, maxWeight))
}

// subset is one of the sets. Its elements count from 0.
type subset struct {
	elements []int
	cost     int
}

type cover struct {
	elements int
	sets     []subset // by falling cost per element
}

func (c SetCover) draw(random *rand.Rand) cover {
	if c.Broad {
		c.Elements = around(random, c.Elements, 1, maxElements)
		c.Sets = around(random, c.Sets, 2, maxSets)
		c.Density = max(minDensity, c.Density*random.ExpFloat64())
		c.MaxCost = around(random, c.MaxCost, 1, maxWeight)
	}
	sets := make([]subset, c.Sets)
	for e := range c.Elements {
		// Geometric steps visit each set with the chance Density, at no cost for the others.
		var holders []int
		for s := geometric(random, 1, 1/c.Density) - 1; s < c.Sets; s += geometric(random, 1, 1/c.Density) {
			holders = append(holders, s)
		}
		for len(holders) < 2 {
			holders = slices.Compact(append(holders, random.IntN(c.Sets)))
		}
		for _, s := range holders {
			sets[s].elements = append(sets[s].elements, e)
		}
	}
	for s := range sets {
		sets[s].cost = between(random, 1, c.MaxCost)
		if sets[s].elements == nil {
			sets[s].elements = []int{random.IntN(c.Elements)}
		}
	}
	slices.SortStableFunc(sets, func(a, b subset) int { return b.cost*len(a.elements) - a.cost*len(b.elements) })
	return cover{c.Elements, sets}
}

// Data implements Family.
func (c SetCover) Data(random *rand.Rand) string {
	drawn := c.draw(random)
	costs := make([]int, len(drawn.sets))
	holders := make([][]int, drawn.elements)
	for s, set := range drawn.sets {
		costs[s] = set.cost
		for _, e := range set.elements {
			holders[e] = append(holders[e], s+1)
		}
	}
	rows := make([]string, len(holders))
	for e, sets := range holders {
		rows[e] = "  {" + items(sets) + "}"
	}
	return fmt.Sprintf("elements = %d;\nsets = %d;\ncost = %s;\ncovered_by = [\n%s];\n", len(rows), len(costs), list(costs), strings.Join(rows, ",\n"))
}
