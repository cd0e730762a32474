package flatzinc

import (
	"fmt"
	"math"
	"slices"
)

// Builtins returns the definitions of FlatZinc's integer and Boolean constraints.
func Builtins() []Predicate {
	all := functions()
	for _, p := range relations() {
		all = append(all, p, p.reified(p.Name+"_reif"), p.implied())
	}
	// FlatZinc gives the reified form of a connective the plain name.
	for _, p := range connectives() {
		all = append(all, p.reified(p.Name), p.implied())
	}
	xor := Predicate{"bool_xor", []Param{VarBool, VarBool}, nil, unequal}
	odd := Predicate{"array_bool_xor", []Param{VarBools}, nil, isOdd}
	return append(all, xor, xor.reified("bool_xor"), xor.reified("bool_xor_reif"), xor.implied(), odd, odd.implied())
}

// reified returns b <-> p, with b as one more argument.
func (p Predicate) reified(name string) Predicate {
	b, holds := len(p.Params), p.Holds
	return p.controlled(name, func(v Values) bool { return v.Bool(b) == holds(v) })
}

// implied returns b -> p, with b as one more argument.
func (p Predicate) implied() Predicate {
	b, holds := len(p.Params), p.Holds
	return p.controlled(p.Name+"_imp", func(v Values) bool { return !v.Bool(b) || holds(v) })
}

func (p Predicate) controlled(name string, holds func(Values) bool) Predicate {
	return Predicate{name, append(slices.Clip(p.Params), VarBool), p.Shape, holds}
}

func relations() []Predicate {
	ints, bools := []Param{VarInt, VarInt}, []Param{VarBool, VarBool}
	intSum := []Param{ParInts, VarInts, ParInt}
	return []Predicate{
		{"int_eq", ints, nil, equal},
		{"int_ne", ints, nil, unequal},
		{"int_le", ints, nil, atMost},
		{"int_lt", ints, nil, less},
		{"bool_eq", bools, nil, equal},
		{"bool_ne", bools, nil, unequal},
		{"bool_le", bools, nil, atMost},
		{"bool_lt", bools, nil, less},
		{"int_lin_eq", intSum, termsPairUp, func(v Values) bool { return compareSum(v) == 0 }},
		{"int_lin_ne", intSum, termsPairUp, func(v Values) bool { return compareSum(v) != 0 }},
		{"int_lin_le", intSum, termsPairUp, func(v Values) bool { return compareSum(v) <= 0 }},
		{"bool_lin_eq", []Param{ParInts, VarBools, VarInt}, termsPairUp, func(v Values) bool { return compareSum(v) == 0 }},
		{"bool_lin_le", []Param{ParInts, VarBools, ParInt}, termsPairUp, func(v Values) bool { return compareSum(v) <= 0 }},
		{"bool_clause", []Param{VarBools, VarBools}, nil, func(v Values) bool { return has(v, 0, 1) || has(v, 1, 0) }},
		{"set_in", []Param{VarInt, ParSet}, nil, func(v Values) bool { return v.Set(1).Contains(v.Int(0)) }},
	}
}

func connectives() []Predicate {
	return []Predicate{
		{"bool_and", []Param{VarBool, VarBool}, nil, func(v Values) bool { return v.Bool(0) && v.Bool(1) }},
		{"bool_or", []Param{VarBool, VarBool}, nil, func(v Values) bool { return v.Bool(0) || v.Bool(1) }},
		{"array_bool_and", []Param{VarBools}, nil, func(v Values) bool { return !has(v, 0, 0) }},
		{"array_bool_or", []Param{VarBools}, nil, func(v Values) bool { return has(v, 0, 1) }},
	}
}

func functions() []Predicate {
	binary := []Param{VarInt, VarInt, VarInt}
	return []Predicate{
		{"bool_not", []Param{VarBool, VarBool}, nil, unequal},
		{"bool2int", []Param{VarBool, VarInt}, nil, equal},
		{"int_abs", []Param{VarInt, VarInt}, nil, isAbs},
		{"int_plus", binary, nil, isSum},
		{"int_times", binary, nil, func(v Values) bool { return isProduct(v.Int(0), v.Int(1), v.Int(2)) }},
		{"int_div", binary, nil, isQuotient},
		{"int_mod", binary, nil, func(v Values) bool { return v.Int(1) != 0 && v.Int(0)%v.Int(1) == v.Int(2) }},
		{"int_min", binary, nil, func(v Values) bool { return min(v.Int(0), v.Int(1)) == v.Int(2) }},
		{"int_max", binary, nil, func(v Values) bool { return max(v.Int(0), v.Int(1)) == v.Int(2) }},
		{"int_pow", binary, nil, isPower},
		{"int_pow_fixed", []Param{VarInt, ParInt, VarInt}, nil, isPower},
		{"array_int_element", []Param{VarInt, ParInts, VarInt}, nil, isElement},
		{"array_bool_element", []Param{VarInt, ParBools, VarBool}, nil, isElement},
		{"array_var_int_element", []Param{VarInt, VarInts, VarInt}, nil, isElement},
		{"array_var_bool_element", []Param{VarInt, VarBools, VarBool}, nil, isElement},
		{"array_int_maximum", []Param{VarInt, VarInts}, nil, isMaximum},
		{"array_int_minimum", []Param{VarInt, VarInts}, nil, isMinimum},
	}
}

func equal(v Values) bool   { return v.Int(0) == v.Int(1) }
func unequal(v Values) bool { return v.Int(0) != v.Int(1) }
func atMost(v Values) bool  { return v.Int(0) <= v.Int(1) }
func less(v Values) bool    { return v.Int(0) < v.Int(1) }

// has reports whether array argument i has an element equal to value.
func has(v Values, i int, value int64) bool {
	for _, item := range v.Model.Array(v.Args[i]) {
		if v.Assignment.Of(item) == value {
			return true
		}
	}
	return false
}

func isOdd(v Values) bool {
	var parity int64
	for k := range v.Len(0) {
		parity ^= v.At(0, k)
	}
	return parity == 1
}

func termsPairUp(v Values) error {
	if v.Len(0) != v.Len(1) {
		return fmt.Errorf("the coefficients and the variables differ in number: %d and %d", v.Len(0), v.Len(1))
	}
	return nil
}

// compareSum returns the sign of a linear sum less its right-hand side.
func compareSum(v Values) int {
	var sum wide
	terms := v.Model.Array(v.Args[1])
	for k, coefficient := range v.Model.Array(v.Args[0]) {
		sum = sum.addProduct(coefficient.Value, v.Assignment.Of(terms[k]))
	}
	return sum.compare(v.Int(2))
}

func isAbs(v Values) bool { return v.Int(1) >= 0 && (v.Int(0) == v.Int(1) || v.Int(0) == -v.Int(1)) }

func isSum(v Values) bool {
	return wide{}.addProduct(v.Int(0), 1).addProduct(v.Int(1), 1).compare(v.Int(2)) == 0
}

func isQuotient(v Values) bool {
	x, y := v.Int(0), v.Int(1)
	return y != 0 && (x != math.MinInt64 || y != -1) && x/y == v.Int(2)
}

// isPower takes 0^0 as 1, and x^y for a negative y as 1 div x^-y.
func isPower(v Values) bool {
	base, exponent, result := v.Int(0), v.Int(1), v.Int(2)
	switch {
	case exponent == 0 || base == 1 || base == -1 && exponent%2 == 0:
		return result == 1
	case base == -1:
		return result == -1
	case base == 0:
		return exponent > 0 && result == 0
	case exponent < 0:
		return result == 0
	}
	// The base is at least 2 in magnitude, so an overflow ends this within 64 steps.
	power := int64(1)
	for range exponent {
		if !isProduct(power, base, power*base) {
			return false
		}
		power *= base
	}
	return power == result
}

func isElement(v Values) bool {
	index := v.Int(0)
	return index >= 1 && index <= int64(v.Len(1)) && v.At(1, int(index-1)) == v.Int(2)
}

func isMaximum(v Values) bool {
	for k := range v.Len(1) {
		if v.At(1, k) > v.Int(0) {
			return false
		}
	}
	return has(v, 1, v.Int(0))
}

func isMinimum(v Values) bool {
	for k := range v.Len(1) {
		if v.At(1, k) < v.Int(0) {
			return false
		}
	}
	return has(v, 1, v.Int(0))
}
