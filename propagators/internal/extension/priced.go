package extension

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/commons"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const none = -1

// leastPrices is the fewest values of a term of the cost that are not worth a literal each.
var leastPrices = 16

// slopeOf returns what a rise of x adds to the cost, up to a positive factor.
func slopeOf(b *post.Binder, x model.Int) float64 {
	return b.Model.Prices().Slopes[x.Var] * float64(x.Scale)
}

func hasCost(b *post.Binder, items []model.Int) bool {
	return slices.ContainsFunc(items, func(x model.Int) bool { return slopeOf(b, x) != 0 })
}

// pricedColumn returns the column with the most values if they are many and it is a term of the cost, or none.
func pricedColumn(b *post.Binder, items []model.Int, cells []int64) int {
	if len(items) < 3 || !hasCost(b, items) {
		return none
	}
	priced, most := none, leastPrices-1
	for i, x := range items {
		if slopeOf(b, x) == 0 || !b.IsModest(b.Int(x)) {
			continue
		}
		values := columnOf(cells[i:], len(items))
		slices.Sort(values)
		if count := len(slices.Compact(values)); count > most {
			priced, most = i, count
		}
	}
	return priced
}

// priceList is the part of a priced table that never changes. Its rows are in order of price.
type priceList struct {
	prices []int64
	cells  []int32 // the value of each row and column
	rows   groups  // by value: its cells
}

// pricedTable is a table with a column of costs, of which only the bounds count. It lifts the price to that of the
// cheapest row that is left, and removes a value that has no row within the bounds. A run takes time in the number
// of values, and in the rows of those that have lost their last support.
type pricedTable struct {
	priceList
	store *kernel.Store
	price kernel.Int
	arity int32
	// Values are numbered column by column, and firsts has the first of each column, and their count.
	lits     []kernel.Lit
	firsts   []int32
	residues []int32 // by value: a row that last supported it
	cheapest int32

	isPicked []bool
	picked   []int32
}

// postPriced posts a table of some columns and one of prices, which it may overwrite.
func postPriced(b *post.Binder, columns []column, item model.Int, prices []int64) {
	s, price := b.Store, b.Int(item)
	b.Within(price, slices.Min(prices), slices.Max(prices))
	if len(columns) == 0 {
		b.Confine(price, model.SetOf(prices...), kernel.True)
		return
	}
	if slopeOf(b, item) < 0 {
		price = price.Neg()
		for row := range prices {
			prices[row] = -prices[row]
		}
	}
	p := &pricedTable{store: s, price: price, arity: int32(len(columns)), firsts: []int32{0}}
	for _, c := range columns {
		p.lits = append(p.lits, c.lits...)
		p.firsts = append(p.firsts, int32(len(p.lits)))
	}
	p.priceList = commons.Next(b.Linear.Commons, func() priceList { return newPriceList(columns, p.firsts, prices) })
	p.isPicked = make([]bool, len(p.lits))
	for value := range int32(len(p.lits)) {
		p.residues = append(p.residues, p.rows.of(value)[0]/p.arity)
	}
	s.Post(p, kernel.Linear)
}

func newPriceList(columns []column, firsts []int32, prices []int64) priceList {
	order := make([]int32, len(prices))
	for row := range order {
		order[row] = int32(row)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(prices[a], prices[b]), cmp.Compare(a, b)) })
	list := priceList{prices: make([]int64, len(order)), cells: make([]int32, 0, len(order)*len(columns))}
	for at, row := range order {
		list.prices[at] = prices[row]
		for i, c := range columns {
			list.cells = append(list.cells, firsts[i]+c.rows[row])
		}
	}
	list.rows = groupBy(int(firsts[len(columns)]), list.cells)
	return list
}

func (p *pricedTable) Attach(w kernel.Watcher) {
	w.OnBounds(p.price)
	for _, l := range p.lits {
		w.OnTrue(l.Not())
	}
}

func (p *pricedTable) row(row int32) []int32 { return p.cells[row*p.arity:][:p.arity] }

func (p *pricedTable) isLive(row int32) bool {
	for _, value := range p.row(row) {
		if p.store.IsFalse(p.lits[value]) {
			return false
		}
	}
	return true
}

// firstLive returns the cheapest live row of a value with a price from lo to hi, or none.
func (p *pricedTable) firstLive(value int32, lo, hi int64) int32 {
	for k, cell := range p.rows.of(value) {
		if row := cell / p.arity; p.prices[row] > hi {
			p.store.Ticks += int64(k >> 1)
			return none
		} else if p.prices[row] >= lo && p.isLive(row) {
			p.store.Ticks += int64(k >> 1)
			return row
		}
	}
	p.store.Ticks += int64(len(p.rows.of(value)) >> 1)
	return none
}

// The hint of a removal is its value.
const (
	liftHint = -1
	capHint  = -2
)

func (p *pricedTable) Propagate(s *kernel.Store) bool {
	lo, hi := s.Min(p.price), s.Max(p.price)
	s.Ticks += int64(len(p.lits) >> 1)
	narrowest, fewest, fixed := int32(0), len(p.lits), true
	for column := range p.arity {
		left := 0
		for value := p.firsts[column]; value < p.firsts[column+1]; value++ {
			switch {
			case s.IsFalse(p.lits[value]):
			case p.isSupported(value, lo, hi):
				left++
			case !s.Set(p.lits[value].Not().Atom(), value):
				return false
			}
		}
		if left < fewest {
			narrowest, fewest = column, left
		}
		fixed = fixed && left == 1
	}
	return p.lift(s, narrowest) && (!fixed || p.cap(s))
}

func (p *pricedTable) isSupported(value int32, lo, hi int64) bool {
	row := p.residues[value]
	if p.prices[row] < lo || p.prices[row] > hi || !p.isLive(row) {
		if row = p.firstLive(value, lo, hi); row == none {
			return false
		}
		p.residues[value] = row
	}
	return true
}

// lift seeks the cheapest row among those of one column's values.
func (p *pricedTable) lift(s *kernel.Store, column int32) bool {
	lo, least := s.Min(p.price), s.Max(p.price)+1
	if p.prices[p.cheapest] == lo && p.isLive(p.cheapest) {
		return true
	}
	for value := p.firsts[column]; value < p.firsts[column+1] && least > lo; value++ {
		if s.IsFalse(p.lits[value]) {
			continue
		}
		if row := p.firstLive(value, lo, least-1); row != none {
			p.cheapest, least = row, p.prices[row]
		}
	}
	return s.Set(p.price.AtLeast(least), liftHint)
}

// cap bounds the price from above once the columns have one value each, and their cheapest row is known.
func (p *pricedTable) cap(s *kernel.Store) bool {
	value, hi := p.row(p.cheapest)[0], s.Max(p.price)
	if lo := s.Min(p.price); lo < hi && p.firstLive(value, lo+1, hi) == none {
		return s.Set(p.price.AtMost(lo), capHint)
	}
	return true
}

// Explain accounts for each row that would refute the conclusion, by a false value or a bound of the price.
func (p *pricedTable) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	w := window{lo: past.Min(p.price), hi: past.Max(p.price)}
	switch hint {
	case liftHint:
		w.hi = p.price.Needed(need) - 1
	case capHint:
		w.lo = 1 - p.price.Neg().Needed(need)
	}
	pivot := hint
	if hint < 0 {
		pivot = int32(slices.IndexFunc(p.lits, past.IsTrue))
	}
	first, end := pivot, pivot+1
	switch {
	case pivot == none:
		first, end = 0, p.firsts[1]
	case hint < 0:
		why = append(why, p.lits[pivot].Atom())
	}
	p.picked = p.picked[:0]
	for value := first; value < end; value++ {
		p.cover(past, value, hint, &w)
	}
	if w.usesLo && hint != capHint {
		why = append(why, p.price.AtLeast(w.lo))
	}
	if w.usesHi && hint != liftHint {
		why = append(why, p.price.AtMost(w.hi))
	}
	return p.premises(past, why)
}

// window is the prices of the rows that need a false value, and whether any other lies beyond each end.
type window struct {
	lo, hi         int64
	usesLo, usesHi bool
}

// cover picks false values, other than a removed one, until each row of a value in the window has one.
func (p *pricedTable) cover(past kernel.Past, value, removed int32, w *window) {
	isPicked := func(v int32) bool { return p.isPicked[v] }
	for _, cell := range p.rows.of(value) {
		row := cell / p.arity
		p.store.Ticks++
		switch values := p.row(row); {
		case slices.ContainsFunc(values, isPicked):
		case p.prices[row] < w.lo:
			w.usesLo = true
		case p.prices[row] > w.hi:
			w.usesHi = true
			if removed >= 0 {
				w.hi = p.prices[row] - 1
			}
			return
		default:
			lost := values[slices.IndexFunc(values, func(v int32) bool { return v != removed && past.IsFalse(p.lits[v]) })]
			p.isPicked[lost] = true
			p.picked = append(p.picked, lost)
		}
	}
}

// premises appends the picked values, or for several of a fixed column its one value.
func (p *pricedTable) premises(past kernel.Past, why []kernel.Atom) []kernel.Atom {
	for column := range p.arity {
		start, first, end := len(why), p.firsts[column], p.firsts[column+1]
		for _, value := range p.picked {
			if first <= value && value < end {
				why = append(why, p.lits[value].Not().Atom())
				p.isPicked[value] = false
			}
		}
		if len(why)-start < fixingValues {
			continue
		}
		if at := slices.IndexFunc(p.lits[first:end], past.IsTrue); at != none {
			why = append(why[:start], p.lits[int(first)+at].Atom())
		}
	}
	return why
}
