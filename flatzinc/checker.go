package flatzinc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seapearl/seapearl-go/model"
)

// Checker holds assignments against a model as it was read. It is safe for concurrent use.
type Checker struct {
	// Tolerance applies to floats.
	Tolerance float64

	model *Model
	// definitions has the index of each constraint's predicate.
	definitions []int32
	orders      *rowOrders
}

// NewChecker validates a model. A fault is an *Error.
func NewChecker(m *Model) (*Checker, error) {
	_, checker, err := m.compile(model.DefaultTolerance, false)
	return checker, err
}

// resolve finds each constraint's predicate by its name and the types of its arguments, and checks
// the type of the objective.
func resolve(m *Model) (*Checker, error) {
	predicates := predicates()
	c := &Checker{model: m, definitions: make([]int32, len(m.Constraints)), orders: newRowOrders()}
	byName := make(map[string][]int32, len(predicates))
	for i, p := range predicates {
		byName[p.Name] = append(byName[p.Name], int32(i))
	}
	types := newTypeChecker(m)
	var overloads []int32
	for i := range m.Constraints {
		constraint := &m.Constraints[i]
		if i == 0 || constraint.Name != m.Constraints[i-1].Name {
			overloads = byName[constraint.Name]
		}
		at := slices.IndexFunc(overloads, func(p int32) bool { return types.allFit(&predicates[p], constraint.Args) })
		if at < 0 {
			return nil, &Error{m.File, int(constraint.Line), whyUnresolved(types, constraint, overloads)}
		}
		c.definitions[i] = overloads[at]
	}
	if objective := m.Solve.Objective; m.Solve.Goal != Satisfy && !types.fits(objective, VarInt) && !types.fits(objective, VarFloat) {
		return nil, &Error{m.File, int(m.Solve.Line), "the objective must be a number, not " + m.describe(objective)}
	}
	return c, nil
}

func whyUnresolved(types *typeChecker, constraint *Constraint, overloads []int32) string {
	if len(overloads) == 0 {
		return "unknown constraint " + quote(constraint.Name)
	}
	var arities []string
	for _, overload := range overloads {
		p := &predicates()[overload]
		if len(p.Params) == len(constraint.Args) {
			return types.misfit(p, constraint.Args)
		}
		arities = append(arities, strconv.Itoa(len(p.Params)))
	}
	return fmt.Sprintf("%s takes %s arguments, not %d", constraint.Name, strings.Join(slices.Compact(arities), " or "), len(constraint.Args))
}

// Check returns nil if a is a solution, else an *Error for the first domain or constraint that it violates.
func (c *Checker) Check(a Assignment) error {
	m := c.model
	hasSets := func() bool { return slices.ContainsFunc(m.Variables, func(v Variable) bool { return v.Set }) }
	if len(a) < len(m.Variables) || len(a) > len(m.Variables) && !hasSets() {
		return &Error{m.File, 0, fmt.Sprintf("the assignment has %d values for %d variables", len(a), len(m.Variables))}
	}
	for i, value := range a[:len(m.Variables)] {
		switch v := &m.Variables[i]; {
		case v.Float:
			if number := a.Float(Expr{int64(i), Var}); !admitsFloat(m.floatDomains[int64(i)], number, c.Tolerance) {
				return &Error{m.File, 0, fmt.Sprintf("the value %g is outside the domain of %s", number, quote(v.Name))}
			}
		case v.Set:
			if !m.admitsSet(a, i) {
				return &Error{m.File, 0, "the value of " + quote(v.Name) + " is no set within its universe"}
			}
		case !v.Domain.Contains(value):
			return &Error{m.File, 0, fmt.Sprintf("the value %d is outside the domain of %s", value, quote(v.Name))}
		}
	}
	predicates := predicates()
	for i, p := range c.definitions {
		if constraint := &m.Constraints[i]; !predicates[p].Holds(Values{m, constraint.Args, a, c.Tolerance, c.orders}) {
			return &Error{m.File, int(constraint.Line), "the constraint " + constraint.Name + " is violated"}
		}
	}
	return nil
}
