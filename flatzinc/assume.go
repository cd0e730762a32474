package flatzinc

import (
	"errors"
	"slices"
	"strconv"

	"github.com/seapearl/seapearl-go/model"
)

const assumeName = "fzn_assume"

// assumeGlobals makes assumptions plain constraints. They differ only once the model has been refuted.
func assumeGlobals() []Predicate {
	return []Predicate{{assumeName, []Param{VarBools}, func(v Values) bool { return !has(v, 0, 0) },
		func(c *compiler) model.Relation { return &model.Conjunction{Lits: c.lits(0)} }}}
}

// Literal implements model.Assumption, for a Boolean of the model that was compiled. An introduced one is
// refused, as its definition may have been weakened.
func (e Expr) Literal(problem *model.Compiled) (model.Lit, error) {
	switch {
	case e.Kind == Bool && e.Value != 0:
		return model.True, nil
	case e.Kind == Bool:
		return model.False, nil
	case e.Kind == Var && 0 <= e.Value && e.Value < int64(problem.Inputs) && !problem.Model.Variables[e.Value+1].Introduced:
		return operand(e).Var.Lit().Literal(problem)
	}
	return model.False, errors.New("an assumption must be a Boolean of the model that is not introduced")
}

// Without returns a copy of the model that lacks the calls of one predicate and has no objective, and those calls.
// Their variables become the model's own, so that they can be assumed.
func (m *Model) Without(name string) (*Model, []Constraint) {
	rest := *m
	rest.Solve.Goal = Satisfy
	rest.Constraints = nil
	rest.Variables = slices.Clone(m.Variables)
	var calls []Constraint
	for _, c := range m.Constraints {
		if c.Name == name {
			calls = append(calls, c)
			rest.adopt(c.Args)
		} else {
			rest.Constraints = append(rest.Constraints, c)
		}
	}
	return &rest, calls
}

func (m *Model) adopt(args []Expr) {
	for _, e := range args {
		switch e.Kind {
		case Var:
			m.Variables[e.Value].Introduced = false
		case Array:
			m.adopt(m.Array(e))
		default:
		}
	}
}

// Assumes reports whether the model calls MiniZinc's assume.
func (m *Model) Assumes() bool {
	return slices.ContainsFunc(m.Constraints, func(c Constraint) bool { return c.Name == assumeName })
}

// Unassumed returns a model that compiles without its assumptions and its objective, and the assumptions.
func (m *Model) Unassumed() (*Model, []Expr) {
	rest, calls := m.Without(assumeName)
	var assumptions []Expr
	for _, call := range calls {
		assumptions = append(assumptions, m.Array(call.Args[0])...)
	}
	return rest, assumptions
}

// AppendCore appends the line that tells MiniZinc which assumptions conflict.
func (m *Model) AppendCore(text []byte, core []Expr) []byte {
	text = append(text, "%%%mzn-core: ["...)
	for i, e := range core {
		if i > 0 {
			text = append(text, ", "...)
		}
		if e.Kind == Var {
			text = append(text, m.Variables[e.Value].Name...)
		} else {
			text = strconv.AppendBool(text, e.Value != 0)
		}
	}
	return append(text, "]\n"...)
}
