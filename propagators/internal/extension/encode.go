package extension

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// edge joins two nodes, for all the labels that lead from one to the other.
type edge struct {
	from, to int32
	lit      kernel.Lit
}

// wiring lists the edges of one layer, in the order of their sources.
type wiring struct {
	edges   []edge
	edgeAt  grid    // by node and label
	latest  []int32 // by target: its latest edge
	in, out []int32 // degrees, by target and by source
}

func refilled(list []int32, size int, value int32) []int32 {
	list = slices.Grow(list[:0], size)[:size]
	for i := range list {
		list[i] = value
	}
	return list
}

func (w *wiring) read(next grid) {
	targets := int(slices.Max(next.cells)) + 1
	w.edges = w.edges[:0]
	w.edgeAt = grid{refilled(w.edgeAt.cells, len(next.cells), nowhere), next.height, next.width}
	w.latest, w.in, w.out = refilled(w.latest, targets, nowhere), refilled(w.in, targets, 0), refilled(w.out, next.height, 0)
	for from := range next.height {
		first := int32(len(w.edges))
		for label, to := range next.row(from) {
			if to == nowhere {
				continue
			}
			if w.latest[to] < first {
				w.latest[to] = int32(len(w.edges))
				w.edges = append(w.edges, edge{from: int32(from), to: to})
				w.in[to]++
				w.out[from]++
			}
			w.edgeAt.row(from)[label] = w.latest[to]
		}
	}
}

// literalsNeeded bounds the number of literals that encode makes.
func literalsNeeded(layers []layer) int {
	var w wiring
	count := 0
	for _, l := range layers {
		w.read(l.next)
		for _, degree := range w.out {
			if degree > 1 {
				count += int(degree)
			}
		}
		for _, degree := range w.in {
			if degree > 1 {
				count++
			}
		}
	}
	return count
}

// encoder writes a reduced diagram as clauses over a literal for each node and edge, true if
// the path runs through it. A node's only edge in or out shares its literal, so that a stretch
// without forks or joins costs one literal, however long it is.
type encoder struct {
	wiring
	*post.Binder
	sources []kernel.Lit
	lists   [][]kernel.Lit // clauses in the making
}

func encode(b *post.Binder, layers []layer) {
	e := encoder{Binder: b, sources: []kernel.Lit{kernel.True}}
	for _, l := range layers {
		if b.Store.Refuted() || b.Store.Interrupted() {
			return
		}
		e.read(l.next)
		e.leave(l.lits)
		e.tieLabels(l.lits)
		e.arrive()
	}
}

func (e *encoder) emptyLists(count int) [][]kernel.Lit {
	for len(e.lists) < count {
		e.lists = append(e.lists, nil)
	}
	for i := range count {
		e.lists[i] = e.lists[i][:0]
	}
	return e.lists[:count]
}

// union posts that a node is true exactly when one of its edges is.
func union(s *kernel.Store, node kernel.Lit, edges []kernel.Lit) {
	for _, l := range edges {
		s.AddClause(l.Not(), node)
	}
	s.AddClause(append(edges, node.Not())...)
}

// leave gives the edges their literals.
func (e *encoder) leave(labels []kernel.Lit) {
	if len(e.sources) == 1 { // then each label has an edge of its own
		for label, at := range e.edgeAt.cells {
			e.edges[at].lit = labels[label]
		}
		return
	}
	edges := e.edges
	for from, source := range e.sources {
		own, lits := edges[:e.out[from]], e.Clause()
		if edges = edges[len(own):]; len(own) == 1 {
			own[0].lit = source
			continue
		}
		for i := range own {
			own[i].lit = e.Store.NewBool()
			lits = append(lits, own[i].lit)
		}
		union(e.Store, source, lits)
	}
}

// tieLabels posts that a label needs one of its edges, and an edge one of its labels.
func (e *encoder) tieLabels(labels []kernel.Lit) {
	lists := e.emptyLists(len(labels) + len(e.edges))
	edgesOf, labelsOf := lists[:len(labels)], lists[len(labels):]
	for from := range e.sources {
		for label, at := range e.edgeAt.row(from) {
			if at != nowhere {
				edgesOf[label], labelsOf[at] = append(edgesOf[label], e.edges[at].lit), append(labelsOf[at], labels[label])
			}
		}
	}
	for label, edges := range edgesOf {
		if len(labels) > 1 {
			e.Store.AddClause(append(edges, labels[label].Not())...)
		}
	}
	for at, own := range labelsOf {
		if len(own) < len(labels) {
			e.Store.AddClause(append(own, e.edges[at].lit.Not())...)
		}
	}
}

// arrive makes the targets the sources of the next layer.
func (e *encoder) arrive() {
	entering := e.emptyLists(len(e.in))
	for _, edge := range e.edges {
		entering[edge.to] = append(entering[edge.to], edge.lit)
	}
	e.sources = e.sources[:0]
	for _, edges := range entering {
		node := edges[0]
		if len(entering) == 1 {
			node = kernel.True
		} else if len(edges) > 1 {
			node = e.Store.NewBool()
			union(e.Store, node, edges)
		}
		e.sources = append(e.sources, node)
	}
}
