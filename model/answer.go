package model

import (
	"errors"
	"fmt"
)

// Answer is a solution of a built model.
type Answer struct {
	problem *Compiled
	values  Assignment
}

// Answer returns a solution of the problem, which keeps the values.
func (c *Compiled) Answer(values Assignment) Answer { return Answer{c, values} }

var errNoSolution = errors.New("there is no solution to read")

// Evaluate returns the value of an expression, or why it has none in this solution.
func (a Answer) Evaluate(e Expr) (int64, error) {
	switch {
	case a.problem == nil:
		return 0, errNoSolution
	case e.owner != nil && e.owner != a.problem.builder:
		return 0, errOtherModel
	}
	value := e.constant
	for t := e.terms; t != nil; t = t.rest {
		if int(t.Var) >= len(a.values) {
			return 0, errors.New("a variable is newer than the solution")
		}
		value = e.mulAdd(t.Coef, a.values[t.Var], value)
	}
	return value, e.err
}

// Value is Evaluate for an expression that is known to have a value. Like an index out of range, any other panics.
func (a Answer) Value(e Expr) int64 {
	value, err := a.Evaluate(e)
	if err != nil {
		panic("model: " + err.Error())
	}
	return value
}

// IsTrue is Value for a Boolean.
func (a Answer) IsTrue(b Bool) bool { return a.Value(b.Int()) != 0 }

// Named returns the value of the variable with a name, a Boolean as 0 or 1.
func (a Answer) Named(name string) (int64, error) {
	if a.problem == nil {
		return 0, errNoSolution
	}
	v, known := a.problem.names[name]
	if !known {
		return 0, fmt.Errorf("no variable is named %q", name)
	}
	return a.values[v], nil
}
