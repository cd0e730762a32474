package observe

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

// maxExact is the largest sum that a row follows: below it, floats add and take away without drift.
const maxExact = 1 << 50

type term struct {
	variable int32
	coef     float64
}

// use is a term as its variable sees it.
type use struct {
	row  int32
	coef float64
}

// row says that a sum is at most a constant. An equation makes two.
type row struct {
	terms []term
	limit float64
	// slack is what the constant exceeds the least sum by.
	slack, rootSlack float64
	// costCoef is the coefficient of the cost's variable.
	costCoef float64
	// heaviest is the largest coefficient, and yield the cost saved by a unit of slack on average.
	heaviest, yield float64
}

func (b bounds) least(coef float64) float64 {
	if coef < 0 {
		return coef * float64(b.hi)
	}
	return coef * float64(b.lo)
}

func (b bounds) width() float64 { return float64(b.hi) - float64(b.lo) }

// termOf writes coef * x as a term plus a constant. The term of a constant has no variable.
func (o *Observer) termOf(coef float64, x model.Int) (term, float64) {
	t, constant := o.termOfView(coef*float64(x.Scale), o.binder.Var(x.Var))
	return t, constant + coef*float64(x.Offset)
}

func (o *Observer) termOfView(coef float64, x kernel.Int) (term, float64) {
	i := o.node(x.Var)
	if i == absent {
		return term{variable: absent}, o.boundsOf(x).least(coef)
	}
	own, signed := o.variables[i].x, coef
	if own.Var != x.Var {
		signed = -coef
	}
	return term{i, signed}, coef*float64(x.Offset) - signed*float64(own.Offset)
}

// sum reads a linear relation as terms and their limit.
func (o *Observer) sum(l *model.Linear) (terms []term, limit float64) {
	terms, limit = make([]term, 0, len(l.Terms)), float64(l.Constant)
	for _, own := range l.Terms {
		t, constant := o.termOf(float64(own.Coef), own.Var.Int())
		limit -= constant
		if t.variable != absent {
			terms = append(terms, t)
		}
	}
	return terms, limit
}

// addRows adds one for a plain inequality, and two for an equation.
func (o *Observer) addRows(c *model.Constraint) {
	l := c.PlainSum()
	if l == nil {
		return
	}
	terms, limit := o.sum(l)
	magnitude := math.Abs(limit)
	for _, t := range terms {
		root := o.variables[t.variable].root
		magnitude += math.Abs(root.least(t.coef)) + math.Abs(root.least(-t.coef))
	}
	if len(terms) == 0 || magnitude > maxExact {
		return
	}
	o.addRow(terms, limit)
	if l.Comparison == model.Equal {
		terms = slices.Clone(terms)
		for i := range terms {
			terms[i].coef = -terms[i].coef
		}
		o.addRow(terms, -limit)
	}
}

func (o *Observer) addRow(terms []term, limit float64) {
	r := row{terms: terms, limit: limit, slack: limit}
	for _, t := range terms {
		v := &o.variables[t.variable]
		v.uses = append(v.uses, use{int32(len(o.rows)), t.coef})
		r.slack -= v.root.least(t.coef)
		r.heaviest = max(r.heaviest, math.Abs(t.coef))
		if t.variable == o.cost {
			r.costCoef += t.coef
		}
	}
	r.rootSlack = r.slack
	o.rows = append(o.rows, r)
}

// gain is the cost saved by the step of a term's variable that takes slack.
func (o *Observer) gain(t term) float64 {
	return -o.variables[t.variable].slope * math.Copysign(1, t.coef)
}

func (o *Observer) weighRows() {
	for i := range o.rows {
		var gains, weights float64
		for _, t := range o.rows[i].terms {
			if gain := o.gain(t); gain > 0 {
				gains, weights = gains+gain, weights+math.Abs(t.coef)
			}
		}
		o.rows[i].yield = share(gains, weights)
	}
}

// share is part / whole, or 0 of nothing.
func share(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return part / whole
}

// squash maps any number into -1..1.
func squash(x float64) float32 { return float32(x / (1 + math.Abs(x))) }

func flag(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
