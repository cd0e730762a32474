package extension

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var diagramRule = post.Rule[*model.Diagram]{Post: postMDD, NoRows: manyRows, Violation: diagramViolation}

// diagramViolation counts the levels that are left where the path ends.
func diagramViolation(m *post.Meter, r *model.Diagram) int64 {
	word, taken := m.Values(r.Word), m.Counts(len(r.Levels)+1) // each node's successor, plus 1
	for _, e := range r.Edges {
		if e.Label.Contains(word[r.Levels[e.From-1]-1]) {
			taken[e.From] = e.To + 1
		}
	}
	m.Ticks += int64(len(r.Edges))
	for node := int64(1); node > 0; node = taken[node] - 1 {
		if taken[node] == 0 {
			return max(int64(len(word))+1-r.Levels[node-1], 1)
		}
	}
	return 0
}

// arc is one range of an edge's label, between nodes that are numbered within their levels.
type arc struct {
	model.Range
	from, to int32
}

func postMDD(c *post.Call, diagram *model.Diagram) {
	xs := c.Ints(diagram.Word)
	levels := append([]int64{int64(len(xs) + 1)}, diagram.Levels...)
	numbers, widths := make([]int32, len(levels)), make([]int, len(xs)+2)
	for node, level := range levels {
		if 1 <= level && level < int64(len(widths)) {
			numbers[node] = int32(widths[level])
			widths[level]++
		}
	}
	arcs := make([][]arc, len(xs))
	for _, e := range diagram.Edges {
		i := levels[e.From] - 1
		for _, r := range e.Label {
			// One past the limit still means no bound, and leaves room to add one.
			r = model.Range{Min: max(r.Min, -kernel.Limit-1), Max: min(r.Max, kernel.Limit+1)}
			arcs[i] = append(arcs[i], arc{r, numbers[e.From], numbers[e.To]})
		}
	}
	layers := make([]layer, len(xs))
	for i, x := range xs {
		layers[i] = layerOf(x, arcs[i], widths[i+1])
	}
	postDiagram(c.Binder, layers, numbers[1], func(node int32) bool { return node == numbers[0] })
}

// layerOf cuts the values wherever a range starts or ends.
func layerOf(x kernel.Int, arcs []arc, nodes int) layer {
	var cuts []int64
	for _, a := range arcs {
		cuts = append(cuts, a.Min, a.Max+1)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	l := layer{x: x}
	for i := 1; i < len(cuts); i++ {
		l.labels = append(l.labels, model.IntSet{{Min: cuts[i-1], Max: cuts[i] - 1}})
	}
	l.next = grid{slices.Repeat([]int32{nowhere}, nodes*len(l.labels)), nodes, len(l.labels)}
	for _, a := range arcs {
		for i, _ := slices.BinarySearch(cuts, a.Min); cuts[i] <= a.Max; i++ {
			l.next.row(int(a.from))[i] = a.to
		}
	}
	return l
}
