package grow

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/queue"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	none = -1
	// hop is added to the price of each edge, so that of two ways that cost alike the shorter is taken.
	hop = 1e-6
)

// graph is one global in a worker.
type graph struct {
	*model.Graph
	worker       *engine.Worker
	nodes, edges []part
	leaving      [][]link
	// ends are none, the root, or the source and the sink.
	ends []kernel.Int
	// lift is added to each edge of a spanning tree, whose number is fixed, so that none is negative.
	lift    float64
	acyclic bool

	labels   []label // by node
	frontier queue.Queue[candidate]
	steps    []step
}

// part is a node or an edge.
type part struct {
	chosen kernel.Atom
	price
	// drawn is the price in the plan at hand, which has the part if it is taken.
	drawn float64
	taken bool
}

type link struct{ node, edge int }

// label is the best way to a node from those that are taken.
type label struct {
	distance float64
	from     link
}

type candidate struct {
	distance float64
	node     int
}

func byDistance(a, b candidate) int { return cmp.Compare(a.distance, b.distance) }

func newGraph(w *engine.Worker, of *model.Graph, prices []price, tree bool, ends ...model.Int) *graph {
	n := len(of.Nodes)
	g := &graph{Graph: of, worker: w, ends: w.Ints(ends), leaving: make([][]link, n), labels: make([]label, n)}
	parts := func(lits []model.Lit) (parts []part) {
		for _, l := range lits {
			own, sign := prices[l.Var()], float64(l.Int().Scale)
			parts = append(parts, part{chosen: w.Int(l.Int()).AtLeast(1), price: price{sign * own.cost, sign * own.load}})
		}
		return parts
	}
	g.nodes = parts(of.Nodes)
	g.edges = parts(of.Edges)
	spanning := tree && !slices.ContainsFunc(g.nodes, func(node part) bool { return !w.Store.Holds(node.chosen) })
	for e, edge := range g.edges {
		from, to := of.Ends(e)
		g.leaving[from] = append(g.leaving[from], link{to, e})
		if !of.Directed {
			g.leaving[to] = append(g.leaving[to], link{from, e})
		}
		if spanning {
			g.lift = max(g.lift, -edge.cost)
		}
	}
	return g
}

func (g *graph) isOpen(p *part) bool {
	return !g.worker.Store.Holds(p.chosen) && !g.worker.Store.Excluded(p.chosen)
}

// plan returns open decisions: on an end, on what is to be chosen, or on all else, whichever there are first.
func (g *graph) plan(noise, toll float64) []step {
	s := g.worker.Store
	g.draw(g.nodes, noise, toll, 0)
	g.draw(g.edges, noise, toll, g.lift)
	g.steps = g.steps[:0]
	if g.acyclic {
		g.followOrder()
		return g.steps
	}
	for _, end := range g.ends {
		if !s.Fixed(end) {
			best := g.bestNode(func(node int) bool { return s.Contains(end, g.First+int64(node)) })
			return append(g.steps, step{atom: engine.Towards(s, end, g.First+int64(best))})
		}
	}
	switch len(g.ends) {
	case 0:
		g.growTree(g.bestNode(func(node int) bool { return !s.Excluded(g.nodes[node].chosen) }))
	case 1:
		g.growTree(g.endAt(0))
	default:
		g.growPath(g.endAt(0), g.endAt(1))
	}
	if len(g.steps) == 0 {
		g.leaveOut(g.nodes, true)
		g.leaveOut(g.edges, false)
	}
	return g.steps
}

func (g *graph) endAt(i int) int { return int(g.worker.Store.Min(g.ends[i]) - g.First) }

func (g *graph) draw(parts []part, noise, toll, lift float64) {
	g.worker.Store.Ticks += 2 * int64(len(parts))
	for i := range parts {
		p := &parts[i]
		p.taken = false
		p.drawn = 0
		if g.isOpen(p) {
			p.drawn = (p.cost + toll*p.load + lift) * (1 + noise*g.worker.Random.Float64())
		}
	}
}

// bestNode returns an eligible node that is chosen, or else the cheapest.
func (g *graph) bestNode(eligible func(node int) bool) int {
	best, first := none, g.worker.Random.IntN(len(g.nodes))
	for i := range g.nodes {
		switch node := (first + i) % len(g.nodes); {
		case !eligible(node):
		case g.worker.Store.Holds(g.nodes[node].chosen):
			return node
		case best == none || g.nodes[node].drawn < g.nodes[best].drawn:
			best = node
		}
	}
	return best
}

// growTree joins the nearest node that must be chosen, or that is worth the way, again and again.
func (g *graph) growTree(root int) {
	g.start(root)
	for node := g.nearest(); node != none; node = g.nearest() {
		if g.worker.Store.Holds(g.nodes[node].chosen) || g.labels[node].distance < -g.nodes[node].drawn {
			g.takeWay(node)
		}
		g.expand(node)
	}
}

// growPath goes to the nearest node that must be chosen, again and again, and to the sink last.
func (g *graph) growPath(source, sink int) {
	due := 0
	for _, node := range g.nodes {
		if g.worker.Store.Holds(node.chosen) {
			due++
		}
	}
	for at := source; at != sink && at != none; {
		due--
		g.start(at)
		at = g.nextStop(at, sink, due == 1)
	}
}

func (g *graph) nextStop(from, sink int, last bool) int {
	for node := g.nearest(); node != none; node = g.nearest() {
		switch {
		case node == from:
		case g.nodes[node].taken || node == sink && !last:
			continue
		case g.worker.Store.Holds(g.nodes[node].chosen):
			g.takeWay(node)
			return node
		}
		g.expand(node)
	}
	return none
}

func (g *graph) start(node int) {
	g.worker.Store.Ticks += int64(len(g.labels) >> 2)
	for i := range g.labels {
		g.labels[i].distance = math.Inf(1)
	}
	g.frontier = queue.New(byDistance)
	g.take(&g.nodes[node])
	g.offer(node, label{})
}

func (g *graph) offer(node int, l label) {
	if l.distance < g.labels[node].distance {
		g.worker.Store.Ticks += 20
		g.labels[node] = l
		g.frontier.Push(candidate{l.distance, node})
	}
}

func (g *graph) nearest() int {
	for g.frontier.Len() > 0 {
		if c := g.frontier.Pop(); c.distance == g.labels[c.node].distance {
			return c.node
		}
	}
	return none
}

func (g *graph) expand(node int) {
	for _, l := range g.leaving[node] {
		if edge := &g.edges[l.edge]; !g.worker.Store.Excluded(edge.chosen) {
			price := max(edge.drawn+max(g.nodes[l.node].drawn, 0), 0) + hop
			g.offer(l.node, label{g.labels[node].distance + price, link{node, l.edge}})
		}
	}
}

// takeWay takes the way to a node, from the near end on, and lets the search go on from all of it.
func (g *graph) takeWay(node int) {
	first := len(g.steps)
	for !g.nodes[node].taken {
		from := g.labels[node].from
		g.nodes[node].taken = true
		g.take(&g.edges[from.edge])
		g.offer(node, label{})
		node = from.node
	}
	slices.Reverse(g.steps[first:])
}

func (g *graph) take(p *part) {
	if !p.taken && g.isOpen(p) {
		g.steps = append(g.steps, step{p.chosen, true})
	}
	p.taken = true
}

func (g *graph) leaveOut(parts []part, vital bool) {
	for i := range parts {
		if p := &parts[i]; g.isOpen(p) && (vital || p.cost >= 0) {
			g.steps = append(g.steps, step{p.chosen.Not(), vital})
		}
	}
}
