// Package ray proves that a solution can be improved without end. An LP suggests a direction,
// which is then made exact and checked in rational numbers. Some multiple of it is integral.
package ray

import (
	"math"
	"math/big"
	"slices"

	"github.com/seapearl/seapearl-go/internal/exact"
	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/floats"
)

// Cone is the directions in which a solution can move for ever. Only sums may change on the way.
// Each variable has a step, and that of a float's code is the step of the float.
type Cone struct {
	solution model.Assignment
	// steps are within -1..1, by variable.
	steps []interval.Interval
	rows  []row
	cost  model.Int
}

// row requires a sum of steps to be at most zero, or zero.
type row struct {
	terms []exact.Term
	equal bool
}

// Of returns the cone of a solution, or nil if the cost plainly cannot fall for ever. The system may be nil.
func Of(m *model.Model, system *model.Reals, solution model.Assignment) *Cone {
	c := &Cone{solution: solution, cost: m.Cost()}
	if c.cost.IsConstant() || system == nil && !c.lowers(integerSteps(m.Domain(c.cost.Var))) {
		return nil
	}
	for _, v := range m.Variables {
		c.steps = append(c.steps, integerSteps(v.Domain))
	}
	if system != nil {
		c.openFloats(system)
	}
	for i := range m.Constraints {
		c.holdOperands(&m.Constraints[i])
	}
	if !c.lowers(c.steps[c.cost.Var]) {
		return nil
	}
	for i := range m.Constraints {
		c.addSum(&m.Constraints[i])
	}
	if system != nil {
		c.addRows(system)
	}
	return c
}

// lowers reports whether some of the steps of the cost's variable lower the cost.
func (c *Cone) lowers(steps interval.Interval) bool {
	return steps.Mul(interval.Point(float64(c.cost.Scale))).Min < 0
}

func integerSteps(domain model.IntSet) interval.Interval {
	return stepsOf(domain.Min() == -model.Infinity, domain.Max() == model.Infinity)
}

func stepsOf(down, up bool) (steps interval.Interval) {
	if down {
		steps.Min = -1
	}
	if up {
		steps.Max = 1
	}
	return steps
}

func (c *Cone) moves(v model.Var) bool { return !c.steps[v].IsPoint() }

func (c *Cone) openFloats(system *model.Reals) {
	for _, column := range system.Columns {
		if !column.Integer && !column.X.IsConstant() {
			c.steps[column.X.Var] = stepsOf(math.IsInf(column.Range.Min, -1), math.IsInf(column.Range.Max, 1))
		}
	}
	for _, f := range system.Functions {
		for _, j := range [...]int32{f.X, f.Y, f.Result} {
			c.steps[system.Columns[j].X.Var] = interval.Point(0)
		}
	}
}

func (c *Cone) holdOperands(constraint *model.Constraint) {
	switch constraint.Relation.(type) {
	case *model.Reals, *model.Linear, *model.Clause:
	default:
		for _, v := range constraint.AppendVars(nil) {
			c.steps[v] = interval.Point(0)
		}
	}
}

func (c *Cone) addSum(constraint *model.Constraint) {
	l, isLinear := constraint.Relation.(*model.Linear)
	enforced := c.solution.IsTrue(constraint.Enforcer)
	if !isLinear || !enforced && !constraint.Reified {
		return
	}
	if !enforced {
		l = l.Negation().(*model.Linear)
	}
	r := row{equal: l.Comparison != model.AtMost}
	for _, t := range l.Terms {
		if c.moves(t.Var) {
			r.terms = append(r.terms, exact.Term{Coef: big.NewRat(t.Coef, 1), Index: int32(t.Var)})
		}
	}
	c.rows = append(c.rows, r)
}

func (c *Cone) addRows(system *model.Reals) {
	for _, given := range system.Rows {
		r := row{equal: given.Sense == model.Exactly}
		for _, t := range given.Terms {
			if x := system.Columns[t.Column].X; !x.IsConstant() && c.moves(x.Var) {
				coef := floats.Rational(t.Coef)
				r.terms = append(r.terms, exact.Term{Coef: coef.Mul(coef, big.NewRat(x.Scale, 1)), Index: int32(x.Var)})
			}
		}
		if c.solution.IsTrue(given.Enforcer) {
			c.rows = append(c.rows, r)
		}
	}
}

// Program returns the LP for the steepest direction. Its solutions have the steps as floats, by variable.
func (c *Cone) Program() *model.Compiled {
	m := model.New(len(c.steps))
	m.Variables = append(m.Variables, slices.Repeat([]model.Variable{{Domain: model.SetOf(0)}}, len(c.steps)-1)...)
	system := floats.New(m)
	columns := make([]int32, len(c.steps))
	for v, steps := range c.steps {
		if !steps.IsPoint() {
			columns[v] = system.Variable(model.Var(v), steps)
		}
	}
	for _, r := range c.rows {
		sum := model.Row{}
		if r.equal {
			sum.Sense = model.Exactly
		}
		for _, t := range r.terms {
			coef, _ := t.Coef.Float64()
			sum.Terms = append(sum.Terms, model.RealTerm{Coef: coef, Column: columns[model.Var(t.Index)]})
		}
		if len(sum.Terms) > 0 {
			system.Compare(sum, false)
		}
	}
	system.Objective = columns[c.cost.Var]
	m.Goal = model.Minimize
	if c.cost.Scale < 0 {
		m.Goal = model.Maximize
	}
	// Confirms is the check.
	return &model.Compiled{Model: m, Floats: system.Finish(model.DefaultTolerance), Inputs: len(c.steps) - 1, Check: func(model.Assignment) error { return nil }}
}
