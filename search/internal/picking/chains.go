package picking

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// A chain is the items of a route or of a resource, in the order of a solution.
type chain []int32

// place is an item's in one chain.
type place struct{ chain, position int32 }

// readRoutes describes the stops of a tour.
func (p *Neighbourhoods) readRoutes(values model.Assignment) {
	t := p.tour
	for _, route := range t.Routes(values) {
		stops := make(chain, len(route))
		for i, node := range route {
			stops[i] = int32(node)
		}
		p.chains = append(p.chains, stops)
	}
	lengths, total := make([]float64, len(p.items)), 1.0
	for node, arcs := range t.Arcs {
		rank := slices.IndexFunc(arcs, func(a structure.Arc) bool { return int64(a.To) == p.values[node]-t.First })
		if rank >= 0 {
			lengths[node] = float64(arcs[rank].Length)
			total += lengths[node]
		}
		p.features[node][extent] = magnitude(float64(rank))
	}
	scale := float64(len(p.items)) / total
	for _, stops := range p.chains {
		before := float32(0)
		for _, node := range stops {
			f := &p.features[node]
			f[gapBefore], f[gapAfter] = before, magnitude(lengths[node]*scale)
			before = f[gapAfter]
		}
	}
}

// slot is a task that is present, in a solution.
type slot struct {
	item       int32
	from, till float64
}

// readResources describes the tasks, and returns for each start those of the tasks that end there.
// A task's state is what precedes it: times change all over a schedule when its order changes in one place.
func (p *Neighbourhoods) readResources(values model.Assignment) map[model.Var][]model.Var {
	touching := map[model.Var][]model.Var{}
	clear(p.states)
	var slots []slot
	for _, tasks := range p.m.Resources() {
		slots = slots[:0]
		var work float64
		for _, t := range tasks {
			if item, length := p.itemOf[t.Start.Var], values.Of(t.Length); item != none && length > 0 && values.Of(t.Demand) > 0 {
				from := float64(values.Of(t.Start))
				slots = append(slots, slot{item, from, from + float64(length)})
				work += float64(length)
			}
		}
		slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(a.from, b.from) })
		order, scale := make(chain, len(slots)), float64(len(slots))/work
		for i, own := range slots {
			order[i] = own.item
			p.features[own.item][extent] = magnitude((own.till - own.from) * scale)
			if i == 0 {
				continue
			}
			last := slots[i-1]
			gap := magnitude((own.from - last.till) * scale)
			p.features[own.item][gapBefore], p.features[last.item][gapAfter] = gap, gap
			p.states[own.item] += int64(last.item+1) * int64(len(p.chains)+1)
			for _, before := range slots[max(i-chainReach, 0):i] {
				if start := p.items[own.item].Var; before.till == own.from {
					touching[start] = append(touching[start], p.items[before.item].Var)
				}
			}
		}
		p.chains = append(p.chains, order)
		p.Ticks += int64(len(tasks) + 8*len(slots))
	}
	return touching
}

func (p *Neighbourhoods) placeItems() {
	for i := range p.places {
		p.places[i] = p.places[i][:0]
	}
	var total int
	for _, c := range p.chains {
		total += len(c)
	}
	for k, c := range p.chains {
		for position, item := range c {
			p.places[item] = append(p.places[item], place{int32(k), int32(position)})
			p.features[item][chainLength] = magnitude(float64(len(c)*len(p.chains)) / float64(total))
			p.features[item][chainShare] = float32(position+1) / float32(len(c))
		}
	}
}
