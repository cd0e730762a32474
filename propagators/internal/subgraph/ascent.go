package subgraph

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
)

// duals is a solution of the dual of the directed cut relaxation, by Wong's ascent (1984). A set that holds a
// terminal but not the root must be entered, so a toll can be taken from all its entering arcs and added to the
// bound. That is exact for spanning trees and shortest paths, and close for Steiner trees. A node with a
// negative weight is a terminal until its tolls have used up that prize (Leitner and others, 2018).
type duals struct {
	*digraph
	budget
	search frontier

	root    int32
	live    []bool  // by arc
	reduced []int64 // by arc: its cost less the tolls. Only that of a removed arc gets negative.
	tolls   []int64 // by terminal
	states  []terminalState
	waiting nodeHeap // the terminals, by the arcs that their last sets had
	work    int
}

type terminalState uint8

const (
	passive terminalState = iota
	// active is the state of a chosen node that has yet to be joined to the root.
	active
	rooted
)

const (
	// A terminal goes on until its set has a leewayShare more arcs than the next one's. Small sets give better bounds.
	leewayShare = 4
	// mostScans bounds how often one ascent looks at each arc, on average.
	mostScans = 64
)

// prize returns what choosing a node gains.
func (d *duals) prize(node int32) int64 {
	if node == d.source {
		return 0
	}
	return max(-d.nodeWeights[node], 0)
}

// fee returns what choosing a node costs. The arc that enters it pays that.
func (d *duals) fee(node int32) int64 {
	if node == d.source {
		return 0
	}
	return max(d.nodeWeights[node], 0)
}

func (d *duals) ascend(s *kernel.Store) {
	d.reset(s)
	for len(d.waiting) > 0 && d.work < mostScans*len(d.arcs) {
		_, terminal := d.waiting.pop()
		leeway := math.MaxInt
		if len(d.waiting) > 0 {
			leeway = int(d.waiting[0].key + d.waiting[0].key/leewayShare)
		}
		toll, volume, done := d.grow(s, terminal, leeway)
		d.work += volume
		d.charge(terminal, toll)
		if !done {
			d.waiting.push(int64(volume), terminal)
		} else if d.states[terminal] == active {
			d.states[terminal] = passive
		}
	}
	s.Ticks += int64(len(d.arcs) + 2*d.work)
}

// reset leaves out the weight of a chosen edge, which is paid whether or not it serves to reach a node.
func (d *duals) reset(s *kernel.Store) {
	for at, a := range d.arcs {
		d.live[at] = !s.IsFalse(a.lit)
		d.reduced[at] = d.fee(a.to)
		if a.edge != none && !s.IsTrue(d.edges[a.edge]) {
			d.reduced[at] += max(d.edgeWeights[a.edge], 0)
		}
	}
	d.work = 0
	d.waiting = d.waiting[:0]
	clear(d.tolls)
	clear(d.states)
	for i, chosen := range d.nodes {
		node := int32(i)
		switch {
		case node == d.root:
			d.states[node] = rooted
			continue
		case s.IsTrue(chosen):
			d.states[node] = active
		case s.IsFalse(chosen) || d.prize(node) == 0:
			continue
		}
		d.waiting.push(int64(len(d.in.of(node))), node)
	}
}

// grow searches back from a terminal by reduced costs, which takes the tolls of many nested sets at once. It is done
// when it meets the root or a terminal that will get there, and pauses once it has seen more arcs than its leeway.
func (d *duals) grow(s *kernel.Store, terminal int32, leeway int) (toll int64, volume int, done bool) {
	most := int64(math.MaxInt64)
	if !s.IsTrue(d.nodes[terminal]) {
		most = d.prize(terminal) - d.tolls[terminal]
	}
	f := &d.search
	for f.start(terminal); ; {
		node, distance := f.nearest()
		switch {
		case node == none:
			return toll, volume, true
		case distance >= most:
			return most, volume, true
		case volume > leeway:
			return distance, volume, false
		case d.states[node] == rooted:
			d.states[terminal] = rooted
			return distance, volume, true
		case d.states[node] == active && node != terminal:
			return distance, volume, true
		}
		toll = distance
		f.settled.add(node)
		entering := d.in.of(node)
		volume += len(entering)
		for _, at := range entering {
			if d.live[at] {
				f.offer(d.arcs[at].from, distance+d.reduced[at])
			}
		}
	}
}

// charge takes the tolls of the last search: an arc enters the sets between the distances of its ends.
func (d *duals) charge(terminal int32, toll int64) {
	d.tolls[terminal] += toll
	for _, node := range d.search.settled.members {
		distance := d.search.distances[node]
		if distance == toll {
			break
		}
		for _, at := range d.in.of(node) {
			d.reduced[at] -= max(d.search.distance(d.arcs[at].from, toll)-distance, 0)
		}
	}
}
