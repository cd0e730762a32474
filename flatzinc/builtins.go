package flatzinc

import (
	"fmt"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// Builtins returns FlatZinc's integer and Boolean constraints.
func Builtins() []Predicate {
	all := functions()
	for _, p := range relations() {
		all = append(all, p, p.reified(p.Name+"_reif"), p.implied())
	}
	// FlatZinc gives the reified form of a connective the plain name.
	for _, p := range connectives() {
		all = append(all, p.reified(p.Name), p.implied())
	}
	xor := Predicate{"bool_xor", []Param{VarBool, VarBool}, unequal, complementary}
	odd := Predicate{"array_bool_xor", []Param{VarBools}, isOdd, func(c *compiler) model.Relation { return &model.Parity{Lits: c.lits(0)} }}
	return append(all, xor, xor.reified("bool_xor"), xor.reified("bool_xor_reif"), xor.implied(), odd, odd.reified("array_bool_xor_reif"), odd.implied())
}

// reified returns b <-> p, with b as one more argument.
func (p Predicate) reified(name string) Predicate {
	b := len(p.Params)
	return p.enforced(name, true, func(v Values) bool { return v.Bool(b) == p.Holds(v) })
}

// implied returns b -> p, with b as one more argument.
func (p Predicate) implied() Predicate {
	b := len(p.Params)
	return p.enforced(p.Name+"_imp", false, func(v Values) bool { return !v.Bool(b) || p.Holds(v) })
}

func (p Predicate) enforced(name string, reified bool, holds func(Values) bool) Predicate {
	return Predicate{name, append(slices.Clip(p.Params), VarBool), holds, func(c *compiler) model.Relation {
		c.constraint.Enforcer = c.lit(len(p.Params))
		c.constraint.Reified = reified
		return p.typed(c)
	}}
}

func relations() []Predicate {
	ints, bools := []Param{VarInt, VarInt}, []Param{VarBool, VarBool}
	intSum := []Param{ParInts, VarInts, ParInt}
	sumIs := func(v Values) bool { return compareSum(v) == 0 }
	sumIsAtMost := func(v Values) bool { return compareSum(v) <= 0 }
	return []Predicate{
		{"int_eq", ints, equal, signedSum(model.Equal, 0, 1, -1)},
		{"int_ne", ints, unequal, signedSum(model.Unequal, 0, 1, -1)},
		{"int_le", ints, atMost, signedSum(model.AtMost, 0, 1, -1)},
		{"int_lt", ints, less, signedSum(model.AtMost, -1, 1, -1)},
		{"bool_eq", bools, equal, signedSum(model.Equal, 0, 1, -1)},
		{"bool_ne", bools, unequal, complementary},
		{"bool_le", bools, atMost, signedSum(model.AtMost, 0, 1, -1)},
		{"bool_lt", bools, less, signedSum(model.AtMost, -1, 1, -1)},
		{"int_lin_eq", intSum, sumIs, weightedSum(model.Equal)},
		{"int_lin_ne", intSum, func(v Values) bool { return !sumIs(v) }, weightedSum(model.Unequal)},
		{"int_lin_le", intSum, sumIsAtMost, weightedSum(model.AtMost)},
		{"bool_lin_eq", []Param{ParInts, VarBools, VarInt}, sumIs, weightedSum(model.Equal)},
		{"bool_lin_le", []Param{ParInts, VarBools, ParInt}, sumIsAtMost, weightedSum(model.AtMost)},
		{"bool_clause", []Param{VarBools, VarBools}, func(v Values) bool { return has(v, 0, 1) || has(v, 1, 0) }, mixedClause},
		{"set_in", []Param{VarInt, ParSet}, func(v Values) bool { return v.Set(1).Contains(v.Int(0)) },
			func(c *compiler) model.Relation { return &model.Member{X: c.int(0), Set: c.set(1)} }},
	}
}

func connectives() []Predicate {
	pair, array := []Param{VarBool, VarBool}, []Param{VarBools}
	return []Predicate{
		{"bool_and", pair, func(v Values) bool { return v.Bool(0) && v.Bool(1) },
			func(c *compiler) model.Relation { return &model.Conjunction{Lits: []model.Lit{c.lit(0), c.lit(1)}} }},
		{"bool_or", pair, func(v Values) bool { return v.Bool(0) || v.Bool(1) },
			func(c *compiler) model.Relation { return &model.Clause{Lits: []model.Lit{c.lit(0), c.lit(1)}} }},
		{"array_bool_and", array, func(v Values) bool { return !has(v, 0, 0) },
			func(c *compiler) model.Relation { return &model.Conjunction{Lits: c.lits(0)} }},
		{"array_bool_or", array, func(v Values) bool { return has(v, 0, 1) },
			func(c *compiler) model.Relation { return c.clauses.New(model.Clause{Lits: c.lits(0)}) }},
	}
}

func functions() []Predicate {
	binary := []Param{VarInt, VarInt, VarInt}
	power := func(c *compiler) model.Relation {
		return &model.Power{Base: c.int(0), Exponent: c.int(1), Result: c.int(2)}
	}
	return []Predicate{
		{"bool_not", []Param{VarBool, VarBool}, unequal, complementary},
		{"bool2int", []Param{VarBool, VarInt}, equal, signedSum(model.Equal, 0, 1, -1)},
		{"int_plus", binary, isSum, signedSum(model.Equal, 0, 1, 1, -1)},
		{"int_abs", []Param{VarInt, VarInt}, isAbs,
			func(c *compiler) model.Relation { return &model.Absolute{X: c.int(0), Result: c.int(1)} }},
		{"int_times", binary, func(v Values) bool { return isProduct(v.Int(0), v.Int(1), v.Int(2)) },
			func(c *compiler) model.Relation { return &model.Product{X: c.int(0), Y: c.int(1), Result: c.int(2)} }},
		{"int_div", binary, isQuotient,
			func(c *compiler) model.Relation { return &model.Quotient{X: c.int(0), Y: c.int(1), Result: c.int(2)} }},
		{"int_mod", binary, func(v Values) bool { return v.Int(1) != 0 && v.Int(0)%v.Int(1) == v.Int(2) },
			func(c *compiler) model.Relation { return &model.Remainder{X: c.int(0), Y: c.int(1), Result: c.int(2)} }},
		{"int_min", binary, func(v Values) bool { return min(v.Int(0), v.Int(1)) == v.Int(2) },
			func(c *compiler) model.Relation { return minimum(c.int(2), c.int(0), c.int(1)) }},
		{"int_max", binary, func(v Values) bool { return max(v.Int(0), v.Int(1)) == v.Int(2) },
			func(c *compiler) model.Relation { return maximum(c.int(2), c.int(0), c.int(1)) }},
		{"int_pow", binary, isPower, power},
		{"int_pow_fixed", []Param{VarInt, ParInt, VarInt}, isPower, power},
		{"array_int_element", []Param{VarInt, ParInts, VarInt}, isElement, lookup},
		{"array_bool_element", []Param{VarInt, ParBools, VarBool}, isElement, lookup},
		{"array_var_int_element", []Param{VarInt, VarInts, VarInt}, isElement, element},
		{"array_var_bool_element", []Param{VarInt, VarBools, VarBool}, isElement, element},
		{"array_int_maximum", []Param{VarInt, VarInts}, isMaximum,
			func(c *compiler) model.Relation { return maximum(c.int(0), c.ints(1)...) }},
		{"array_int_minimum", []Param{VarInt, VarInts}, isMinimum,
			func(c *compiler) model.Relation { return minimum(c.int(0), c.ints(1)...) }},
	}
}

// signedSum compares the sum of the first arguments, each with its sign, with a constant.
func signedSum(comparison model.Comparison, constant int64, signs ...int64) func(*compiler) model.Relation {
	return func(c *compiler) model.Relation {
		sum := c.newSum(comparison, constant, len(signs))
		for i, sign := range signs {
			c.addTerm(sum, sign, c.args[i])
		}
		return sum
	}
}

var complementary = signedSum(model.Equal, 1, 1, 1)

// weightedSum reads coefficients, variables and a total.
func weightedSum(comparison model.Comparison) func(*compiler) model.Relation {
	return func(c *compiler) model.Relation {
		coefs, items, total := c.array(0), c.array(1), c.args[2]
		if len(coefs) != len(items) {
			c.fault = fmt.Errorf("the coefficients and the variables differ in number: %d and %d", len(coefs), len(items))
			return nil
		}
		sum := c.newSum(comparison, 0, len(items))
		if total.Kind != Var {
			sum.Constant = total.Value
		}
		for i, e := range items {
			c.addTerm(sum, coefs[i].Value, e)
		}
		if total.Kind == Var {
			c.addTerm(sum, -1, total)
		}
		return sum
	}
}

func mixedClause(c *compiler) model.Relation {
	lits := c.literals.Make(len(c.array(0)) + len(c.array(1)))
	for _, e := range c.array(0) {
		lits = append(lits, operand(e).Lit())
	}
	for _, e := range c.array(1) {
		lits = append(lits, operand(e).Lit().Not())
	}
	return c.clauses.New(model.Clause{Lits: lits})
}

func lookup(c *compiler) model.Relation {
	return &model.Lookup{Index: c.int(0), Values: c.constants(1), Result: c.int(2), First: 1}
}

func element(c *compiler) model.Relation {
	return &model.Element{Index: c.int(0), Items: c.ints(1), Result: c.int(2), First: 1}
}

func maximum(result model.Int, items ...model.Int) model.Relation {
	return &model.Maximum{Result: result, Items: items}
}

func minimum(result model.Int, items ...model.Int) model.Relation {
	return maximum(result.Neg(), model.Negated(items)...)
}
