package structure

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// maxPacked bounds the bins of a packing, and maxLoad its numbers, so that sums of them cannot overflow.
const maxPacked, maxLoad = 1 << 20, 1 << 40

// Packing is what bin packing and cardinality have in common: the values of items are bins, each of which holds a weight.
type Packing struct {
	Items []model.Int
	// Weights is nil if each is 1.
	Weights []int64
	// Bins are for consecutive values from First on.
	Bins  []Bin
	First int64
	// Closed says that every item must be in one of them.
	Closed bool
}

// Bin holds a weight that is above Load by from Least to Most.
type Bin struct {
	Load        model.Int
	Least, Most int64
}

// PackingOf returns nil for a relation that is none, or whose bins are not consecutive or too many.
func PackingOf(m *model.Model, relation model.Relation) *Packing {
	var p *Packing
	switch r := relation.(type) {
	case *model.BinPacking:
		p = equalBins(m, r)
	case *model.BinCapacities:
		p = &Packing{r.Bins, r.Weights, binsOf(len(r.Capacities), func(k int) Bin { return Bin{Most: r.Capacities[k]} }), r.First, true}
	case *model.BinLoads:
		p = &Packing{r.Bins, r.Weights, binsOf(len(r.Loads), func(k int) Bin { return Bin{Load: r.Loads[k]} }), r.First, true}
	case *model.Cardinality:
		p = counted(r.Items, r.Values, func(k int) Bin { return Bin{Load: r.Counts[k]} })
	case *model.CardinalityRanges:
		p = counted(r.Items, r.Values, func(k int) Bin { return Bin{Least: r.Least[k], Most: r.Most[k]} })
	}
	if p == nil || !p.isSmall(m) {
		return nil
	}
	return p
}

func binsOf(n int, bin func(k int) Bin) []Bin {
	bins := make([]Bin, n)
	for k := range bins {
		bins[k] = bin(k)
	}
	return bins
}

func equalBins(m *model.Model, r *model.BinPacking) *Packing {
	lo, hi := int64(arith.Huge), int64(-arith.Huge)
	for _, x := range r.Bins {
		lo, hi = min(lo, m.RangeOf(x).Min), max(hi, m.RangeOf(x).Max)
	}
	count := arith.Add(hi, 1-lo)
	if count < 1 || count > maxPacked || r.Capacity < 0 {
		return nil
	}
	return &Packing{r.Bins, r.Weights, slices.Repeat([]Bin{{Most: r.Capacity}}, int(count)), lo, true}
}

func counted(items []model.Int, values []int64, bin func(k int) Bin) *Packing {
	for k, value := range values {
		if value != values[0]+int64(k) {
			return nil
		}
	}
	if len(values) == 0 {
		return nil
	}
	return &Packing{Items: items, Bins: binsOf(len(values), bin), First: values[0]}
}

func (p *Packing) isSmall(m *model.Model) bool {
	large := func(n int64) bool { return arith.Abs(n) > maxLoad }
	return len(p.Items) <= maxPacked && !slices.ContainsFunc(p.Weights, large) && !slices.ContainsFunc(p.Bins, func(b Bin) bool {
		load := m.RangeOf(b.Load)
		return slices.ContainsFunc([]int64{b.Least, b.Most, load.Min, load.Max}, large)
	})
}

// Weight returns that of an item.
func (p *Packing) Weight(item int) int64 {
	if p.Weights == nil {
		return 1
	}
	return p.Weights[item]
}

// BinOf returns the position of a value's bin, and whether it has one.
func (p *Packing) BinOf(value int64) (int, bool) {
	at := arith.Add(value, -p.First)
	return int(at), 0 <= at && at < int64(len(p.Bins))
}
