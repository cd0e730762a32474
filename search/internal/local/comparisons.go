package local

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// From manyComparisons on, a variable's comparisons with single values are looked up by value.
const manyComparisons = 4

// comparesWithValue reports whether a node only defines a Boolean as x = k or x != k.
func (p *node) comparesWithValue() bool {
	return p.isSum() && !p.IsPlain() && p.defines() && p.comparison != model.AtMost && len(p.inputs) == 1 &&
		p.inputs[0].coef != 0 && p.excess%p.inputs[0].coef == 0
}

// indexComparisons moves those of a variable to the end of its uses, in the order of their values. A change
// then wakes only those on the old and the new value. The excess of the others goes stale, but stays nonzero.
func (n *network) indexComparisons(v *variable) {
	isComparison := func(u use) bool { return n.nodes[u.node].comparesWithValue() }
	var others, comparisons []use
	if len(v.uses) < manyComparisons || !slices.ContainsFunc(v.uses, isComparison) {
		return
	}
	for _, u := range v.uses {
		if p := &n.nodes[u.node]; isComparison(u) {
			p.indexed = true
			p.value = -p.excess / u.coef
			comparisons = append(comparisons, u)
		} else {
			others = append(others, u)
		}
	}
	slices.SortStableFunc(comparisons, func(a, b use) int { return cmp.Compare(n.nodes[a.node].value, n.nodes[b.node].value) })
	v.uses = append(append(v.uses[:0], others...), comparisons...)
	for _, u := range comparisons {
		v.compared = append(v.compared, n.nodes[u.node].value)
	}
}

// wakeComparisons queues those of a variable with one value.
func (s *state) wakeComparisons(own *variable, with, now int64) {
	first := len(own.uses) - len(own.compared)
	at, _ := slices.BinarySearch(own.compared, with)
	for ; at < len(own.compared) && own.compared[at] == with; at++ {
		u := own.uses[first+at]
		s.enqueue(u.node).excess = u.coef * (now - with)
		s.Ticks += 2
	}
}

// excessOf returns that of a sum, also where the node's own is stale.
func (n *network) excessOf(p *node) int64 {
	if p.indexed {
		return p.inputs[0].coef * (n.Assignment[p.inputs[0].v] - p.value)
	}
	return p.excess
}
