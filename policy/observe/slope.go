package observe

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// maxSlope keeps products of coefficients finite.
const maxSlope = 1e30

// deriveSlopes estimates how each variable moves the cost: through the rows that hold the cost
// back, and from there breadth first through the constraints that define variables.
func (o *Observer) deriveSlopes(cost kernel.Int) {
	if o.cost == absent {
		return
	}
	definitions := o.definitions()
	var queue []int32
	queued := make([]bool, len(o.variables))
	done := make([]bool, len(o.variables))
	add := func(t term) {
		if t.variable == absent || done[t.variable] {
			return
		}
		v := &o.variables[t.variable]
		v.slope = max(-maxSlope, min(v.slope+t.coef, maxSlope))
		if !queued[t.variable] {
			queued[t.variable] = true
			queue = append(queue, t.variable)
		}
	}
	own, _ := o.termOfView(1, cost)
	add(own)
	for next := 0; next < len(queue); next++ {
		i := queue[next]
		done[i] = true
		if definitions[i] != nil {
			o.passThrough(definitions[i], i, add)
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

// definitions returns the constraint that defines each variable of the graph, if any.
func (o *Observer) definitions() []*model.Constraint {
	m := o.binder.Model
	definitions := make([]*model.Constraint, len(o.variables))
	for v, at := range m.Definitions() {
		if node := o.node(o.binder.Var(model.Var(v)).Var); node != absent && at != structure.None {
			definitions[node] = &m.Constraints[at]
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
func (o *Observer) passThrough(c *model.Constraint, from int32, add func(term)) {
	if l := c.PlainSum(); l != nil {
		terms, _ := o.sum(l)
		o.passAlong(terms, from, add)
	}
	f, isFunction := c.Relation.(model.Function)
	if !isFunction {
		return
	}
	result, _ := o.termOf(1, f.Output())
	if result.variable != from {
		return
	}
	slope := o.variables[from].slope / result.coef
	switch r := f.(type) {
	case *model.Maximum:
		for _, x := range r.Items {
			t, _ := o.termOf(slope, x)
			add(t)
		}
	case *model.Lookup:
		if index, offset := o.termOf(1, r.Index); index.variable != absent {
			o.addPrices(index, offset-float64(r.First), slope, r.Values)
			add(term{variable: index.variable})
		}
	}
}

func (o *Observer) addPrices(index term, offset, slope float64, table []int64) {
	v := &o.variables[index.variable]
	if v.root.width() >= float64(len(table)) {
		return
	}
	if v.prices == nil {
		v.prices = make([]float64, v.root.hi-v.root.lo+1)
	}
	for k := range v.prices {
		if at := index.coef*float64(v.root.lo+int64(k)) + offset; at >= 0 && at < float64(len(table)) {
			v.prices[k] += slope * float64(table[int(at)])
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
