package subgraph

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

const (
	// leastViolation is by how much the values must miss a cut.
	leastViolation = 0.02
	// negligible is a capacity that counts as none.
	negligible = 1e-6
	// mostNested is how many cuts one target gets in a round.
	mostNested = 16
	// roundScans bounds how often a round looks at each arc, on average.
	roundScans = 200
)

// Literals implements linear.Separator: those of the arcs, and then those of the nodes.
func (g *digraph) Literals() []kernel.Lit {
	lits := make([]kernel.Lit, 0, len(g.arcs)+len(g.nodes))
	for _, a := range g.arcs {
		lits = append(lits, a.lit)
	}
	return append(lits, g.nodes...)
}

func (g *digraph) literalOf(node int32) int32 { return int32(len(g.arcs)) + node }

// cutsets separates the rows that say: if the root and a target are chosen, so is an arc or a node of each cut between
// them. It finds those nearest to the target by maximum flow, and further ones by filling each (Koch and Martin, 1998).
type cutsets struct {
	*digraph
	// The flow runs through pipes, which are numbered as the literals are. Unless the graph is exact, a
	// node is a pipe of its own, from the junction with its number to its outlet.
	pipes             []pipe
	entering, leaving adjacency
	used              []int32 // the pipes with a flow
	// supplied has the junctions that are known to get as much as any later target asks.
	supplied, behind nodeSet
	steps            []int32 // by junction: the pipe towards the target, or the complement of one from it
	targets, cut     []int32
	work             int
}

type pipe struct {
	from, to       int32
	capacity, flow float64
}

func (p *cutsets) outlet(node int32) int32 {
	if p.exact {
		return node
	}
	return node + int32(len(p.nodes))
}

func (p *cutsets) build() {
	for _, a := range p.arcs {
		p.pipes = append(p.pipes, pipe{from: p.outlet(a.from), to: a.to})
	}
	junctions := len(p.nodes)
	if !p.exact {
		junctions *= 2
		for node := range int32(len(p.nodes)) {
			p.pipes = append(p.pipes, pipe{from: node, to: p.outlet(node)})
		}
	}
	p.entering = newAdjacency(junctions, len(p.pipes), func(at int) int32 { return p.pipes[at].to })
	p.leaving = newAdjacency(junctions, len(p.pipes), func(at int) int32 { return p.pipes[at].from })
	p.supplied = newNodeSet(junctions)
	p.behind = newNodeSet(junctions)
	p.steps = make([]int32, junctions)
}

// Separate implements linear.Separator.
func (p *cutsets) Separate(values []float64, cuts linear.Cuts) {
	if p.steps == nil {
		p.build()
	}
	for at := range p.pipes {
		p.pipes[at].capacity = values[at]
	}
	chosen := values[len(p.arcs):]
	p.targets = p.targets[:0]
	for node, value := range chosen {
		if value > leastViolation {
			p.targets = append(p.targets, int32(node))
		}
	}
	if len(p.targets) == 0 {
		return
	}
	slices.SortStableFunc(p.targets, func(a, b int32) int { return cmp.Compare(chosen[b], chosen[a]) })
	root := p.source
	if root == none {
		root = p.targets[0]
	}
	p.supplied.clear()
	p.supplied.add(p.outlet(root))
	p.work = len(p.pipes)
	for _, target := range p.targets {
		if demand := chosen[target] + chosen[root] - 1; target != root && demand > leastViolation && p.work < roundScans*len(p.pipes) {
			p.supply(root, target, demand, cuts)
		}
	}
	p.store.Ticks += int64(p.work>>1 + 8*len(p.targets))
}

// supply sends a flow to the target, and writes each cut that stops it.
func (p *cutsets) supply(root, target int32, demand float64, cuts linear.Cuts) {
	for nested := 0; demand > leastViolation && nested < mostNested; {
		if start := p.searchBack(target); start != none {
			demand -= p.augment(start, target)
			continue
		}
		p.fillCut()
		p.write(root, target, cuts)
		nested++
		if len(p.cut) == 0 {
			break
		}
	}
	if demand <= leastViolation {
		p.supplied.add(target)
	}
	for _, at := range p.used {
		p.pipes[at].flow = 0
	}
	p.used = p.used[:0]
}

// searchBack returns a supplied junction from which more can flow to the target, or none.
func (p *cutsets) searchBack(target int32) int32 {
	p.behind.clear()
	p.behind.add(target)
	for i := 0; i < len(p.behind.members); i++ {
		junction := p.behind.members[i]
		if p.supplied.has[junction] {
			return junction
		}
		entering, leaving := p.entering.of(junction), p.leaving.of(junction)
		p.work += len(entering) + len(leaving)
		for _, at := range entering {
			if q := &p.pipes[at]; q.capacity-q.flow > negligible && p.behind.add(q.from) {
				p.steps[q.from] = at
			}
		}
		for _, at := range leaving {
			if q := &p.pipes[at]; q.flow > negligible && p.behind.add(q.to) {
				p.steps[q.to] = ^at
			}
		}
	}
	return none
}

// step returns the pipe from a junction towards the target, the sign of a flow that way, its room, and where it leads.
func (p *cutsets) step(junction int32) (q *pipe, sign, room float64, next int32) {
	at := p.steps[junction]
	if at < 0 {
		q = &p.pipes[^at]
		return q, -1, q.flow, q.from
	}
	q = &p.pipes[at]
	return q, 1, q.capacity - q.flow, q.to
}

func (p *cutsets) augment(start, target int32) float64 {
	amount := 1.0
	for junction := start; junction != target; {
		_, _, room, next := p.step(junction)
		amount = min(amount, room)
		junction = next
	}
	for junction := start; junction != target; {
		q, sign, _, next := p.step(junction)
		q.flow += sign * amount
		p.used = append(p.used, max(p.steps[junction], ^p.steps[junction]))
		junction = next
	}
	return amount
}

// fillCut lists the pipes into the set that the last search left, and opens them wide.
func (p *cutsets) fillCut() {
	p.cut = p.cut[:0]
	for _, junction := range p.behind.members {
		for _, at := range p.entering.of(junction) {
			if q := &p.pipes[at]; !p.behind.has[q.from] {
				p.cut = append(p.cut, at)
				q.capacity = 1
			}
		}
	}
}

// write states the cut, or for an exact graph the same by the arcs within the set, if those are fewer.
func (p *cutsets) write(root, target int32, cuts linear.Cuts) {
	cuts.Add(p.literalOf(target), 1)
	cuts.Add(p.literalOf(root), 1)
	within := -len(p.cut)
	for _, junction := range p.behind.members {
		within += 1 + len(p.entering.of(junction))
	}
	if !p.exact || within >= len(p.cut) {
		for _, at := range p.cut {
			cuts.Add(at, -1)
		}
		cuts.AtMost(1)
		return
	}
	for _, node := range p.behind.members {
		cuts.Add(p.literalOf(node), -1)
		for _, at := range p.in.of(node) {
			if p.behind.has[p.arcs[at].from] {
				cuts.Add(at, 1)
			}
		}
	}
	cuts.AtMost(1)
}
