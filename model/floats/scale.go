package floats

import (
	"math"
	"math/big"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// fraction is a column as an integer over a denominator, which is 0 while that is unknown.
type fraction struct {
	x           model.Int
	denominator int64
	// error is how far that may be from the column.
	error float64
}

// rule is a constraint that can be written in integers once its inputs are fractions.
type rule struct {

	// unknown counts the inputs that are no fractions yet, of which it may define so many as spare.
	unknown, spare int
	write          func()
	written        bool
}

// scaler tries to write a whole system in integers.
type scaler struct {
	*System
	fractions []fraction
	rules     []rule
	readers   [][]int32 // by column
	ready     []int32
	// grid is the denominator to round to, or 0.
	grid      int64
	mostError float64
	// failed says that a number is out of reach, and coarse that it was an error.
	failed, coarse bool
}

func (s *System) newScaler(grid int64, mostError float64) *scaler {
	n := len(s.columns)
	return &scaler{System: s, grid: grid, mostError: mostError, fractions: make([]fraction, n), readers: make([][]int32, n)}
}

// scale succeeds if every float follows from integers by sums, products and choices, in numbers
// that stay small. Otherwise it leaves the model as it was.
func (z *scaler) scale() bool {
	variables, constraints := len(z.model.Variables), len(z.model.Constraints)
	z.listRules()
	z.defineGiven()
	for i := 0; i < len(z.ready) && !z.failed; i++ {
		if r := &z.rules[z.ready[i]]; !r.written {
			r.written = true
			r.write()
		}
	}
	if z.failed || slices.ContainsFunc(z.fractions, func(f fraction) bool { return f.denominator == 0 }) {
		z.model.Variables = z.model.Variables[:variables]
		z.model.Constraints = z.model.Constraints[:constraints]
		return false
	}
	return true
}

func (z *scaler) listRules() {
	for _, sum := range z.sums {
		defines := sum.Sense == model.Exactly && sum.Enforcer == model.True
		z.addRule(columnsOf(sum.Terms), int(arith.Bit(defines)), func() { z.writeSum(sum) })
	}
	for _, c := range z.choices {
		z.addRule(columnsOf(c.items), 0, func() { z.writeChoice(c) })
	}
	for _, f := range z.functions {
		z.addRule([]int32{f.X, f.Y}, 0, func() { z.writeProduct(f) })
	}
}

func (z *scaler) addRule(inputs []int32, spare int, write func()) {
	id := int32(len(z.rules))
	z.rules = append(z.rules, rule{unknown: len(inputs), spare: spare, write: write})
	for _, column := range inputs {
		z.readers[column] = append(z.readers[column], id)
	}
	if len(inputs) <= spare {
		z.ready = append(z.ready, id)
	}
}

func (z *scaler) defineGiven() {
	for j, c := range z.columns {
		switch {
		case c.Integer:
			z.define(int32(j), fraction{x: c.X, denominator: 1})
		case c.Range.IsPoint() && c.Range.IsFinite():
			z.define(int32(j), z.constant(c.Range.Min))
		}
	}
}

func (z *scaler) define(column int32, f fraction) {
	z.fractions[column] = f
	for _, id := range z.readers[column] {
		r := &z.rules[id]
		r.unknown--
		if r.unknown == r.spare {
			z.ready = append(z.ready, id)
		}
	}
}

func (z *scaler) integers(fractions []*big.Rat) ([]int64, int64) {
	scaled, multiple, ok := integers(fractions)
	z.failed = z.failed || !ok
	return scaled, multiple
}

// newInteger returns a variable for a number that must stay exact, or have no bound at all.
func (z *scaler) newInteger(domain model.IntSet) model.Int {
	if len(domain) > 0 {
		for _, end := range [...]int64{domain.Min(), domain.Max()} {
			z.failed = z.failed || arith.Abs(end) > largestInteger && arith.Abs(end) != model.Infinity
		}
	}
	return z.newVariable(domain)
}

// hull returns the values of a sum. Only an unbounded variable may make it unbounded.
func (z *scaler) hull(l *model.Linear) model.IntSet {
	if slices.ContainsFunc(l.Terms, func(t model.Term) bool { return len(z.model.Domain(t.Var)) == 0 }) {
		return nil
	}
	hull := z.model.DomainOfSum(l.Terms, -l.Constant)
	open := slices.ContainsFunc(l.Terms, func(t model.Term) bool { return isOpen(z.model.Domain(t.Var)) })
	z.failed = z.failed || isOpen(hull) && !open
	return hull
}

func isOpen(d model.IntSet) bool { return d.Min() == -model.Infinity || d.Max() == model.Infinity }

// linear returns the terms less the constant, over a divisor and times a multiple that leaves integers.
// The loss is the error, before that multiple.
func (z *scaler) linear(terms []model.RealTerm, constant float64, divisor *big.Rat) (l *model.Linear, multiple int64, loss float64) {
	coefs := make([]*big.Rat, 0, len(terms)+1)
	operands := make([]model.Int, 0, len(terms)+1)
	divisorSize, _ := divisor.Float64()
	for _, t := range terms {
		coef := Rational(t.Coef)
		coefs = append(coefs, coef.Quo(coef, big.NewRat(z.fractions[t.Column].denominator, 1)))
		operands = append(operands, z.fractions[t.Column].x)
		loss += math.Abs(t.Coef/divisorSize) * z.fractions[t.Column].error
	}
	coefs = append(coefs, Rational(constant))
	for _, coef := range coefs {
		coef.Quo(coef, divisor)
	}
	scaled, multiple, rounding := z.scaleSum(coefs, append(operands, model.Constant(1)))
	loss += rounding
	z.admit(loss * max(1, math.Abs(divisorSize)))
	l = &model.Linear{}
	if z.failed {
		return l, 1, 0
	}
	l.Constant = scaled[len(terms)]
	for i, t := range terms {
		z.failed = !l.Add(scaled[i], z.fractions[t.Column].x) || z.failed
	}
	return l, multiple, loss
}

// name returns an operand that equals the terms of a sum less its constant, within a set.
func (z *scaler) name(l *model.Linear, within model.IntSet) model.Int {
	hull := z.hull(l)
	if len(hull) > 0 && within.Covers(hull) {
		switch {
		case len(l.Terms) == 0:
			return model.Constant(-l.Constant)
		case len(l.Terms) == 1 && l.Terms[0].Coef == 1 && l.Constant == 0:
			return l.Terms[0].Var.Int()
		}
	}
	total := z.newInteger(hull.Intersect(within))
	l.Add(-1, total)
	l.Comparison = model.Equal
	z.model.Constraints = append(z.model.Constraints, model.Constraint{Relation: l, Defines: total.Var})
	return total
}

func (z *scaler) writeSum(s sum) {
	at := slices.IndexFunc(s.Terms, func(t model.RealTerm) bool { return z.fractions[t.Column].denominator == 0 })
	if at >= 0 {
		unknown := s.Terms[at]
		l, denominator, loss := z.linear(slices.Delete(slices.Clone(s.Terms), at, at+1), s.Constant, Rational(-unknown.Coef))
		within := integersIn(widened(z.columns[unknown.Column].Range, loss), denominator)
		z.define(unknown.Column, fraction{z.name(l, within), denominator, loss})
		return
	}
	l, multiple, loss := z.linear(s.Terms, s.Constant, big.NewRat(1, 1))
	if loss > 0 {
		z.relax(s, l, loss*float64(multiple))
		return
	}
	l.Comparison = [...]model.Comparison{model.Exactly: model.Equal, model.Apart: model.Unequal}[s.Sense]
	l.Constant -= arith.Bit(s.Sense == model.Below)
	z.post(model.Constraint{Relation: l, Enforcer: s.Enforcer, Reified: s.reified})
}

func (z *scaler) post(c model.Constraint) {
	if settled, needed := c.Settled(); needed {
		z.model.Constraints = append(z.model.Constraints, settled)
	}
}

func (z *scaler) writeChoice(c choice) {
	units := make([]*big.Rat, len(c.items))
	var loss float64
	for i, item := range c.items {
		loss = max(loss, z.fractions[item.Column].error)
		units[i] = big.NewRat(int64(item.Coef), z.fractions[item.Column].denominator)
	}
	factors, denominator := z.integers(units)
	items := make([]model.Int, len(factors))
	var ranges []model.Range
	for i, factor := range factors {
		l := &model.Linear{}
		z.failed = !l.Add(factor, z.fractions[c.items[i].Column].x) || z.failed
		ranges = append(ranges, z.hull(l)...)
		items[i] = z.name(l, model.Unbounded)
	}
	result := z.newInteger(model.Union(ranges))
	constraint := model.Constraint{Relation: &model.Maximum{Items: items, Result: result}, Defines: result.Var}
	switch {
	case !c.indexed:
	case slices.ContainsFunc(items, func(x model.Int) bool { return !x.IsConstant() }):
		constraint.Relation = &model.Element{Index: c.index, Items: items, Result: result, First: 1}
	default:
		values := model.Assignment{1}.AppendAll(nil, items)
		constraint.Relation = &model.Lookup{Index: c.index, Values: values, Result: result, First: 1}
	}
	z.model.Constraints = append(z.model.Constraints, constraint)
	z.equate(c.result, fraction{result, denominator, loss})
}

func (z *scaler) writeProduct(f model.RealFunction) {
	x, y := z.fractions[f.X], z.fractions[f.Y]
	if f.Function == interval.Power && z.columns[f.Y].Range == interval.Point(2) {
		y = x
	} else if f.Function != interval.Product {
		z.failed = true
		return
	}
	size, denominator := arith.Mul(z.size(x.x), z.size(y.x)), arith.Mul(x.denominator, y.denominator)
	z.failed = z.failed || max(size, denominator) > largestInteger || x.error+y.error > 0
	result := z.newInteger(model.Span(-size, size))
	z.model.Constraints = append(z.model.Constraints, model.Constraint{Relation: &model.Product{X: x.x, Y: y.x, Result: result}, Defines: result.Var})
	z.equate(model.RealTerm{Coef: 1, Column: f.Result}, fraction{x: result, denominator: denominator})
}

func (z *scaler) size(x model.Int) int64 {
	if len(z.model.Domain(x.Var)) == 0 {
		return 0
	}
	r := z.model.RangeOf(x)
	return max(arith.Abs(r.Min), arith.Abs(r.Max))
}

// equate makes a term equal to a fraction, through a column of its own.
func (z *scaler) equate(t model.RealTerm, f fraction) {
	if z.failed {
		return
	}
	z.fractions = append(z.fractions, f)
	terms := []model.RealTerm{t, {Coef: -1, Column: int32(len(z.fractions) - 1)}}
	z.writeSum(sum{Row: model.Row{Terms: terms, Sense: model.Exactly}})
}

func (z *scaler) finish() *model.Floats {
	for j, c := range z.columns {
		if x := z.fractions[j].x; c.Shown && !x.IsConstant() {
			z.model.Outputs = append(z.model.Outputs, model.Output{Items: []model.Int{x}})
		}
	}
	floats := &model.Floats{Fill: func(values model.Assignment, _ []float64) float64 {
		return z.fill(values, func(column int32) float64 { return z.fractions[column].at(values.Of(z.fractions[column].x)) })
	}}
	if z.Objective != model.NoColumn {
		z.model.Objective = model.ObjectiveOf(z.fractions[z.Objective].x)
		floats.Objective = z.bound
	}
	z.hintIntegers(func(column int32) fraction { return z.fractions[column] })
	for _, split := range z.Splits {
		step := model.Step{Vars: []model.Int{z.fractions[split.Column].x}, Value: model.LowerHalf}
		if split.UpperFirst {
			step.Value = model.UpperHalf
		}
		z.model.Search.Steps = append(z.model.Search.Steps, step)
	}
	return floats
}

// bound allows for the objective's error.
func (z *scaler) bound(numerator int64) float64 {
	f := z.fractions[z.Objective]
	if z.model.Goal == model.Maximize {
		return f.at(numerator) + f.error
	}
	return f.at(numerator) - f.error
}

func (f fraction) at(numerator int64) float64 { return float64(numerator) / float64(f.denominator) }

func columnsOf(terms []model.RealTerm) []int32 {
	columns := make([]int32, len(terms))
	for i, t := range terms {
		columns[i] = t.Column
	}
	return columns
}
