package packing

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/scheduling"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// maxPlacements is the most pairs of an item and a bin that get a literal each.
// Beyond it the bins are the times of a cumulative resource, which takes linear memory.
const maxPlacements = 1 << 17

var binPackingRule = post.Rule[*model.BinPacking]{
	Post:      postBinPacking,
	NoRows:    post.PostedAsRows,
	Track:     post.TrackLoads[*model.BinPacking],
	Violation: overfill,
}

var binCapacitiesRule = post.Rule[*model.BinCapacities]{
	Post:   func(c *post.Call, r *model.BinCapacities) { itemsOf(c, r.Bins, r.Weights).limit(r.Capacities, r.First) },
	NoRows: post.PostedAsRows,
	Track:  post.TrackLoads[*model.BinCapacities],
	Violation: func(m *post.Meter, r *model.BinCapacities) int64 {
		loads, violation := loadsOf(m, r.Bins, r.Weights, r.First, len(r.Capacities))
		for k, load := range loads {
			violation = arith.Add(violation, post.Excess(load, r.Capacities[k]))
		}
		return violation
	},
}

var binLoadsRule = post.Rule[*model.BinLoads]{
	Post:   func(c *post.Call, r *model.BinLoads) { itemsOf(c, r.Bins, r.Weights).fill(c.Ints(r.Loads), r.First) },
	NoRows: post.PostedAsRows,
	Track:  post.TrackLoads[*model.BinLoads],
	Violation: func(m *post.Meter, r *model.BinLoads) int64 {
		loads, violation := loadsOf(m, r.Bins, r.Weights, r.First, len(r.Loads))
		for k, load := range loads {
			violation = arith.Add(violation, post.Gap(load, m.Of(r.Loads[k])))
		}
		return violation
	},
}

// loadsOf returns the weight in each of so many bins, and counts the items that are in none.
func loadsOf(m *post.Meter, bins []model.Int, weights []int64, first int64, count int) (loads []int64, strays int64) {
	loads = m.Counts(count)
	for i, bin := range m.Values(bins) {
		if k, inside := post.Position(bin, first, count); inside {
			loads[k] = arith.Add(loads[k], weights[i])
		} else {
			strays++
		}
	}
	return loads, strays
}

func overfill(m *post.Meter, r *model.BinPacking) (violation int64) {
	placed := m.Changes(len(r.Bins))
	for i, bin := range r.Bins {
		placed = append(placed, post.Change{At: m.Of(bin), By: r.Weights[i]})
	}
	slices.SortFunc(placed, func(a, b post.Change) int { return cmp.Compare(a.At, b.At) })
	m.Ticks += int64(5 * len(placed))
	var load int64
	for i, item := range placed {
		load = arith.Add(load, item.By)
		if i+1 == len(placed) || placed[i+1].At != item.At {
			violation = arith.Add(violation, post.Excess(load, r.Capacity))
			load = 0
		}
	}
	return violation
}

// items is what the three forms have in common.
type items struct {
	*post.Binder
	bins    []kernel.Int
	weights []int64
	total   int64 // saturated
}

func itemsOf(c *post.Call, bins []model.Int, weights []int64) items {
	p := items{Binder: c.Binder, bins: c.Ints(bins), weights: weights}
	for _, weight := range p.weights {
		p.total = arith.Add(p.total, weight)
	}
	return p
}

func postBinPacking(c *post.Call, r *model.BinPacking) {
	p, s, capacity := itemsOf(c, r.Bins, r.Weights), c.Store, r.Capacity
	if len(p.bins) == 0 || p.total <= capacity {
		return
	}
	first, last := int64(kernel.Limit), int64(-kernel.Limit)
	for _, bin := range p.bins {
		first, last = min(first, s.Min(bin)), max(last, s.Max(bin))
	}
	if count := arith.Add(last, 1-first); p.tooMany(count) {
		p.stack(nil, 0, c.Constant(capacity))
	} else {
		p.limit(slices.Repeat([]int64{capacity}, int(count)), first)
	}
}

func (p items) tooMany(bins int64) bool { return arith.Mul(bins, int64(len(p.bins))) > maxPlacements }

// limit posts a capacity for each bin.
func (p items) limit(capacities []int64, first int64) {
	var room int64
	for _, capacity := range capacities {
		room = arith.Add(room, capacity)
	}
	// In a tight packing the space wasted in one bin is missed in another, which only loads can tell.
	// An objective may make it tight by closing bins.
	tight := p.total > room-room/4 || p.Model.Goal != model.Satisfy
	if !tight && !p.tooMany(int64(len(capacities))) {
		p.confine(len(capacities), first)
		for k, contents := range p.contents(len(capacities), first) {
			p.Linear.AtMost(contents, capacities[k], kernel.True)
		}
		return
	}
	loads := make([]kernel.Int, len(capacities))
	for k, capacity := range capacities {
		loads[k] = p.NewInt(0, min(capacity, p.total))
	}
	p.fill(loads, first)
}

// fill posts that each bin has its load.
func (p items) fill(loads []kernel.Int, first int64) {
	s := p.Store
	p.confine(len(loads), first)
	balance := linear.Sum(loads...)
	for _, weight := range p.weights {
		balance = append(balance, linear.Term{Coef: -weight, X: kernel.Const(1)})
	}
	p.Linear.Equal(balance, 0, kernel.True)
	var fullest int64
	modest := p.total <= post.Modest
	for _, load := range loads {
		p.Within(load, 0, p.total)
		fullest = max(fullest, s.Max(load))
		modest = modest && p.IsModest(load)
	}
	if modest && p.tooMany(int64(len(loads))) {
		// No bin holds more than its load, so by the balance none holds less.
		gaps := make([]kernel.Int, len(loads))
		for k, load := range loads {
			gaps[k] = load.Neg().Plus(fullest)
		}
		p.stack(gaps, first, kernel.Const(fullest))
		return
	}
	for k, contents := range p.contents(len(loads), first) {
		p.Linear.Equal(append(contents, linear.Term{Coef: -1, X: loads[k]}), 0, kernel.True)
	}
}

func (p items) confine(count int, first int64) {
	for _, bin := range p.bins {
		p.Within(bin, first, first+int64(count)-1)
	}
}

// contents returns the weight in each bin as a sum of literals. The items are confined to the bins.
func (p items) contents(count int, first int64) [][]linear.Term {
	sums := make([][]linear.Term, count)
	for i, bin := range p.bins {
		if p.weights[i] == 0 || p.Store.Refuted() {
			continue
		}
		values, lits := p.Store.ValueLits(bin)
		for k, value := range values {
			sums[value-first] = append(sums[value-first], linear.Term{Coef: p.weights[i], X: lits[k].Int()})
		}
	}
	return sums
}

// stack posts the items as tasks of length 1, above a gap in each bin from first on.
func (p items) stack(gaps []kernel.Int, first int64, capacity kernel.Int) {
	starts, demands := p.bins, make([]kernel.Int, len(p.bins))
	for i, weight := range p.weights {
		demands[i] = p.Constant(weight)
	}
	for k := range gaps {
		starts = append(starts, p.Constant(first+int64(k)))
	}
	lengths := slices.Repeat([]kernel.Int{kernel.Const(1)}, len(starts))
	scheduling.Cumulative(p.Binder, scheduling.Intervals(p.Binder, starts, lengths), append(demands, gaps...), capacity)
}
