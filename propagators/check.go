package propagators

import (
	"fmt"
	"reflect"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Violation returns 0 if a constraint holds, and else how far it is from that.
func Violation(m *post.Meter, c *model.Constraint, rule *post.Entry) int64 {
	switch {
	case m.IsTrue(c.Enforcer):
		return rule.Violation(m, c.Relation)
	case c.Reified:
		return arith.Bit(rule.Violation(m, c.Relation) == 0)
	}
	return 0
}

// Check returns an error for the first domain or constraint that an assignment violates.
// It shares no logic with presolve or propagation.
func Check(m *model.Model, values model.Assignment) error {
	for v, value := range values {
		if !m.Domain(model.Var(v)).Contains(value) {
			return fmt.Errorf("the value %d is outside the domain of variable %d", value, v)
		}
	}
	meter := &post.Meter{Assignment: values}
	var rules Rules
	for i := range m.Constraints {
		c := &m.Constraints[i]
		if Violation(meter, c, rules.Of(c.Relation)) > 0 {
			return fmt.Errorf("constraint %d (%s) is violated", c.Source, reflect.TypeOf(c.Relation).Elem().Name())
		}
	}
	return nil
}
