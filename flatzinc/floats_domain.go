package flatzinc

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
)

var anyFloat = []interval.Interval{interval.Whole}

// floatRange reads the ends of a range as floats, whatever their spelling.
func floatRange(low, high Expr) interval.Interval {
	end := func(e Expr) float64 {
		if isInfinite(e) {
			return math.Inf(int(e.Value >> 62))
		}
		return e.number()
	}
	return interval.Interval{Min: end(low), Max: end(high)}
}

// floatSet returns the union of b.floatRanges and of some that are written as integers. It is an
// annotation whose arguments are their ends, since only a domain or an annotation can use it.
func (b *builder) floatSet(integers []Range) Expr {
	for _, r := range integers {
		b.floatRanges = append(b.floatRanges, floatRange(Expr{r.Min, Int}, Expr{r.Max, Int}))
	}
	ends := make([]Expr, 0, 2*len(b.floatRanges))
	for _, r := range b.floatRanges {
		ends = append(ends, NewFloat(r.Min), NewFloat(r.Max))
	}
	b.floatRanges = b.floatRanges[:0]
	return b.model.NewCall("float_set", ends...)
}

// floatDomain reads a set as ranges of floats, none of them empty.
func (b *builder) floatDomain(set Expr) []interval.Interval {
	if set.Kind == Set {
		set = b.floatSet(b.model.Set(set))
	}
	domain := []interval.Interval{}
	for ends := b.model.Call(set).Args; len(ends) >= 2; ends = ends[2:] {
		if r := floatRange(ends[0], ends[1]); !r.IsEmpty() && r.Min <= math.MaxFloat64 && r.Max >= -math.MaxFloat64 {
			domain = append(domain, r)
		}
	}
	return domain
}

// newFloat adds a float variable.
func (b *builder) newFloat(d *declaration, domain []interval.Interval) Expr {
	v := Expr{int64(b.variables.add(Variable{Name: d.name, Domain: floatSlot, Introduced: d.introduced, Float: true})), Var}
	if b.model.floatDomains == nil {
		b.model.floatDomains = map[int64][]interval.Interval{}
	}
	b.model.floatDomains[v.Value] = domain
	return v
}

// floatSlot is the domain of a float's variable in the typed model, which takes no part in the search.
var floatSlot = IntSet{{Min: 0, Max: 0}}

// assignFloat is assign for a float variable or constant.
func (b *builder) assignFloat(d *declaration, value Expr) Expr {
	const rounding = 1e-12
	switch {
	case d.ranges == nil:
	case value.Kind == Var:
		b.model.floatDomains[value.Value] = intersection(b.model.floatDomains[value.Value], d.ranges)
	case admitsFloat(d.ranges, value.Float(), rounding):
	case d.variable:
		// The model is well formed and has no solution, which an empty domain says.
		return b.newFloat(d, nil)
	default:
		b.failAt(d.line, "the value of "+quote(d.name)+" is outside its declared domain")
	}
	return value
}

func intersection(first, second []interval.Interval) (common []interval.Interval) {
	for _, a := range first {
		for _, b := range second {
			if both := a.Meet(b); !both.IsEmpty() {
				common = append(common, both)
			}
		}
	}
	return common
}
