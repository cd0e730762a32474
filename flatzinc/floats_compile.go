package flatzinc

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/floats"
)

// system returns the floats of the model. An integer model never has one.
func (c *compiler) system() *floats.System {
	if c.floats == nil {
		c.floats = floats.New(c.output)
		c.columnOf = make([]int32, len(c.input.Variables))
	}
	return c.floats
}

// declareFloats gives each float variable a column. A domain with gaps is a disjunction.
func (c *compiler) declareFloats() {
	for i := range c.input.Variables {
		if !c.input.Variables[i].Float {
			continue
		}
		domain, hull := c.input.floatDomains[int64(i)], interval.Empty
		for _, r := range domain {
			hull = hull.Hull(r)
		}
		column := c.system().Variable(model.Var(i+1), hull)
		c.columnOf[i] = column
		if len(domain) > 1 {
			c.floats.Confine(column, domain)
		}
	}
}

func (c *compiler) column(e Expr) int32 {
	if e.Kind == Var {
		return c.columnOf[e.Value]
	}
	return c.system().Constant(e.number())
}

func (c *compiler) float(i int) int32 { return c.column(c.args[i]) }

func (c *compiler) columns(i int) []int32 {
	columns := make([]int32, len(c.array(i)))
	for k, e := range c.array(i) {
		columns[k] = c.column(e)
	}
	return columns
}

// readSplits reads float_search. Its variables are taken in order.
func (c *compiler) readSplits(array, precision, value Expr) bool {
	if !c.input.isFloatArray(array) || precision.Kind != Float {
		return false
	}
	choice := lookUp(c, valueChoices, value, "indomain_split")
	for _, e := range c.input.Array(array) {
		split := model.Split{Column: c.column(e), Precision: precision.Float(), UpperFirst: choice == model.UpperHalf || choice == model.MaxValue}
		c.floats.Splits = append(c.floats.Splits, split)
	}
	return true
}

func (c *compiler) readFloatHints(array, hints Expr) bool {
	m := c.input
	if !m.isFloatArray(array) || !m.isFloatArray(hints) || len(m.Array(array)) != len(m.Array(hints)) {
		return false
	}
	for k, e := range m.Array(array) {
		if value := m.Array(hints)[k]; e.Kind == Var && value.Kind == Float {
			c.floats.Hints = append(c.floats.Hints, model.Hint{Column: c.column(e), Value: value.Float()})
		}
	}
	return true
}

func (m *Model) isFloatArray(e Expr) bool {
	return e.Kind == Array && !slices.ContainsFunc(m.Array(e), func(item Expr) bool { return !m.isFloat(item) })
}

// finishFloats returns nil for a model without any.
func (c *compiler) finishFloats(tolerance float64) *model.Floats {
	if c.floats == nil {
		return nil
	}
	return c.floats.Finish(tolerance)
}
