package flatzinc

import (
	"math"
)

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
