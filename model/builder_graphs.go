package model

// Link is an edge of a graph between two of its nodes, and the Boolean that chooses it.
type Link struct {
	From, To int64
	Chosen   Bool
}

// Connected requires that the chosen links join all chosen nodes, of which there is one at least, and no others.
func (b *Builder) Connected(nodes []Bool, links []Link) {
	b.add(&Connected{Graph: b.graph(nodes, links, false)})
}

// Tree is Connected without a cycle.
func (b *Builder) Tree(nodes []Bool, links []Link) {
	b.add(&Connected{Graph: b.graph(nodes, links, false), Tree: true})
}

// Reachable is Connected on directed links, which must lead from a chosen root to all chosen nodes.
func (b *Builder) Reachable(nodes []Bool, links []Link, root Expr) {
	b.add(&Connected{Graph: b.graph(nodes, links, true), Root: b.operand(root)})
}

// Arborescence is Reachable with only one way to each node.
func (b *Builder) Arborescence(nodes []Bool, links []Link, root Expr) {
	b.add(&Connected{Graph: b.graph(nodes, links, true), Root: b.operand(root), Tree: true})
}

// Path requires that the chosen nodes and links form a simple path between source and sink.
func (b *Builder) Path(nodes []Bool, links []Link, source, sink Expr) {
	b.add(&Path{b.graph(nodes, links, false), b.operand(source), b.operand(sink)})
}

// DirectedPath is Path on directed links.
func (b *Builder) DirectedPath(nodes []Bool, links []Link, source, sink Expr) {
	b.add(&Path{b.graph(nodes, links, true), b.operand(source), b.operand(sink)})
}

// Acyclic requires that the chosen links, which are directed, form no cycle among so many nodes.
func (b *Builder) Acyclic(nodes int, links []Link) {
	g := b.graph(nil, links, true)
	for range nodes {
		g.Nodes = append(g.Nodes, True)
	}
	b.add(&Acyclic{g})
}

func (b *Builder) graph(nodes []Bool, links []Link, directed bool) Graph {
	g := Graph{Nodes: b.lits(nodes), Directed: directed}
	for _, link := range links {
		g.From = append(g.From, link.From)
		g.To = append(g.To, link.To)
		g.Edges = append(g.Edges, b.lit(link.Chosen))
	}
	return g
}
