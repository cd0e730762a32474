package observe

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// maxSlope keeps products of coefficients finite.
const maxSlope = 1e30

// deriveSlopes estimates how each variable moves the cost: through the rows that hold the cost
// back, and from there breadth first through the constraints that define variables.
func (o *Observer) deriveSlopes(b *post.Binder, cost kernel.Int) {
	if o.cost == absent {
		return
	}
	definitions := o.definitions(b)
	var queue []int32
	queued, done := make([]bool, len(o.variables)), make([]bool, len(o.variables))
	add := func(t term) {
		if t.variable == absent || done[t.variable] {
			return
		}
		v := &o.variables[t.variable]
		if v.slope = max(-maxSlope, min(v.slope+t.coef, maxSlope)); !queued[t.variable] {
			queued[t.variable], queue = true, append(queue, t.variable)
		}
	}
	own, _ := o.termOfView(1, cost)
	add(own)
	for next := 0; next < len(queue); next++ {
		i := queue[next]
		done[i] = true
		if definitions[i] != nil {
			o.passThrough(b, definitions[i], i, add)
		} else if i == o.cost {
			for _, u := range o.variables[i].uses {
				if u.coef*own.coef < 0 {
					o.passAlong(o.rows[u.row].terms, i, add)
				}
			}
		}
	}
	for _, i := range queue[1:] {
		v := &o.variables[i]
		o.steepest = max(o.steepest, math.Abs(v.slope)*v.root.width())
		if len(v.prices) > 0 {
			o.steepest = max(o.steepest, slices.Max(v.prices)-slices.Min(v.prices))
		}
	}
}

// definitions returns the constraint that defines each variable, if any.
func (o *Observer) definitions(b *post.Binder) []*flatzinc.Constraint {
	definitions := make([]*flatzinc.Constraint, len(o.variables))
	for i := range b.Model.Constraints {
		if c := &b.Model.Constraints[i]; c.Defines != flatzinc.NoVariable && !b.Model.Absorbed[i] {
			if v := o.node(b.RootOf(int(c.Defines)).Var); v != absent {
				definitions[v] = c
			}
		}
	}
	return definitions
}

// passAlong hands the slope of one variable of a tight sum on to the others.
func (o *Observer) passAlong(terms []term, from int32, add func(term)) {
	if own := slices.IndexFunc(terms, func(t term) bool { return t.variable == from }); own >= 0 {
		o.variables[from].summed = true
		for _, t := range terms {
			add(term{t.variable, -o.variables[from].slope * t.coef / terms[own].coef})
		}
	}
}

// passThrough hands the slope of a variable on to those that define it.
func (o *Observer) passThrough(b *post.Binder, c *flatzinc.Constraint, from int32, add func(term)) {
	result, _ := o.termOf(b, 1, flatzinc.Expr{Kind: flatzinc.Var, Value: int64(c.Defines)})
	slope := o.variables[from].slope / result.coef
	var operands []flatzinc.Expr
	switch c.Name {
	case "int_max", "int_min":
		operands = c.Args[:2]
	case "array_int_maximum", "array_int_minimum":
		operands = b.Model.Array(c.Args[1])
	case "array_int_element":
		if index, offset := o.termOf(b, 1, c.Args[0]); index.variable != absent {
			o.addPrices(index, offset, slope, b.Model.Array(c.Args[1]))
			add(term{variable: index.variable})
		}
	default:
		terms, _ := o.linear(b, c)
		o.passAlong(terms, from, add)
	}
	for _, e := range operands {
		t, _ := o.termOf(b, slope, e)
		add(t)
	}
}

func (o *Observer) addPrices(index term, offset, slope float64, table []flatzinc.Expr) {
	v := &o.variables[index.variable]
	if v.root.width() >= float64(len(table)) {
		return
	}
	if v.prices == nil {
		v.prices = make([]float64, v.root.hi-v.root.lo+1)
	}
	for k := range v.prices {
		if at := index.coef*float64(v.root.lo+int64(k)) + offset; at >= 1 && at <= float64(len(table)) {
			v.prices[k] += slope * float64(table[int(at)-1].Value)
		}
	}
}

// price is what a value adds to the cost, up to a constant.
func (v *variable) price(value int64) float64 {
	price := v.slope * (float64(value) - float64(v.root.lo))
	if v.prices != nil {
		price += v.prices[value-v.root.lo]
	}
	return price
}
