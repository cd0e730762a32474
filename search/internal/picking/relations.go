package picking

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// A relation reaches so many items: to either side in the array, by value and in a chain, and in all by distance and by constraints.
const positionReach, valueReach, chainReach, distanceReach, constraintReach = 3, 8, 4, 12, 24

// The walk along constraints ends after maxHops, or once it has taken walkTicks. It follows up to maxUses of a variable's constraints.
const maxHops, walkTicks, maxUses = 3, 2000, 128

// tie is an item that constraints join to another, from 0 to 1.
type tie struct {
	item     int32
	strength float32
}

// relate raises the relations of the items around one that is freed, and makes them candidates.
func (p *Neighbourhoods) relate(item int32) {
	for _, t := range p.tiesOf(item) {
		p.raise(t.item, byConstraint, t.strength)
	}
	p.along(p.inOrder, item, positionReach, byPosition)
	if p.tour == nil {
		p.along(p.byValue, p.ranks[item], valueReach, byValue)
	} else {
		for rank, node := range p.near[item][:min(len(p.near[item]), distanceReach)] {
			p.raise(int32(node), byDistance, 2/float32(2+rank))
		}
	}
	for _, at := range p.places[item] {
		p.along(p.chains[at.chain], at.position, chainReach, byChain)
	}
}

func (p *Neighbourhoods) along(c chain, from, reach int32, relation int) {
	for at := max(from-reach, 0); at <= min(from+reach, int32(len(c)-1)); at++ {
		if at != from {
			p.raise(c[at], relation, 1/float32(max(at-from, from-at)))
		}
	}
}

func (p *Neighbourhoods) raise(item int32, relation int, strength float32) {
	p.admit(item)
	own := &p.bonds[item]
	own.toAll[relation] += strength
	if len(p.freed) == 1 {
		own.toFirst[relation] += strength
	}
	p.Ticks++
}

// tiesOf walks from an item through the variables that are none. A constraint splits what reaches it among its members.
func (p *Neighbourhoods) tiesOf(item int32) []tie {
	if p.ties[item] != nil {
		return p.ties[item]
	}
	g := p.m.Incidence()
	reached := p.reached[:0]
	reached = append(reached, g.Owners[p.items[item].Var])
	p.flow[reached[0]] = 1
	deadline := p.Ticks + walkTicks
	for hop, next := 0, 0; hop < maxHops; hop++ {
		for end := len(reached); next < end && p.Ticks < deadline; next++ {
			if v := reached[next]; next == 0 || p.itemOf[v] == none {
				reached = p.flowFrom(v, reached)
			}
		}
	}
	ties := []tie{}
	for _, v := range reached {
		if other := p.itemOf[v]; other != none && other != item {
			ties = append(ties, tie{other, p.flow[v]})
		}
		p.flow[v] = 0
	}
	p.random.Shuffle(len(ties), func(i, j int) { ties[i], ties[j] = ties[j], ties[i] })
	slices.SortStableFunc(ties, func(a, b tie) int { return cmp.Compare(b.strength, a.strength) })
	p.Ticks += int64(8 * len(ties))
	ties = slices.Clone(ties[:min(len(ties), constraintReach)])
	for i := len(ties) - 1; i >= 0; i-- {
		ties[i].strength /= ties[0].strength
	}
	p.ties[item], p.reached = ties, reached
	return ties
}

func (p *Neighbourhoods) flowFrom(v model.Var, reached []model.Var) []model.Var {
	g := p.m.Incidence()
	uses := g.Uses[v][:min(len(g.Uses[v]), maxUses)]
	amount := p.flow[v] / float32(len(uses))
	for _, c := range uses {
		members := g.Members[c]
		if len(members) > longestRead {
			continue
		}
		for _, other := range members {
			if p.flow[other] == 0 {
				reached = append(reached, other)
			}
			p.flow[other] += amount / float32(len(members))
		}
		p.Ticks += int64(1 + len(members)/4)
	}
	return reached
}
