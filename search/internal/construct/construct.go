// Package construct gives values to a model's variables greedily, in near-linear time and without
// a store. Each global constraint that it knows is satisfied as if the others were not there, so
// on a loose model little is left to repair.
package construct

import (
	"math/rand/v2"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// maxValue bounds the values that are given, so that sums of them cannot overflow.
const maxValue = 1 << 40

// draft is an assignment in the making. Every variable has a value of its domain from the start.
type draft struct {
	*structure.Structure
	prices *structure.Prices
	values model.Assignment
	placed []bool // by variable: a constraint has chosen its value
	ticks  int64
}

// Assignment returns a value for each variable, and the ticks that this took.
func Assignment(m *structure.Structure, random *rand.Rand) (model.Assignment, int64) {
	n := len(m.Variables)
	d := &draft{Structure: m, prices: m.Prices(), values: make(model.Assignment, n), placed: make([]bool, n), ticks: int64(4 * n)}
	for v := range model.Var(n) {
		d.values[v] = d.firstValue(v, random)
	}
	d.placed[model.One] = true
	// Those that leave the least choice come first.
	for i := range m.Constraints {
		switch r := m.Constraints[i].Relation.(type) {
		case *model.Circuit:
			d.visitNearest(r)
		case *model.Regular:
			d.spellCheapest(r)
		case *model.Rectangles:
			d.fillShelves(r)
		}
	}
	d.schedule()
	for i := range m.Constraints {
		switch r := m.Constraints[i].Relation.(type) {
		case *model.AllDifferent:
			d.assignDistinct(r)
		case *model.Inverse:
			d.assignInverse(r)
		default:
			if packing := structure.PackingOf(m.Model, r); packing != nil {
				d.pack(packing)
			}
		}
	}
	d.balance()
	return d.values, d.ticks
}

// firstValue leaves a Boolean false, as most are in most solutions, and spreads the integers out.
func (d *draft) firstValue(v model.Var, random *rand.Rand) int64 {
	domain := d.Domain(v)
	lo, hi := domain.Min(), domain.Max()
	switch {
	case domain.IsBinary() || lo < -maxValue || hi > maxValue:
		return domain.Ceiling(0)
	case d.prices.Slopes[v] > 0:
		return lo
	case d.prices.Slopes[v] < 0:
		return hi
	}
	return domain.Ceiling(lo + random.Int64N(hi-lo+1))
}

// allows reports whether an operand can still take a value.
func (d *draft) allows(x model.Int, value int64) bool {
	if d.placed[x.Var] {
		return d.values.Of(x) == value
	}
	_, has := d.ValueFor(x, value)
	return has
}

// place gives an operand a value for good, if it can take it.
func (d *draft) place(x model.Int, value int64) {
	if own, has := d.ValueFor(x, value); has && !d.placed[x.Var] {
		d.values[x.Var] = own
		d.placed[x.Var] = true
	}
}

// reach returns the bounds of an operand that can still be had. Without a lower one it starts at 0.
func (d *draft) reach(x model.Int) model.Range {
	if d.placed[x.Var] {
		return model.Range{Min: d.values.Of(x), Max: d.values.Of(x)}
	}
	r := d.RangeOf(x)
	if r.Min < -maxValue {
		r.Min = min(0, r.Max)
	}
	return model.Range{Min: r.Min, Max: max(min(r.Max, maxValue), r.Min)}
}

// placeLeast gives an operand its least value if it has none, and returns the one that it has.
func (d *draft) placeLeast(x model.Int) int64 {
	d.place(x, d.reach(x).Min)
	return d.values.Of(x)
}
