package grow

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/internal/queue"
)

// followOrder plans an acyclic graph. It ranks the nodes, and takes the arcs that gain and lead forwards,
// the best first. The others follow, for propagation has by then removed those that close a cycle.
func (g *graph) followOrder() {
	ranks := g.rank()
	var gaining []int
	for e := range g.edges {
		if g.edges[e].drawn < 0 {
			gaining = append(gaining, e)
		}
	}
	backwards := func(e int) int64 {
		from, to := g.Ends(e)
		return arith.Bit(ranks[from] > ranks[to])
	}
	slices.SortStableFunc(gaining, func(a, b int) int {
		return cmp.Or(cmp.Compare(backwards(a), backwards(b)), cmp.Compare(g.edges[a].drawn, g.edges[b].drawn))
	})
	for _, e := range gaining {
		g.steps = append(g.steps, step{atom: g.edges[e].chosen})
	}
	g.worker.Store.Ticks += 40 * int64(len(g.edges))
}

// rank takes sinks to the back, and else the node whose leaving arcs gain most for its entering ones
// to the front (after Eades, Lin and Smyth, 1993).
func (g *graph) rank() []int {
	n := len(g.nodes)
	entering := make([][]link, n)
	gainsIn, gainsOut := make([]float64, n), make([]float64, n)
	gain := func(e int) float64 { return max(-g.edges[e].drawn, 0) }
	for e := range g.edges {
		from, to := g.Ends(e)
		entering[to] = append(entering[to], link{from, e})
		gainsOut[from] += gain(e)
		gainsIn[to] += gain(e)
	}
	isSink := func(node int) bool { return gainsOut[node] < hop }
	g.frontier = queue.New(byDistance)
	update := func(node int) {
		g.labels[node].distance = gainsIn[node] / max(gainsOut[node], hop)
		if isSink(node) {
			g.labels[node].distance = -1
		}
		g.frontier.Push(candidate{g.labels[node].distance, node})
	}
	for node := range n {
		update(node)
	}
	ranks := make([]int, n)
	for node, step := g.nearest(), 0; node != none; node, step = g.nearest(), step+1 {
		if g.nodes[node].taken {
			continue
		}
		g.nodes[node].taken = true
		ranks[node] = step
		if isSink(node) {
			ranks[node] = math.MaxInt - step
		}
		for _, l := range g.leaving[node] {
			gainsIn[l.node] -= gain(l.edge)
			update(l.node)
		}
		for _, l := range entering[node] {
			gainsOut[l.node] -= gain(l.edge)
			update(l.node)
		}
	}
	return ranks
}
