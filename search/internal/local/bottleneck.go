package local

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

const (
	// leastItems is the fewest that hide each other's changes.
	leastItems = 2
	// One item in pressedEvery is above a new target.
	pressedEvery = 32
)

// bottleneck is a cost that is the greatest of some items. Few moves change that, so annealing
// also lowers the pressure: the sum of what each item has above a target.
type bottleneck struct {
	peak model.Int
	// items is by variable, and constant for one that is no item.
	items  []model.Int
	listed []model.Int
	sorted []int64
	// ceiling is the peak of the best solution.
	target, ceiling int64
	pressure        float64
}

// findBottleneck returns nil for any other cost.
func findBottleneck(n *network) *bottleneck {
	cost := n.model.Cost()
	top := n.maximumFor(cost.Var)
	if top == nil || (top.Result.Scale > 0) != (cost.Scale > 0) {
		return nil
	}
	b := &bottleneck{peak: top.Result, items: make([]model.Int, len(n.vars))}
	for open := []*model.Maximum{top}; len(open) > 0; open = open[1:] {
		for _, x := range open[0].Items {
			if x.IsConstant() || !b.items[x.Var].IsConstant() {
				continue
			}
			if inner := n.maximumFor(x.Var); inner != nil && inner.Result == x {
				open = append(open, inner)
			} else {
				b.items[x.Var] = x
				b.listed = append(b.listed, x)
			}
		}
	}
	if len(b.listed) < leastItems {
		return nil
	}
	return b
}

func (n *network) maximumFor(v model.Var) *model.Maximum {
	definer := n.vars[v].definer
	if definer == none || !n.nodes[definer].IsPlain() {
		return nil
	}
	maximum, _ := n.nodes[definer].Relation.(*model.Maximum)
	return maximum
}

func (b *bottleneck) overshoot(x model.Int, value int64) float64 {
	return float64(max(x.At(value)-b.target, 0))
}

// move must be told of each change.
func (b *bottleneck) move(v model.Var, from, to int64) {
	if x := b.items[v]; !x.IsConstant() {
		b.pressure += b.overshoot(x, to) - b.overshoot(x, from)
	}
}

// aimBelow sets the target under the greatest items of a solution.
func (b *bottleneck) aimBelow(values model.Assignment) {
	b.sorted = values.AppendAll(b.sorted[:0], b.listed)
	slices.Sort(b.sorted)
	b.ceiling = values.Of(b.peak)
	b.target = b.sorted[len(b.sorted)-1-len(b.sorted)/pressedEvery] - 1
	b.pressure = 0
	for _, x := range b.listed {
		b.pressure += b.overshoot(x, values[x.Var])
	}
}

// useful narrows the range of a variable to the values that keep its item from passing the ceiling.
func (b *bottleneck) useful(v model.Var, lo, hi int64) (int64, int64) {
	switch x := b.items[v]; {
	case x.Scale > 0:
		hi = max(min(hi, arith.FloorDiv(b.ceiling-x.Offset, x.Scale)), lo)
	case x.Scale < 0:
		lo = min(max(lo, arith.CeilDiv(x.Offset-b.ceiling, -x.Scale)), hi)
	}
	return lo, hi
}

func (b *bottleneck) energy(values model.Assignment) float64 {
	return b.pressure + float64(values.Of(b.peak))
}
