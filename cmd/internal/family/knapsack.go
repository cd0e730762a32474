package family

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/model"
)

// Knapsack draws multiple knapsacks whose values are within a tenth of MaxWeight of their weights.
// The knapsacks hold between a quarter and all of the expected weight.
type Knapsack struct {
	Items     int  `default:"60" placeholder:"N" help:"The number of items."`
	Knapsacks int  `default:"4" placeholder:"M" help:"The number of knapsacks."`
	MaxWeight int  `default:"10" placeholder:"W" help:"The greatest weight of an item."`
	Broad     bool `help:"Take these as the means of geometric distributions."`
}

const maxItems, maxKnapsacks, maxWeight = 10_000, 100, 10_000

// Validate implements Family.
func (k Knapsack) Validate() error {
	if min(k.Items, k.Knapsacks, k.MaxWeight) < 1 || k.Items > maxItems || k.Knapsacks > maxKnapsacks || k.MaxWeight > maxWeight {
		return fmt.Errorf("--items must lie between 1 and %d, --knapsacks between 1 and %d, and --max-weight between 1 and %d",
			maxItems, maxKnapsacks, maxWeight)
	}
	return nil
}

type packing struct{ weight, value, capacity []int }

// Draw implements Distribution.
func (k Knapsack) Draw(random *rand.Rand) Instance { return k.draw(random) }

func (k Knapsack) draw(random *rand.Rand) packing {
	if k.Broad {
		k.Items = geometric(random, (k.Items+3)/4, float64(k.Items))
		k.Knapsacks = geometric(random, 1, float64(k.Knapsacks))
		k.MaxWeight = geometric(random, (k.MaxWeight+1)/2, float64(k.MaxWeight))
	}
	type item struct{ weight, value int }
	items := make([]item, k.Items)
	for i := range items {
		weight := between(random, 1, k.MaxWeight)
		items[i] = item{weight, max(1, between(random, weight-k.MaxWeight/10, weight+k.MaxWeight/10))}
	}
	slices.SortStableFunc(items, func(a, b item) int { return b.value*a.weight - a.value*b.weight })
	var p packing
	for _, it := range items {
		p.weight = append(p.weight, it.weight)
		p.value = append(p.value, it.value)
	}
	most := max(1, k.Items*k.MaxWeight/(2*k.Knapsacks))
	for range k.Knapsacks {
		p.capacity = append(p.capacity, between(random, (most+3)/4, most))
	}
	return p
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// Bound is the optimum of one knapsack as large as all together. With small weights it is nearly always reached.
func (p packing) Bound() int64 {
	best := make([]int, sum(p.capacity)+1)
	for i, weight := range p.weight {
		for room := len(best) - 1; room >= weight; room-- {
			best[room] = max(best[room], best[room-weight]+p.value[i])
		}
	}
	return int64(best[len(best)-1])
}

// Data implements Family.
func (k Knapsack) Data(random *rand.Rand) string {
	p := k.draw(random)
	return fmt.Sprintf("n = %d;\nm = %d;\nweight = %s;\nvalue = %s;\ncapacity = %s;\n",
		len(p.weight), len(p.capacity), list(p.weight), list(p.value), list(p.capacity))
}

func (p packing) FlatZinc() string {
	var text strings.Builder
	n, m := len(p.weight), len(p.capacity)
	packed := declare(&text, "p", n*m, 0, 1)
	fmt.Fprintf(&text, "var 0..%d: total :: output_var :: is_defined_var;\n", sum(p.value))
	fmt.Fprintf(&text, "array [1..%d] of var int: packed :: output_array([1..%d, 1..%d]) = %s;\n", n*m, n, m, list(packed))
	var values []int
	for i := range n {
		fmt.Fprintln(&text, flatzinc.SumItem{Coefs: slices.Repeat([]int{1}, m), Names: packed[i*m:][:m], Comparison: model.AtMost, Constant: 1})
		values = append(values, slices.Repeat(p.value[i:i+1], m)...)
	}
	for j, capacity := range p.capacity {
		column := make([]string, n)
		for i := range column {
			column[i] = packed[i*m+j]
		}
		fmt.Fprintln(&text, flatzinc.SumItem{Coefs: p.weight, Names: column, Comparison: model.AtMost, Constant: capacity})
	}
	fmt.Fprintln(&text, flatzinc.SumItem{Coefs: append(values, -1), Names: append(packed, "total"), Comparison: model.Equal, Defines: "total"})
	text.WriteString("solve :: int_search(packed, input_order, indomain_max, complete) maximize total;\n")
	return text.String()
}
