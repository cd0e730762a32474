package subgraph

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// connectedViolation counts the ends and the root that are not chosen, the pieces after the first, the
// nodes that the root does not reach, and for a tree the edges that close a cycle.
func connectedViolation(m *post.Meter, r *model.Connected) int64 {
	violation := treeViolation(m, &r.Graph, r.Tree)
	if !r.Directed {
		return violation
	}
	root, inside := post.Position(m.Of(r.Root), r.First, len(r.Nodes))
	if !inside {
		return violation + 1 + int64(len(r.Nodes))
	}
	return violation + arith.Bit(!m.IsTrue(r.Nodes[root])) + unreached(m, &r.Graph, root)
}

// pathViolation adds to that of a tree how far each node's degree is off.
func pathViolation(m *post.Meter, r *model.Path) int64 {
	violation, n := treeViolation(m, &r.Graph, true), len(r.Nodes)
	degrees := m.Counts(2 * n)
	entering, leaving := degrees[:n], degrees[n:]
	for e, chosen := range r.Edges {
		if from, to := r.Ends(e); m.IsTrue(chosen) {
			leaving[from]++
			entering[to]++
		}
	}
	count := func(end model.Int, degrees []int64) {
		if node, inside := post.Position(m.Of(end), r.First, n); inside {
			degrees[node]++
		} else {
			violation++
		}
	}
	count(r.Source, entering)
	count(r.Sink, leaving)
	for node, chosen := range r.Nodes {
		if due := arith.Bit(m.IsTrue(chosen)); r.Directed {
			violation += post.Gap(entering[node], due) + post.Gap(leaving[node], due)
		} else {
			violation += post.Gap(entering[node]+leaving[node], 2*due)
		}
	}
	return violation
}

// treeViolation takes no notice of directions.
func treeViolation(m *post.Meter, g *model.Graph, acyclic bool) (violation int64) {
	m.Ticks += int64(len(g.Nodes) + len(g.Edges))
	leaders := m.Counts(len(g.Nodes))
	var pieces int64
	for node, chosen := range g.Nodes {
		leaders[node] = int64(node)
		pieces += arith.Bit(m.IsTrue(chosen))
	}
	leader := func(node int) int64 {
		at := int64(node)
		for ; leaders[at] != at; at = leaders[at] {
			leaders[at] = leaders[leaders[at]]
		}
		return at
	}
	for e, chosen := range g.Edges {
		if !m.IsTrue(chosen) {
			continue
		}
		from, to := g.Ends(e)
		if missing := arith.Bit(!m.IsTrue(g.Nodes[from])) + arith.Bit(!m.IsTrue(g.Nodes[to])); missing > 0 {
			violation += missing
		} else if a, b := leader(from), leader(to); a != b {
			leaders[a] = b
			pieces--
		} else {
			violation += arith.Bit(acyclic)
		}
	}
	return violation + post.Gap(pieces, 1)
}

// walk holds the chosen edges in a meter's scratch space, as a list for each node. Edges count from 1.
type walk struct{ first, next, marks, stack []int64 }

func newWalk(m *post.Meter, g *model.Graph) walk {
	n := len(g.Nodes)
	m.Ticks += int64(n + len(g.Edges))
	space := m.Counts(3*n + len(g.Edges) + 1)
	w := walk{first: space[:n], marks: space[n : 2*n], stack: space[2*n : 2*n], next: space[3*n:]}
	for e, chosen := range g.Edges {
		if from, _ := g.Ends(e); m.IsTrue(chosen) {
			w.next[e+1] = w.first[from]
			w.first[from] = int64(e + 1)
		}
	}
	return w
}

// The marks of a walk.
const (
	unseen = iota
	entered
	finished
)

// from searches depth first, and counts the edges that lead back to a node on its way.
func (w *walk) from(g *model.Graph, root int) (back int64) {
	w.marks[root] = entered
	w.stack = append(w.stack[:0], int64(root))
	for stack := w.stack; len(stack) > 0; {
		node := stack[len(stack)-1]
		e := w.first[node]
		if e == 0 {
			w.marks[node] = finished
			stack = stack[:len(stack)-1]
			continue
		}
		w.first[node] = w.next[e]
		_, to := g.Ends(int(e - 1))
		back += arith.Bit(w.marks[to] == entered)
		if w.marks[to] == unseen {
			w.marks[to] = entered
			stack = append(stack, int64(to))
		}
	}
	return back
}

func unreached(m *post.Meter, g *model.Graph, root int) (count int64) {
	w := newWalk(m, g)
	w.from(g, root)
	for node, chosen := range g.Nodes {
		count += arith.Bit(w.marks[node] == unseen && m.IsTrue(chosen))
	}
	return count
}

// acyclicViolation counts the edges that lead back in a depth-first search, or to a node that is not chosen.
func acyclicViolation(m *post.Meter, r *model.Acyclic) (violation int64) {
	w := newWalk(m, &r.Graph)
	for node := range r.Nodes {
		if w.marks[node] == unseen {
			violation += w.from(&r.Graph, node)
		}
	}
	for e, chosen := range r.Edges {
		_, to := r.Ends(e)
		violation += arith.Bit(m.IsTrue(chosen) && !m.IsTrue(r.Nodes[to]))
	}
	return violation
}
