package local

import (
	"math/bits"
	"math/rand/v2"

	"github.com/seapearl/seapearl-go/model"
)

const shortestStretch = 3

// ordering is an all_different whose operands are all searched, or constant. Its moves keep it true.
type ordering struct {
	items   []model.Int
	changes []change
	mix     mix
}

// findOrderings returns the ordering of each variable that is in one, and its place there.
func findOrderings(n *network) map[model.Var]place {
	places := map[model.Var]place{}
	for i := range n.nodes {
		r, is := n.nodes[i].Relation.(*model.AllDifferent)
		if !is || !n.nodes[i].IsPlain() || !isPermutation(n, r) {
			continue
		}
		o := &ordering{items: r.Items, mix: newMix(changeOne, rotateItems, reverseItems, rotateValues, reverseValues)}
		for position, x := range r.Items {
			if !x.IsConstant() {
				places[x.Var] = place{o, position}
			}
		}
	}
	return places
}

type place struct {
	*ordering
	position int
}

// isPermutation reports whether the items take all the values of a range, and are free to move.
func isPermutation(n *network, r *model.AllDifferent) bool {
	if len(r.Items) < leastKept || len(r.Except) > 0 {
		return false
	}
	all := n.model.RangeOf(r.Items[0])
	for _, x := range r.Items {
		if v := &n.vars[x.Var]; !x.IsConstant() && (v.definer != none || v.keeper != nil) {
			return false
		}
		own := n.model.RangeOf(x)
		all = model.Range{Min: min(all.Min, own.Min), Max: max(all.Max, own.Max)}
	}
	return all.Min > -maxValue && all.Max-all.Min+1 == int64(len(r.Items))
}

// reorder moves a stretch that starts or ends at the place. It sets nothing if a domain is in the way.
func (p place) reorder(s *state, kind moveKind, random *rand.Rand) {
	n := int64(len(p.items))
	length := shortestStretch + random.Int64N(1+(n-shortestStretch)>>random.IntN(bits.Len64(uint64(n))-1))
	first := int64(p.position)
	if kind >= rotateValues {
		first = s.Of(p.items[p.position])
	}
	shift := int64(1)
	if random.IntN(2) == 0 {
		first -= length - 1
		shift = length - 1
	}
	image := func(at int64) int64 {
		if kind == reverseItems || kind == reverseValues {
			return first + length - 1 - (at - first)
		}
		return first + (at-first+shift)%length
	}
	p.changes = p.changes[:0]
	switch {
	case kind >= rotateValues:
		s.Ticks += n >> 1
		for _, x := range p.items {
			if value := s.Of(x); first <= value && value < first+length {
				p.changes = append(p.changes, change{x, image(value)})
			}
		}
	case first >= 0 && first+length <= n:
		for at := first; at < first+length; at++ {
			p.changes = append(p.changes, change{p.items[at], s.Of(p.items[image(at)])})
		}
	}
	s.setAll(p.changes)
}
