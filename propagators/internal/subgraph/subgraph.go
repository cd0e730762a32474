// Package subgraph posts the constraints that choose nodes and edges of a graph: connected parts,
// trees, paths and acyclic parts.
package subgraph

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const postedWithCuts = "it is posted as sums and clauses, with a separator of cuts"

// Rules returns those of the family.
func Rules() []post.Entry {
	return []post.Entry{
		post.Rule[*model.Connected]{Post: postConnected, NoRows: postedWithCuts, Violation: connectedViolation}.Entry(),
		post.Rule[*model.Path]{Post: postPath, NoRows: postedWithCuts, Violation: pathViolation}.Entry(),
		post.Rule[*model.Acyclic]{Post: postAcyclic, NoRows: postedWithCuts, Violation: acyclicViolation}.Entry(),
	}
}

// poster puts one graph into a store.
type poster struct {
	*post.Call
	graph        *model.Graph
	nodes, edges []kernel.Lit
}

func newPoster(c *post.Call, g *model.Graph) *poster {
	return &poster{c, g, c.AppendLits(nil, g.Nodes), c.AppendLits(nil, g.Edges)}
}

func postConnected(c *post.Call, r *model.Connected) {
	p := newPoster(c, &r.Graph)
	p.requireEnds()
	c.Store.AddClause(p.nodes...)
	arcs := p.arcs(r.Directed)
	var roots []kernel.Lit
	if r.Directed {
		roots = p.nodeAt(r.Root)
	}
	g := p.digraph(arcs, roots)
	g.exact = r.Tree && r.Directed
	relaxed := g
	// An orientation and a root are there for the LP, whose cuts are much the stronger for them.
	switch {
	case r.Directed:
	case r.Tree:
		relaxed = p.digraph(p.orient(arcs), p.firstChosen())
		relaxed.exact = true
	case !slices.ContainsFunc(p.nodes, c.Store.IsTrue):
		relaxed = p.digraph(arcs, p.firstChosen())
	}
	if r.Tree {
		p.requireTree(relaxed)
	}
	c.Store.Post(newReach(g), kernel.Slow)
	p.boundSums(g, r.Tree)
	c.Linear.Record.AddSeparator(&cutsets{digraph: relaxed})
}

func postPath(c *post.Call, r *model.Path) {
	p := newPoster(c, &r.Graph)
	p.requireEnds()
	arcs := p.arcs(r.Directed)
	if !r.Directed {
		arcs = p.orient(arcs)
	}
	forwards := p.digraph(arcs, p.nodeAt(r.Source))
	backwards := p.digraph(reversed(arcs), p.nodeAt(r.Sink))
	forwards.exact = true
	backwards.exact = true
	p.requireTree(forwards)
	p.requireOneEntry(backwards)
	c.Store.Post(newReach(forwards), kernel.Slow)
	c.Store.Post(newReach(backwards), kernel.Slow)
	p.boundSums(forwards, true)
	c.Linear.Record.AddSeparator(&cutsets{digraph: forwards})
}

func postAcyclic(c *post.Call, r *model.Acyclic) {
	p := newPoster(c, &r.Graph)
	p.forbidLoops()
	g := p.digraph(p.arcs(true), nil)
	for _, a := range g.arcs {
		c.Store.AddClause(a.lit.Not(), p.nodes[a.to])
	}
	c.Store.Post(newAcyclic(g), kernel.Linear)
	c.Linear.Record.AddSeparator(&cycles{digraph: g})
}

func (p *poster) requireEnds() {
	for e, chosen := range p.edges {
		from, to := p.graph.Ends(e)
		p.Store.AddClause(chosen.Not(), p.nodes[from])
		p.Store.AddClause(chosen.Not(), p.nodes[to])
	}
}

func (p *poster) forbidLoops() {
	for e, chosen := range p.edges {
		if from, to := p.graph.Ends(e); from == to {
			p.Store.AddClause(chosen.Not())
		}
	}
}

// requireTree is complete: with one arc into each node and no cycle, all lead back to the source.
func (p *poster) requireTree(g *digraph) {
	p.forbidLoops()
	p.requireOneEntry(g)
	p.Store.Post(newForest(p.digraph(p.arcs(false), nil)), kernel.Fast)
	p.Linear.Equal(append(linear.Count(p.nodes...), linear.Negated(linear.Count(p.edges...))...), 1, kernel.True)
}

func (p *poster) requireOneEntry(g *digraph) {
	for node, chosen := range p.nodes {
		entries := append(p.Clause(), chosen.Not())
		for _, a := range g.in.of(int32(node)) {
			entries = append(entries, g.arcs[a].lit)
		}
		p.Linear.ExactlyOne(entries)
	}
}

// arcs returns an arc for each edge but the loops, or two that are each other's twins.
func (p *poster) arcs(directed bool) []arc {
	var arcs []arc
	for e, chosen := range p.edges {
		from, to := p.graph.Ends(e)
		if from == to || p.Store.IsFalse(chosen) {
			continue
		}
		a := arc{int32(from), int32(to), chosen, int32(e)}
		arcs = append(arcs, a)
		if !directed {
			arcs = append(arcs, a.reversed())
		}
	}
	return arcs
}

// orient gives twins literals of their own, of which a chosen edge has one.
func (p *poster) orient(twins []arc) []arc {
	arcs := make([]arc, len(twins))
	for i, a := range twins {
		a.lit = p.Store.NewBool()
		arcs[i] = a
		if i&1 != 0 {
			p.Linear.ExactlyOne(append(p.Clause(), arcs[i-1].lit, a.lit, twins[i].lit.Not()))
		}
	}
	return arcs
}

// nodeAt requires that x names a chosen node, and returns for each node the literal that it does.
func (p *poster) nodeAt(x model.Int) []kernel.Lit {
	s, at, first := p.Store, p.Int(x), p.graph.First
	p.Within(at, first, first+int64(len(p.nodes))-1)
	lits := make([]kernel.Lit, len(p.nodes))
	for node, chosen := range p.nodes {
		lits[node] = s.Equals(at, first+int64(node))
		s.AddClause(lits[node].Not(), chosen)
	}
	return lits
}

// firstChosen returns for each node the literal that it is the root of an undirected graph: one
// that is known to be chosen, or else the first by price that is.
func (p *poster) firstChosen() []kernel.Lit {
	s := p.Store
	roots := make([]kernel.Lit, len(p.nodes))
	for node := range roots {
		roots[node] = kernel.False
	}
	for node, chosen := range p.nodes {
		if s.IsTrue(chosen) {
			roots[node] = kernel.True
			return roots
		}
	}
	pending := kernel.True // no node so far is chosen
	for _, node := range p.byPrice() {
		chosen := p.nodes[node]
		later := s.NewBool()
		roots[node] = s.NewBool()
		p.Linear.ExactlyOne(append(p.Clause(), roots[node], later, pending.Not()))
		s.AddClause(roots[node].Not(), chosen)
		s.AddClause(chosen.Not(), later.Not())
		pending = later
	}
	s.AddClause(pending.Not())
	return roots
}

// byPrice lists the nodes, those that gain most first.
func (p *poster) byPrice() []int {
	slopes := p.Model.Prices().Slopes
	price := func(node int) float64 {
		x := p.graph.Nodes[node].Int()
		return float64(x.Scale) * slopes[x.Var]
	}
	order := make([]int, len(p.nodes))
	for node := range order {
		order[node] = node
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(price(a), price(b)) })
	return order
}
