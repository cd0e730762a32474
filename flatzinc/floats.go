package flatzinc

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// floatBuiltins returns FlatZinc's constraints on floats. They go to the compiler's float system,
// and so stand for no relation of their own.
func floatBuiltins() []Predicate {
	all := floatFunctions()
	senses := [...]string{model.NoMore: "le", model.Below: "lt", model.Exactly: "eq", model.Apart: "ne"}
	for sense, name := range senses {
		all = append(all, floatComparison("float_"+name, pairOfFloats, model.Sense(sense))...)
		all = append(all, floatComparison("float_lin_"+name, weightedFloats, model.Sense(sense))...)
	}
	return all
}

// sumForm is a way in which arguments state a sum that is compared with zero.
type sumForm struct {
	params []Param
	// terms yields each coefficient with its operand.
	terms func(m *Model, args []Expr, yield func(float64, Expr))
}

var (
	pairOfFloats   = signedFloats(1, -1)
	weightedFloats = sumForm{[]Param{ParFloats, VarFloats, ParFloat}, func(m *Model, args []Expr, yield func(float64, Expr)) {
		yield(-1, args[2])
		for k, coef := range m.Array(args[0]) {
			yield(coef.number(), m.Array(args[1])[k])
		}
	}}
)

func signedFloats(signs ...float64) sumForm {
	return sumForm{slices.Repeat([]Param{VarFloat}, len(signs)), func(_ *Model, args []Expr, yield func(float64, Expr)) {
		for k, sign := range signs {
			yield(sign, args[k])
		}
	}}
}

// floatComparison returns the plain, the reified and the half-reified form.
func floatComparison(name string, form sumForm, sense model.Sense) []Predicate {
	b := len(form.params)
	enforced := append(slices.Clip(form.params), VarBool)
	holds := func(v Values) bool { return form.allows(v, sense, true) }
	return []Predicate{
		floatPredicate(name, form.params, holds, func(c *compiler) { c.compare(form, sense, model.True, false) }),
		floatPredicate(name+"_reif", enforced, func(v Values) bool { return form.allows(v, sense, v.Bool(b)) },
			func(c *compiler) { c.compare(form, sense, c.lit(b), true) }),
		floatPredicate(name+"_imp", enforced, func(v Values) bool { return !v.Bool(b) || holds(v) },
			func(c *compiler) { c.compare(form, sense, c.lit(b), false) }),
	}
}

func floatPredicate(name string, params []Param, holds func(Values) bool, add func(*compiler)) Predicate {
	return Predicate{name, params, holds, func(c *compiler) model.Relation {
		add(c)
		return nil
	}}
}

func (c *compiler) compare(form sumForm, sense model.Sense, enforcer model.Lit, reified bool) {
	if form.params[0] == ParFloats && len(c.array(0)) != len(c.array(1)) {
		c.fault = fmt.Errorf("the coefficients and the variables differ in number: %d and %d", len(c.array(0)), len(c.array(1)))
		return
	}
	row := model.Row{Sense: sense, Enforcer: enforcer}
	form.terms(c.input, c.args, func(coef float64, e Expr) {
		// Only one constant is folded in, which rounds nothing.
		if e.Kind != Var && row.Constant == 0 && math.Abs(coef) == 1 {
			row.Constant = -coef * e.number()
		} else {
			row.Terms = append(row.Terms, model.RealTerm{Coef: coef, Column: c.column(e)})
		}
	})
	c.system().Compare(row, reified)
}

func floatFunctions() []Predicate {
	pair, triple := []Param{VarFloat, VarFloat}, []Param{VarFloat, VarFloat, VarFloat}
	element := func(c *compiler) { c.system().Element(c.int(0), c.columns(1), c.float(2)) }
	all := []Predicate{
		floatComparison("float_plus", signedFloats(1, 1, -1), model.Exactly)[0],
		floatPredicate("int2float", []Param{VarInt, VarFloat}, func(v Values) bool { return v.near(float64(v.Int(0)), 1) },
			func(c *compiler) { c.system().Convert(c.int(0), c.float(1)) }),
		floatPredicate("float_abs", pair, func(v Values) bool { return v.near(math.Abs(v.Float(0)), 1) },
			func(c *compiler) { c.system().Absolute(c.float(0), c.float(1)) }),
		floatPredicate("array_float_element", []Param{VarInt, ParFloats, VarFloat}, isFloatElement, element),
		floatPredicate("array_var_float_element", []Param{VarInt, VarFloats, VarFloat}, isFloatElement, element),
	}
	all = append(all, floatExtremes("max", 1)...)
	all = append(all, floatExtremes("min", -1)...)
	for _, f := range binaryFunctions {
		all = append(all, floatPredicate("float_"+f.name, triple, func(v Values) bool { return v.near(f.At(v.Float(0), v.Float(1)), 2) },
			func(c *compiler) { c.system().Apply(f.Function, c.float(0), c.float(1), c.float(2)) }))
	}
	for _, f := range unaryFunctions {
		all = append(all, floatPredicate("float_"+f.name, pair, func(v Values) bool { return v.near(f.At(v.Float(0), 0), 1) },
			func(c *compiler) { c.system().Apply(f.Function, c.float(0), c.float(0), c.float(1)) }))
	}
	return all
}

func floatExtremes(name string, sign float64) []Predicate {
	return []Predicate{
		floatPredicate("float_"+name, []Param{VarFloat, VarFloat, VarFloat},
			func(v Values) bool { return v.near(v.extreme(sign, v.Args[:2]), 2) },
			func(c *compiler) { c.system().Maximum(sign, c.float(2), c.float(0), c.float(1)) }),
		floatPredicate("array_float_"+name+"imum", []Param{VarFloat, VarFloats},
			func(v Values) bool { return v.near(v.extreme(sign, v.Model.Array(v.Args[1])), 0) },
			func(c *compiler) {
				if len(c.array(1)) == 0 {
					c.fault = errors.New("the array is empty")
				}
				c.system().Maximum(sign, c.float(0), c.columns(1)...)
			}),
	}
}

type namedFunction struct {
	name string
	*interval.Function
}

var (
	binaryFunctions = []namedFunction{{"times", interval.Product}, {"div", interval.Quotient}, {"pow", interval.Power}}
	unaryFunctions  = []namedFunction{
		{"sqrt", interval.Sqrt}, {"exp", interval.Exp}, {"ln", interval.Ln}, {"log2", interval.Log2}, {"log10", interval.Log10},
		{"sin", interval.Sin}, {"cos", interval.Cos}, {"tan", interval.Tan},
		{"asin", interval.Asin}, {"acos", interval.Acos}, {"atan", interval.Atan},
		{"sinh", interval.Sinh}, {"cosh", interval.Cosh}, {"tanh", interval.Tanh},
		{"asinh", interval.Asinh}, {"acosh", interval.Acosh}, {"atanh", interval.Atanh},
	}
)
