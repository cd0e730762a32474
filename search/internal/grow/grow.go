// Package grow branches on the globals that choose part of a graph. It grows a cheap subgraph from the
// root along shortest paths (Takahashi and Matsuyama, 1980), chooses that, and leaves the rest out.
package grow

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// mostToll is the most that all loads cost, as a multiple of all prices.
const mostToll = 2

// Brancher takes the graphs in turn. It plans anew whenever the store departs from its plan.
type Brancher struct {
	// Noise is the share by which each price is raised at most, at random.
	Noise float64

	worker *engine.Worker
	graphs []*graph
	toll   float64 // what a load costs in the dive at hand
	// plan is what is left to decide in the graph at hand, and holds until the next conflict.
	plan      []step
	at        int
	conflicts int64
}

// step is a decision. If it is vital, the plan is of no use without it.
type step struct {
	atom  kernel.Atom
	vital bool
}

// New is for a worker at its root. It returns nil if the model has no such global.
func New(w *engine.Worker) *Brancher {
	if !w.Model.ChoosesGraph() {
		return nil
	}
	b := &Brancher{worker: w}
	prices := pricesOf(w.Model)
	for i := range w.Model.Constraints {
		switch r := w.Model.Constraints[i].Relation.(type) {
		case *model.Path:
			b.graphs = append(b.graphs, newGraph(w, &r.Graph, prices, true, r.Source, r.Sink))
		case *model.Connected:
			if r.Directed {
				b.graphs = append(b.graphs, newGraph(w, &r.Graph, prices, r.Tree, r.Root))
			} else {
				b.graphs = append(b.graphs, newGraph(w, &r.Graph, prices, r.Tree))
			}
		case *model.Acyclic:
			g := newGraph(w, &r.Graph, prices, false)
			g.acyclic = true
			b.graphs = append(b.graphs, g)
		}
	}
	return b
}

// Size counts the nodes and the edges.
func (b *Brancher) Size() (size int64) {
	for _, g := range b.graphs {
		size += int64(len(g.Nodes) + len(g.Edges))
	}
	return size
}

// Restart must be called before each dive.
func (b *Brancher) Restart() {
	if b.Noise > 0 {
		b.toll = mostToll * b.worker.Random.Float64()
	}
	b.forget()
}

func (b *Brancher) forget() {
	b.plan = nil
	b.at = 0
	b.conflicts = b.worker.Store.Conflicts
}

// Next implements engine.Brancher.
func (b *Brancher) Next() (kernel.Atom, bool) {
	s := b.worker.Store
	if s.Conflicts != b.conflicts {
		b.forget()
	}
	for b.at < len(b.graphs) {
		for len(b.plan) > 0 && (s.Holds(b.plan[0].atom) || s.Excluded(b.plan[0].atom) && !b.plan[0].vital) {
			b.plan = b.plan[1:]
		}
		if len(b.plan) > 0 && !s.Excluded(b.plan[0].atom) {
			return b.plan[0].atom, true
		}
		if b.plan = b.graphs[b.at].plan(b.Noise, b.toll); len(b.plan) == 0 {
			b.at++
		}
	}
	return kernel.Atom{}, false
}
