// Package builtin posts FlatZinc's integer and Boolean builtins.
package builtin

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Constraints returns a row for each builtin.
func Constraints() []post.Constraint {
	rows := []post.Constraint{
		row("int_abs", postAbs),
		row("int_min", func(c *post.Call) { Maximum(c.Binder, c.Int(2).Neg(), c.Int(0).Neg(), c.Int(1).Neg()) }),
		row("int_max", func(c *post.Call) { Maximum(c.Binder, c.Int(2), c.Int(0), c.Int(1)) }),
		row("array_int_minimum", func(c *post.Call) { Maximum(c.Binder, c.Int(0).Neg(), negated(c.Ints(1))...) }),
		row("array_int_maximum", func(c *post.Call) { Maximum(c.Binder, c.Int(0), c.Ints(1)...) }),
		row("int_times", func(c *post.Call) { Product(c.Binder, c.Int(0), c.Int(1), c.Int(2)) }),
		row("int_div", postDiv),
		row("int_mod", postMod),
		row("int_pow", postPow),
		row("int_pow_fixed", postPow),
		row("array_int_element", postElement),
		row("array_bool_element", postElement),
		row("array_var_int_element", postElement),
		row("array_var_bool_element", postElement),
	}
	for _, r := range relations() {
		rows = append(rows, r.rows()...)
	}
	return rows
}

func row(name string, poster func(*post.Call)) post.Constraint {
	return post.Constraint{Predicate: flatzinc.Predicate{Name: name}, Post: poster}
}

// relation is a constraint that can be reified. A call with more than arity arguments
// has its control literal last.
type relation struct {
	name  string
	arity int
	// holds posts guard -> relation, and fails guard -> not relation.
	holds, fails func(c *post.Call, guard kernel.Lit)
	// literal, if set, returns a literal equivalent to the relation where one exists.
	literal func(*post.Call) (kernel.Lit, bool)
}

func relations() []relation {
	return append(comparisons(),
		relation{"bool_clause", 2, clauseOf(mixed).holds, clauseOf(mixed).fails, nil},
		relation{"array_bool_or", 1, clauseOf(listed).holds, clauseOf(listed).fails, nil},
		relation{"bool_or", 2, clauseOf(paired).holds, clauseOf(paired).fails, nil},
		relation{"array_bool_and", 1, clauseOf(listed).dual().fails, clauseOf(listed).dual().holds, nil},
		relation{"bool_and", 2, clauseOf(paired).dual().fails, clauseOf(paired).dual().holds, nil},
		relation{"array_bool_xor", 1, parity(kernel.True), parity(kernel.False), nil},
		relation{"set_in", 2, member, nonMember, memberLiteral},
	)
}

func (r relation) rows() []post.Constraint {
	plain := row(r.name, func(c *post.Call) {
		control := kernel.True
		if len(c.Args) > r.arity {
			control = c.Lit(r.arity)
		}
		r.holds(c, control)
		if control != kernel.True {
			r.fails(c, control.Not())
		}
	})
	if r.literal != nil {
		plain.Define = func(c *post.Call) bool {
			if len(c.Args) == r.arity {
				return false
			}
			l, ok := r.literal(c)
			if ok {
				c.Define(c.Args[r.arity], l)
			}
			return ok
		}
	}
	reified := plain
	reified.Name += "_reif"
	return []post.Constraint{plain, reified, row(r.name+"_imp", func(c *post.Call) { r.holds(c, c.Lit(r.arity)) })}
}

func negated(xs []kernel.Int) []kernel.Int {
	for i, x := range xs {
		xs[i] = x.Neg()
	}
	return xs
}
