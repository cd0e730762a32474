package extension

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// The arguments of mdd: the variables, each node's level, and each edge's source, label and
// target. Levels and nodes count from 1. Node 1 is the root, and node 0 accepts.
const (
	mddWord = iota
	mddLevels
	mddFrom
	mddLabels
	mddTo
)

func mddRow() post.Constraint {
	params := []flatzinc.Param{flatzinc.VarInts, flatzinc.ParInts, flatzinc.ParInts, flatzinc.ParSets, flatzinc.ParInts}
	return post.Constraint{
		Predicate: flatzinc.Predicate{Name: "seapearl_mdd", Params: params, Shape: mddShape, Holds: mddHolds},
		Post:      postMDD,
	}
}

func mddShape(v flatzinc.Values) error {
	depth := int64(v.Len(mddWord))
	levels := append([]int64{depth + 1}, v.Ints(mddLevels)...)
	if v.Len(mddLabels) != v.Len(mddFrom) || v.Len(mddTo) != v.Len(mddFrom) {
		return errors.New("the edges' sources, labels and targets differ in number")
	}
	if len(levels) == 1 || levels[1] != 1 {
		return errors.New("node 1, the root, must be at level 1")
	}
	leaving := make([]flatzinc.IntSet, len(levels))
	for e, label := range v.Model.Array(v.Args[mddLabels]) {
		from, to := v.At(mddFrom, e), v.At(mddTo, e)
		if from < 1 || to < 0 || max(from, to) >= int64(len(levels)) {
			return fmt.Errorf("edge %d joins the nodes %d and %d, of %d", e+1, from, to, len(levels)-1)
		}
		if levels[from] < 1 || levels[from] > depth || levels[to] != levels[from]+1 {
			return fmt.Errorf("edge %d leads from level %d to level %d, with %d variables", e+1, levels[from], levels[to], depth)
		}
		leaving[from] = append(leaving[from], v.Model.Set(label)...)
	}
	for node, ranges := range leaving {
		slices.SortFunc(ranges, byMin)
		for i := 1; i < len(ranges); i++ {
			if ranges[i].Min <= ranges[i-1].Max {
				return fmt.Errorf("two edges that leave node %d have overlapping labels", node)
			}
		}
	}
	return nil
}

func byMin(a, b flatzinc.Range) int { return cmp.Compare(a.Min, b.Min) }

func mddHolds(v flatzinc.Values) bool {
	taken := slices.Repeat([]int64{nowhere}, v.Len(mddLevels)+1)
	for e, label := range v.Model.Array(v.Args[mddLabels]) {
		from := v.At(mddFrom, e)
		if v.Model.Set(label).Contains(v.At(mddWord, int(v.At(mddLevels, int(from-1))-1))) {
			taken[from] = v.At(mddTo, e)
		}
	}
	node := int64(1)
	for node > 0 {
		node = taken[node]
	}
	return node == 0
}

// arc is one range of an edge's label, between nodes that are numbered within their levels.
type arc struct {
	flatzinc.Range
	from, to int32
}

func postMDD(c *post.Call) {
	xs, from, to := c.Ints(mddWord), c.Consts(mddFrom), c.Consts(mddTo)
	levels := append([]int64{int64(len(xs) + 1)}, c.Consts(mddLevels)...)
	numbers, widths := make([]int32, len(levels)), make([]int, len(xs)+2)
	for node, level := range levels {
		if 1 <= level && level < int64(len(widths)) {
			numbers[node] = int32(widths[level])
			widths[level]++
		}
	}
	arcs := make([][]arc, len(xs))
	for e, label := range c.Model.Array(c.Args[mddLabels]) {
		i := levels[from[e]] - 1
		for _, r := range c.Model.Set(label) {
			// One past the limit still means no bound, and leaves room to add one.
			r = flatzinc.Range{Min: max(r.Min, -kernel.Limit-1), Max: min(r.Max, kernel.Limit+1)}
			arcs[i] = append(arcs[i], arc{r, numbers[from[e]], numbers[to[e]]})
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
		l.labels = append(l.labels, flatzinc.IntSet{{Min: cuts[i-1], Max: cuts[i] - 1}})
	}
	l.next = grid{slices.Repeat([]int32{nowhere}, nodes*len(l.labels)), nodes, len(l.labels)}
	for _, a := range arcs {
		for i, _ := slices.BinarySearch(cuts, a.Min); cuts[i] <= a.Max; i++ {
			l.next.row(int(a.from))[i] = a.to
		}
	}
	return l
}
