package subgraph

// dominators finds, for each node that the open and chosen arcs reach from a root, the nodes that all
// ways to it pass (Semi-NCA: Georgiadis, 2005). Nodes are known by their ranks in a depth-first search.
type dominators struct {
	*digraph
	live   []bool  // by arc
	ranks  []int32 // by node, or none
	ranked []rankedNode
}

type rankedNode struct {
	node int32
	// idom starts as the search's parent, and ends as the nearest dominator.
	idom int32
	// semi is the semidominator, and label the least of those up to the ancestor.
	semi, label, ancestor int32
	// The nodes that this one dominates, itself first, have the places from place to place+size-1.
	place, size, vacant int32
	// witness is the earliest chosen node among them, or none.
	witness int32
}

func (d *dominators) find(root int32) {
	s := d.store
	for a := range d.arcs {
		d.live[a] = !s.IsFalse(d.arcs[a].lit)
	}
	for node := range d.ranks {
		d.ranks[node] = none
	}
	d.ranked = d.ranked[:0]
	d.visit(root, 0)
	d.findSemidominators()
	for rank := 1; rank < len(d.ranked); rank++ {
		n := &d.ranked[rank]
		for n.idom > n.semi {
			n.idom = d.ranked[n.idom].idom
		}
	}
	d.number()
	s.Ticks += int64(len(d.arcs) + 3*len(d.ranked))
}

func (d *dominators) visit(node, parent int32) {
	rank := int32(len(d.ranked))
	d.ranks[node] = rank
	d.ranked = append(d.ranked, rankedNode{node: node, idom: parent, ancestor: parent, semi: rank, label: rank, size: 1, witness: none})
	for _, a := range d.out.of(node) {
		if to := d.arcs[a].to; d.live[a] && d.ranks[to] == none {
			d.visit(to, rank)
		}
	}
}

func (d *dominators) findSemidominators() {
	for rank := int32(len(d.ranked) - 1); rank > 0; rank-- {
		n := &d.ranked[rank]
		for _, a := range d.in.of(n.node) {
			from := d.ranks[d.arcs[a].from]
			if !d.live[a] || from == none {
				continue
			}
			if from > rank {
				from = d.compress(from, rank)
			}
			n.semi = min(n.semi, from)
		}
		n.label = n.semi
	}
}

// compress returns the least semidominator among a node and those of its ancestors that rank above a limit.
func (d *dominators) compress(rank, limit int32) int32 {
	n := &d.ranked[rank]
	if n.ancestor > limit {
		n.label = min(n.label, d.compress(n.ancestor, limit))
		n.ancestor = d.ranked[n.ancestor].ancestor
	}
	return n.label
}

// number sets the places and the witnesses.
func (d *dominators) number() {
	now := d.store.Now()
	for rank := len(d.ranked) - 1; rank > 0; rank-- {
		n := &d.ranked[rank]
		if now.IsTrue(d.nodes[n.node]) {
			n.witness = d.earlier(now, n.witness, n.node)
		}
		above := &d.ranked[n.idom]
		above.size += n.size
		above.witness = d.earlier(now, above.witness, n.witness)
	}
	d.ranked[0].vacant = 1
	for rank := 1; rank < len(d.ranked); rank++ {
		n := &d.ranked[rank]
		above := &d.ranked[n.idom]
		n.place = above.vacant
		n.vacant = n.place + 1
		above.vacant += n.size
	}
}

// dominates reports whether all ways to a node that is reached pass n.
func (d *dominators) dominates(n *rankedNode, node int32) bool {
	return uint32(d.ranked[d.ranks[node]].place-n.place) < uint32(n.size)
}
