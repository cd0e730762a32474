package extension

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/commons"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// An edge of a diagram needs three things, and dies with any of them.
const (
	byLabel  = iota
	bySource // which dies with the last edge into it
	byTarget // which dies with the last edge out of it
	alive
)

// paths propagates a diagram that is too large for clauses, with no literal of its own.
// Each edge belongs to three bundles: the edges of its label, those out of its source and those
// into its target. An empty bundle removes its label, or kills the node's other bundle.
// A branch costs time linear in the edges, and an explanation at most as much.
type paths struct {
	labels []kernel.Lit
	bundling
	left   []int32 // by bundle: its live edges
	causes []uint8 // by edge

	// killed lists the dead edges in order. Those from count on are revived by the next run.
	killed []int32
	count  kernel.Cell

	emptied []int32
	walk    []int32
	visited []bool // by bundle
}

// bundling is the part of a diagram that never changes. Bundles are numbered: the labels, up to an
// even number, then two for each node: out and in.
type bundling struct {
	ends    []int32 // by 3*edge + need: the bundle
	members groups  // of positions in ends
	bundles int
}

func newBundling(layers []layer, labels int) bundling {
	edges := 0
	for _, l := range layers {
		for _, to := range l.next.cells {
			if to != nowhere {
				edges++
			}
		}
	}
	w := bundling{ends: make([]int32, 0, 3*edges)}
	firstLabel, firstNode := 0, (labels+1)/2
	for _, l := range layers {
		for from := range l.next.height {
			for label, to := range l.next.row(from) {
				if to != nowhere {
					w.ends = append(w.ends, int32(firstLabel+label), int32(2*(firstNode+from)), 2*(int32(firstNode+l.next.height)+to)+1)
				}
			}
		}
		firstLabel += len(l.lits)
		firstNode += l.next.height
	}
	w.bundles = 2 * (firstNode + 1)
	w.members = groupBy(w.bundles, w.ends)
	return w
}

func newPaths(b *post.Binder, layers []layer) *paths {
	p := &paths{count: b.Store.NewCell(0)}
	for _, l := range layers {
		p.labels = append(p.labels, l.lits...)
	}
	p.bundling = commons.Next(b.Linear.Commons, func() bundling { return newBundling(layers, len(p.labels)) })
	edges := len(p.ends) / 3
	p.left = make([]int32, p.bundles)
	p.visited = make([]bool, p.bundles)
	for bundle := range p.left {
		p.left[bundle] = int32(len(p.members.of(int32(bundle))))
	}
	p.causes, p.killed = make([]uint8, edges), make([]int32, 0, edges)
	for e := range p.causes {
		p.causes[e] = alive
	}
	return p
}

func (p *paths) Attach(w kernel.Watcher) {
	for i, l := range p.labels {
		w.Tagged(int32(i)).OnTrue(l.Not())
	}
}

func (p *paths) Propagate(s *kernel.Store) bool {
	start := int(s.Load(p.count))
	s.Ticks += int64(len(p.killed)-start) >> 1
	for _, e := range p.killed[start:] {
		p.causes[e] = alive
		for _, bundle := range p.ends[3*e:][:3] {
			p.left[bundle]++
		}
	}
	p.killed, p.emptied = p.killed[:start], p.emptied[:0]
	for _, label := range s.Changes() {
		if s.IsFalse(p.labels[label]) {
			p.kill(label)
		}
	}
	for i := 0; i < len(p.emptied); i++ {
		if bundle := p.emptied[i]; int(bundle) >= len(p.labels) {
			p.kill(bundle ^ 1)
		}
	}
	s.Ticks += int64(len(p.killed) - start)
	s.Save(p.count, int64(len(p.killed)))
	for _, bundle := range p.emptied {
		if int(bundle) < len(p.labels) && !s.Set(p.labels[bundle].Not().Atom(), bundle) {
			return false
		}
	}
	return true
}

func (p *paths) kill(bundle int32) {
	if p.left[bundle] == 0 {
		return
	}
	for _, end := range p.members.of(bundle) {
		e := end / 3
		if p.causes[e] != alive {
			continue
		}
		p.causes[e] = uint8(end - 3*e)
		p.killed = append(p.killed, e)
		for _, own := range p.ends[3*e:][:3] {
			if p.left[own]--; p.left[own] == 0 && own != bundle {
				p.emptied = append(p.emptied, own)
			}
		}
	}
}

// Explain follows the causes from the edges of a label back to false labels. An edge whose
// own label is a premise already needs no other cause.
func (p *paths) Explain(_ kernel.Past, _ kernel.Atom, removed int32, why []kernel.Atom) []kernel.Atom {
	p.walk = append(p.walk[:0], removed)
	for i := 0; i < len(p.walk); i++ {
		bundle := p.walk[i]
		if i > 0 && int(bundle) < len(p.labels) {
			why = append(why, p.labels[bundle].Not().Atom())
			continue
		}
		for _, end := range p.members.of(bundle) {
			e := end / 3
			cause := p.ends[3*e+int32(p.causes[e])]
			if p.causes[e] != byLabel {
				cause ^= 1
			}
			if !p.visited[cause] && !p.visited[p.ends[3*e+byLabel]] {
				p.visited[cause] = true
				p.walk = append(p.walk, cause)
			}
		}
	}
	for _, bundle := range p.walk {
		p.visited[bundle] = false
	}
	return why
}
