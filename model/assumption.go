package model

import "errors"

// Assumption is a Boolean that a search can take to be true for a while: a Bool, or a flatzinc.Expr.
type Assumption interface {
	// Literal returns the Boolean in the typed form of its problem.
	Literal(problem *Compiled) (Lit, error)
}

// Literal implements Assumption.
func (b Bool) Literal(problem *Compiled) (Lit, error) {
	if b.owner != nil && b.owner != problem.builder {
		return False, errOtherModel
	}
	return b.lit.Literal(problem)
}

// Literal implements Assumption.
func (l Lit) Literal(problem *Compiled) (Lit, error) {
	if uint64(l.Var()) >= uint64(len(problem.Variables)) {
		return False, errors.New("an assumption is no variable of the model as the solver took it")
	}
	if !problem.IsBoolean(l.Var()) {
		return False, errors.New("an assumption must be a Boolean")
	}
	return l, nil
}

// IsBoolean reports whether a variable has no value but 0 and 1.
func (m *Model) IsBoolean(v Var) bool {
	d := m.Domain(v)
	return len(d) == 0 || d.Min() >= 0 && d.Max() <= 1
}

// Holds reports whether a literal of the typed form is true in the solution.
func (a Answer) Holds(l Lit) bool { return a.values.IsTrue(l) }
