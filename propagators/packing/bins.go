package packing

import (
	"errors"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
	"github.com/seapearl/seapearl-go/propagators/scheduling"
)

// maxPlacements is the most pairs of an item and a bin that get a literal each.
// Beyond it the bins are the times of a cumulative resource, which takes linear memory.
const maxPlacements = 1 << 17

// binPackingRow is seapearl_bin_packing(bin, weight, capacity), in which any integer is a bin.
func binPackingRow() post.Constraint {
	return binRow("seapearl_bin_packing", postBinPacking, func(v flatzinc.Values) bool {
		for _, load := range loadsOf(v) {
			if load > v.Int(2) {
				return false
			}
		}
		return true
	}, flatzinc.ParInt)
}

// binCapacityRow is seapearl_bin_packing_capa(bin, weight, capacity, first bin).
func binCapacityRow() post.Constraint {
	return binRow("seapearl_bin_packing_capa",
		func(c *post.Call) { itemsOf(c).limit(c.Consts(2), c.Const(3)) },
		eachBin(func(load, capacity int64) bool { return load <= capacity }), flatzinc.ParInts, flatzinc.ParInt)
}

// binLoadRow is seapearl_bin_packing_load(bin, weight, load, first bin).
func binLoadRow() post.Constraint {
	return binRow("seapearl_bin_packing_load",
		func(c *post.Call) { itemsOf(c).fill(c.Ints(2), c.Const(3)) },
		eachBin(func(load, stated int64) bool { return load == stated }), flatzinc.VarInts, flatzinc.ParInt)
}

func binRow(name string, poster func(*post.Call), holds func(flatzinc.Values) bool, rest ...flatzinc.Param) post.Constraint {
	params := append([]flatzinc.Param{flatzinc.VarInts, flatzinc.ParInts}, rest...)
	return post.Constraint{Predicate: flatzinc.Predicate{Name: name, Params: params, Shape: weighedItems, Holds: holds}, Post: poster}
}

func weighedItems(v flatzinc.Values) error {
	if slices.ContainsFunc(v.Ints(1), func(weight int64) bool { return weight < 0 }) {
		return errors.New("a weight is negative")
	}
	return scheduling.Parallel(2)(v)
}

func loadsOf(v flatzinc.Values) map[int64]int64 {
	loads := map[int64]int64{}
	for i := range v.Len(0) {
		loads[v.At(0, i)] = arith.Add(loads[v.At(0, i)], v.At(1, i))
	}
	return loads
}

// eachBin holds if the items are in the listed bins, and each bin's load suits its entry.
func eachBin(suits func(load, entry int64) bool) func(flatzinc.Values) bool {
	return func(v flatzinc.Values) bool {
		loads := loadsOf(v)
		for k := range v.Len(2) {
			bin := v.Int(3) + int64(k)
			if !suits(loads[bin], v.At(2, k)) {
				return false
			}
			delete(loads, bin)
		}
		return len(loads) == 0
	}
}

// items is what the three forms have in common.
type items struct {
	*post.Binder
	bins    []kernel.Int
	weights []int64
	total   int64 // saturated
}

func itemsOf(c *post.Call) items {
	p := items{Binder: c.Binder, bins: c.Ints(0), weights: c.Consts(1)}
	for _, weight := range p.weights {
		p.total = arith.Add(p.total, weight)
	}
	return p
}

func postBinPacking(c *post.Call) {
	p, s, capacity := itemsOf(c), c.Store, c.Const(2)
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
	if tight := p.total > room-room/4; !tight && !p.tooMany(int64(len(capacities))) {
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
		fullest, modest = max(fullest, s.Max(load)), modest && p.IsModest(load)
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
