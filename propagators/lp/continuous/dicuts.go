package continuous

import (
	"math"
	"slices"
)

const (
	// A node gets up to nestedCuts in a round, each as if the arcs of those before it were open.
	nestedCuts = 4
	// A cut must lack leastLack of one open arc, and an arc with less than leastRoom is full.
	leastLack, leastRoom = 0.02, 1e-6
	// A round visits about so many arcs for each entry of the model.
	dicutWork = 400
)

// arc is a float that is not negative, which leaves the node ends[0] and enters ends[1].
type arc struct {
	column int32
	ends   [2]int32
	// room is what the minimum cut's flow has left, against the arc and along it.
	room [2]float64
}

// vertex is an equation: the inflows less the outflows are its demand. Node 0 is the outside.
type vertex struct {
	demand float64
	arcs   []int32
	// reachedBy is the arc by which a search has come, or none.
	reachedBy int32
}

// network is the part of the model that conserves a flow.
type network struct {
	vertices []vertex
	arcs     []arc
	reached  []int32
	// nextVertex is where the next round starts.
	nextVertex int
}

// isBalance reports whether a row is an equation of floats that are not negative, with unit coefficients.
func (p *Program) isBalance(i int32) bool {
	return i != p.definition && p.rows[i].within.IsPoint() && !slices.ContainsFunc(p.rows[i].entries, func(e entry) bool {
		c := &p.columns[e.Index]
		return math.Abs(e.Value) != 1 || c.kind != loose && c.kind != tracked || c.root.Min < 0
	})
}

// findNetwork takes each balance that it can sign so that no column enters, or leaves, two nodes.
// It goes from row to neighbouring row, so that a connected network agrees on its signs.
func (p *Program) findNetwork() {
	p.vertices = []vertex{{reachedBy: none}}
	arcOf := slices.Repeat([]int32{none}, len(p.columns))
	seen := make([]bool, p.modelRows)
	var open []int32
	visit := func(i int32) {
		if !seen[i] && len(p.rows[i].entries) <= longestRow && p.isBalance(i) {
			open = append(open, i)
		}
		seen[i] = true
	}
	for first := range int32(p.modelRows) {
		for visit(first); len(open) > 0; open = open[1:] {
			r := &p.rows[open[0]]
			if !p.addVertex(r, 1, arcOf) && !p.addVertex(r, -1, arcOf) {
				continue
			}
			for _, e := range r.entries {
				for _, other := range p.rowsOf[e.Index] {
					visit(other.Index)
				}
			}
		}
	}
	if !slices.ContainsFunc(p.arcs, func(a arc) bool { return p.gates[a.column].integer.index != none }) {
		p.network = network{}
	}
}

func (p *Program) addVertex(r *row, sign float64, arcOf []int32) bool {
	endOf := func(e entry) int { return int(sign*e.Value+1) / 2 }
	if slices.ContainsFunc(r.entries, func(e entry) bool { return arcOf[e.Index] != none && p.arcs[arcOf[e.Index]].ends[endOf(e)] != 0 }) {
		return false
	}
	v := vertex{demand: sign * r.within.Max, reachedBy: none}
	for _, e := range r.entries {
		if arcOf[e.Index] == none {
			arcOf[e.Index] = int32(len(p.arcs))
			p.arcs = append(p.arcs, arc{column: e.Index})
		}
		p.arcs[arcOf[e.Index]].ends[endOf(e)] = int32(len(p.vertices))
		v.arcs = append(v.arcs, arcOf[e.Index])
	}
	p.vertices = append(p.vertices, v)
	return true
}

// separateDicuts proposes that some arc into a set of nodes with a demand is open, and likewise out of
// one with a supply. The sets are minimum cuts, with the gates' values for capacities.
func (p *Program) separateDicuts() {
	deadline := p.store.Ticks + dicutWork*int64(p.entries)/workPerTick
	for left := len(p.vertices); left > 0 && p.store.Ticks < deadline && !p.store.Interrupted(); left-- {
		p.nextVertex = (p.nextVertex + 1) % len(p.vertices)
		if demand := p.vertices[p.nextVertex].demand; demand != 0 {
			p.cutOff(int32(p.nextVertex), demand)
		}
	}
}

// cutOff is for a node with a demand, or for a negative one with all arcs turned round.
func (p *Program) cutOff(target int32, demand float64) {
	near, size := int(math.Copysign(1, demand)+1)/2, math.Abs(demand)
	for i := range p.arcs {
		a := &p.arcs[i]
		a.room[1-near] = 0
		a.room[near] = p.values[a.column] / size
		if g := &p.gates[a.column].integer; g.index != none {
			a.room[near] = g.direction * (p.values[g.index] - g.from)
		}
	}
	p.store.Ticks += int64(len(p.arcs)) / 2
	for lack, cuts := 1.0, 0; lack > leastLack && cuts < nestedCuts; {
		if source := p.searchBack(target, demand); source != none {
			lack -= p.augment(source, target, lack)
		} else {
			p.writeDicut(near)
			cuts++
		}
	}
}

// searchBack lists the nodes that have room to reach the target, and returns the first that supplies it, or none.
// Room is by the end that is nearer to the target.
func (p *Program) searchBack(target int32, demand float64) int32 {
	for _, v := range p.reached {
		p.vertices[v].reachedBy = none
	}
	p.reached = append(p.reached[:0], target)
	p.vertices[target].reachedBy = 0
	for k := 0; k < len(p.reached); k++ {
		v := p.reached[k]
		p.store.Ticks += 1 + int64(len(p.vertices[v].arcs))/4
		for _, i := range p.vertices[v].arcs {
			own := p.arcs[i].endAt(v)
			other := p.arcs[i].ends[1-own]
			if p.arcs[i].room[own] < leastRoom || p.vertices[other].reachedBy != none {
				continue
			}
			p.vertices[other].reachedBy = i
			p.reached = append(p.reached, other)
			if other == 0 || p.vertices[other].demand*demand < 0 {
				return other
			}
		}
	}
	return none
}

func (a *arc) endAt(v int32) int {
	if a.ends[0] == v {
		return 0
	}
	return 1
}

// augment sends up to so much along the path that searchBack has found, and returns how much.
func (p *Program) augment(source, target int32, amount float64) float64 {
	walk := func(step func(a *arc, next int)) {
		for v := source; v != target; {
			a := &p.arcs[p.vertices[v].reachedBy]
			next := 1 - a.endAt(v)
			step(a, next)
			v = a.ends[next]
		}
	}
	walk(func(a *arc, next int) { amount = min(amount, a.room[next]) })
	walk(func(a *arc, next int) {
		a.room[next] -= amount
		a.room[1-next] += amount
	})
	return amount
}

// writeDicut is for the reached nodes, whose demands have one sign. The arcs with their near end among them
// must bring in the whole demand, and an open one counts for no more than that. It then opens those arcs.
func (p *Program) writeDicut(near int) {
	var sum total
	for _, v := range p.reached {
		sum.add(-math.Abs(p.vertices[v].demand))
	}
	demand := -sum.ceiling()
	p.clearTally()
	var limit total
	limit.add(-demand)
	for _, v := range p.reached {
		for _, i := range p.vertices[v].arcs {
			a := &p.arcs[i]
			if a.ends[near] != v || p.vertices[a.ends[1-near]].reachedBy != none {
				continue
			}
			a.room[near] = 1
			bounds, g := p.columns[a.column].root, &p.gates[a.column]
			if g.integer.index == none {
				p.addEntries([]entry{{Index: a.column, Value: 1}}, -1)
				continue
			}
			p.addPart(&g.integer, -min(demand, bounds.Max), &limit)
			limit.add(bounds.Min)
			limit.add(g.leak)
		}
	}
	p.propose(&limit)
}
