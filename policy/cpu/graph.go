package cpu

import (
	"math"

	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// liveGraph is the union of a pass's graphs without their dead edges, so that every
// aggregation of the pass runs without a test.
type liveGraph struct {
	starts, neighbours []int32
	// scales has the inverse square root of each node's degree.
	scales []float32
}

// SetGraphs implements tensor.Backend.
func (b *Backend) SetGraphs(parts []tensor.Subgraph) {
	nodes, entries := 0, 0
	for _, part := range parts {
		nodes += part.Adjacency.Nodes()
		entries += len(part.Adjacency.Neighbours)
	}
	g := &b.graph
	g.starts = resized(g.starts, nodes+1)
	g.neighbours = resized(g.neighbours, entries)
	g.scales = resized(g.scales, nodes)
	first := 0
	for _, part := range parts {
		g.place(part, first)
		first += part.Adjacency.Nodes()
	}
	for node := range g.scales {
		g.scales[node] = 1 / float32(math.Sqrt(float64(g.starts[node+1]-g.starts[node])))
	}
}

// place appends a part whose nodes are numbered from first.
func (g *liveGraph) place(part tensor.Subgraph, first int) {
	a, starts := part.Adjacency, g.starts[first:]
	for node := range a.Nodes() {
		from, to := a.Starts[node], a.Starts[node+1]
		kept := keepAlive(g.neighbours[starts[node]:], a.Neighbours[from:to], a.Gates[from:to], part.Alive, int32(first))
		starts[node+1] = starts[node] + int32(kept)
	}
}

// keepAlive writes every neighbour and advances only past the living, to spare a branch.
func keepAlive(dst, neighbours, gates []int32, alive []uint64, shift int32) (kept int) {
	for i, gate := range gates {
		dst[kept] = neighbours[i] + shift
		if gate == tensor.Ungated {
			kept++
		} else {
			kept += int(alive[gate>>6] >> (gate & 63) & 1)
		}
	}
	return kept
}

// Aggregate implements tensor.Backend.
func (b *Backend) Aggregate(y, x tensor.Matrix) {
	size := len(b.graph.scales) * x.Cols
	b.kernels.aggregate(b.elements(y)[:size], b.elements(x)[:size], x.Cols, &b.graph)
}
