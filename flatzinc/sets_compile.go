package flatzinc

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc/internal/sets"
	"github.com/seapearl/seapearl-go/model"
)

// setCompiler is the part of a compiler that deals with sets.
type setCompiler struct {
	sets *sets.System
	// setVariables is by variable, and nil in a model without any.
	setVariables []*sets.Set
	setConstants map[int64]*sets.Set
	// showsCoarseSet says that the outputs cannot take all their values.
	showsCoarseSet bool
}

// declareSets leaves each set's own variable of the typed model without a part.
func (c *compiler) declareSets() {
	c.sets = sets.New(c.output)
	c.setConstants = map[int64]*sets.Set{}
	for i := range c.input.Variables {
		v := &c.input.Variables[i]
		if !v.Set {
			continue
		}
		if c.setVariables == nil {
			c.setVariables = make([]*sets.Set, len(c.input.Variables))
		}
		c.setVariables[i] = c.sets.Variable(v.Name, v.Domain, v.Introduced)
		c.output.Variables[i+1] = model.Variable{Domain: model.SetOf(0), Introduced: true}
	}
}

func (c *compiler) setOf(e Expr) *sets.Set {
	if e.Kind == Var {
		return c.setVariables[e.Value]
	}
	if c.setConstants[e.Value] == nil {
		c.setConstants[e.Value] = sets.Constant(c.input.Set(e))
	}
	return c.setConstants[e.Value]
}

func (c *compiler) setsOf(items ...Expr) []*sets.Set {
	operands := make([]*sets.Set, len(items))
	for i, e := range items {
		operands[i] = c.setOf(e)
	}
	return operands
}

// state keeps the call at hand until all sets are lowered, so it has no relation yet.
func (c *compiler) state(s sets.Statement) model.Relation {
	s.Truth = c.constraint.Enforcer
	s.Source = c.constraint.Source
	c.fault = c.sets.Add(s)
	return nil
}

// decoder returns what turns a solution into an Assignment with its sets, or nil if there are none.
func (c *compiler) decoder() func(model.Assignment) []int64 {
	variables := c.setVariables
	if variables == nil {
		return nil
	}
	return func(values model.Assignment) []int64 {
		a := Assignment(slices.Clone(values[1:][:len(variables)]))
		for i, s := range variables {
			if s != nil {
				a = a.WithSet(Expr{int64(i), Var}, s.Value(values))
			}
		}
		return a
	}
}

// isSetArray reports whether an argument of an annotation is an array of sets, and not empty.
func (c *compiler) isSetArray(e Expr) bool {
	return e.Kind == Array && len(c.input.Array(e)) > 0 &&
		!slices.ContainsFunc(c.input.Array(e), func(item Expr) bool { return !c.input.isSet(item) })
}

// readSetSearch takes the sets in order, whatever the choice of variables.
func (c *compiler) readSetSearch(array, value Expr) bool {
	if !c.isSetArray(array) {
		return array.Kind == Array && len(c.input.Array(array)) == 0
	}
	choice := lookUp(c, valueChoices, value, "indomain_min")
	var steps []model.Step
	for _, e := range c.input.Array(array) {
		if e.Kind != Var {
			continue
		}
		step := c.sets.Branch(c.setOf(e), choice)
		if last := len(steps) - 1; last >= 0 && steps[last].Value == step.Value {
			steps[last].Vars = append(steps[last].Vars, step.Vars...)
		} else {
			steps = append(steps, step)
		}
	}
	c.output.Search.Steps = append(c.output.Search.Steps, steps...)
	return true
}

func (c *compiler) readSetWarmStart(array, hints Expr) bool {
	variables := c.input.Array(array)
	if !c.isSetArray(hints) || len(c.input.Array(hints)) != len(variables) {
		return false
	}
	step := model.Step{IsHint: true}
	for i, hint := range c.input.Array(hints) {
		if variables[i].Kind == Var && hint.Kind == Set {
			s := c.setOf(variables[i])
			step.Vars = append(step.Vars, s.Operands()...)
			step.Hints = append(step.Hints, c.sets.Hints(s, c.input.Set(hint))...)
		}
	}
	c.addStep(step)
	return true
}
