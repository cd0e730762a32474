package construct

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// visitNearest goes from node to cheapest node, and follows the arcs that are fixed.
func (d *draft) visitNearest(r *model.Circuit) {
	n := int64(len(r.Next))
	if n == 0 || max(r.First, -r.First) > maxValue {
		return
	}
	// No other arc may enter a node that is visited, or that a fixed arc enters.
	closed := make([]bool, n)
	for _, x := range r.Next {
		if to := d.values.Of(x) - r.First; d.placed[x.Var] && 0 <= to && to < n {
			closed[to] = true
		}
	}
	start := int64(max(slices.Index(closed, false), 0))
	closed[start] = true
	nodes := model.Range{Min: r.First, Max: r.First + n - 1}
	at := start
	for range n - 1 {
		x := r.Next[at]
		d.place(x, d.cheapest(x, nodes, func(value int64) bool { return !closed[value-r.First] }))
		at = d.values.Of(x) - r.First
		if at < 0 || at >= n {
			return
		}
		closed[at] = true
	}
	d.place(r.Next[at], r.First+start)
}
