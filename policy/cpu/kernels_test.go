package cpu

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// wholeNumbers make every sum exact in any order.
func wholeNumbers(random *rand.Rand, count int) []float32 {
	numbers := make([]float32, count)
	for i := range numbers {
		numbers[i] = float32(random.IntN(9) - 4)
	}
	return numbers
}

// margin follows each result, to catch a write beyond it.
const margin = 64

func TestVectorProductsMatchPortable(t *testing.T) {
	for _, set := range vectorSetsOrSkip(t) {
		random, kernels := rand.New(rand.NewPCG(1, 0)), set.newKernels()
		extent := func() int {
			if random.IntN(8) == 0 {
				return 1 + random.IntN(600)
			}
			return 1 + random.IntN(40)
		}
		for range 500 {
			p := product{
				rows: extent(), cols: extent(), depth: extent(),
				aTransposed: random.IntN(2) == 0, accumulate: random.IntN(2) == 0, rectify: random.IntN(2) == 0,
			}
			p.a = wholeNumbers(random, p.rows*p.depth)
			p.b = wholeNumbers(random, p.depth*p.cols)
			bias := wholeNumbers(random, p.cols)
			initial := wholeNumbers(random, p.rows*p.cols+margin)
			result := func(multiply func(*product)) []float32 {
				c := slices.Clone(initial)
				p.c, p.addend = c[:p.rows*p.cols], bias
				if p.accumulate {
					p.addend = p.c
				}
				multiply(&p)
				return c
			}
			if !slices.Equal(result(kernels.multiply), result(portable{}.multiply)) {
				t.Fatalf("%s differs at %d x %d x %d, transposed %v, accumulate %v, rectify %v",
					set.Name, p.rows, p.depth, p.cols, p.aTransposed, p.accumulate, p.rectify)
			}
		}
	}
}

func TestVectorAggregationMatchesPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	const nodes = 1100
	graph := &liveGraph{starts: []int32{0}, scales: wholeNumbers(random, nodes)}
	for range nodes {
		for range 1 + random.IntN(6) {
			graph.neighbours = append(graph.neighbours, random.Int32N(nodes))
		}
		graph.starts = append(graph.starts, int32(len(graph.neighbours)))
	}
	for _, set := range vectorSetsOrSkip(t) {
		for cols := 1; cols <= 70; cols++ {
			x := wholeNumbers(random, nodes*cols)
			got := wholeNumbers(random, nodes*cols+margin)
			want := slices.Clone(got)
			set.newKernels().aggregate(got[:len(x)], x, cols, graph)
			portable{}.aggregate(want[:len(x)], x, cols, graph)
			if !slices.Equal(got, want) {
				t.Errorf("%s differs at %d columns", set.Name, cols)
			}
		}
	}
}

func TestReLUKeepsNaN(t *testing.T) {
	for _, set := range InstructionSets() {
		p := product{rows: 1, cols: 1, depth: 1, a: []float32{float32(math.NaN())}, b: []float32{1}, c: []float32{0}, addend: []float32{0}, rectify: true}
		set.newKernels().multiply(&p)
		if !math.IsNaN(float64(p.c[0])) {
			t.Errorf("%s turned NaN into %v", set.Name, p.c[0])
		}
	}
}

func vectorSetsOrSkip(t *testing.T) []InstructionSet {
	sets := vectorSets()
	if len(sets) == 0 {
		t.Skip("this processor has no vector kernels")
	}
	return sets
}
