package subgraph

import "github.com/seapearl/seapearl-go/propagators/linear"

const (
	// whole is the length of an arc whose value is 0. A cycle must be at least so long.
	whole = 1 << 20
	// hop is added for each arc, so that of two cycles that are violated alike the shorter is found.
	hop = 1
)

// cycles separates the rows that leave an arc out of each cycle, by shortest paths from each node.
type cycles struct {
	*digraph
	search  frontier
	entries []int32 // by node: the arc by which the search came to it
	start   int32   // where the last round stopped
}

// Separate implements linear.Separator.
func (p *cycles) Separate(values []float64, cuts linear.Cuts) {
	if p.entries == nil {
		p.search = newFrontier(len(p.nodes))
		p.entries = make([]int32, len(p.nodes))
	}
	work := 0
	for left := len(p.nodes); left > 0 && work < roundScans*len(p.arcs); left-- {
		p.start = (p.start + 1) % int32(len(p.nodes))
		work += p.cutThrough(p.start, values, cuts)
	}
	p.store.Ticks += int64(work)
}

// cutThrough writes the shortest cycle for each arc into a node, of those on which that node is the least.
func (p *cycles) cutThrough(start int32, values []float64, cuts linear.Cuts) (work int) {
	f := &p.search
	f.start(start)
	for node, distance := f.nearest(); node != none; node, distance = f.nearest() {
		leaving := p.out.of(node)
		work += 2 + len(leaving)
		for _, at := range leaving {
			to, length := p.arcs[at].to, distance+hop+int64(max(1-values[at], 0)*whole)
			switch {
			case to < start || float64(length) > (1-leastViolation)*whole:
			case to == start:
				p.write(at, cuts)
			case f.offer(to, length):
				p.entries[to] = at
			}
		}
	}
	return work
}

func (p *cycles) write(closing int32, cuts linear.Cuts) {
	cuts.Add(closing, 1)
	var others int64
	for node := p.arcs[closing].from; node != p.arcs[closing].to; node = p.arcs[p.entries[node]].from {
		cuts.Add(p.entries[node], 1)
		others++
	}
	cuts.AtMost(others)
}
