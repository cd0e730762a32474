// Package arith is integer arithmetic that rounds a stated way and never wraps around.
package arith

import (
	"math"
	"math/bits"
)

// Huge is where saturating results stop: past every value of a model, yet safe to offset.
const Huge = 1<<62 + 1<<60

// Abs returns the magnitude of a.
func Abs(a int64) int64 { return max(a, -a) }

// Clamp limits a to ±Huge.
func Clamp(a int64) int64 { return min(max(a, -Huge), Huge) }

// Add returns a + b, saturated at ±Huge.
func Add(a, b int64) int64 {
	sum := a + b
	if (a^sum)&(b^sum) < 0 {
		sum = math.MaxInt64 ^ (a >> 63)
	}
	return Clamp(sum)
}

// Mul returns a * b, saturated at ±Huge.
func Mul(a, b int64) int64 {
	high, low := bits.Mul64(uint64(Abs(a)), uint64(Abs(b)))
	if high != 0 || low > Huge {
		low = Huge
	}
	if (a < 0) != (b < 0) {
		return -int64(low)
	}
	return int64(low)
}

// Pow returns base^exponent for operands of 0 or more, saturated at Huge. 0^0 is 1.
func Pow(base, exponent int64) int64 {
	if base <= 1 && exponent > 0 {
		return base
	}
	power := int64(1)
	for ; exponent > 0 && power < Huge; exponent-- {
		power = Mul(power, base)
	}
	return power
}

// FloorDiv returns a / b rounded down.
func FloorDiv(a, b int64) int64 {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

// CeilDiv returns a / b rounded up.
func CeilDiv(a, b int64) int64 { return -FloorDiv(-a, b) }

// GCD returns the greatest common divisor of two numbers of 0 or more.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Exact does saturating arithmetic and remembers whether any result saturated.
type Exact struct{ Overflowed bool }

// MulAdd returns a*b + c.
func (e *Exact) MulAdd(a, b, c int64) int64 {
	product := Mul(a, b)
	sum := Add(product, c)
	e.Overflowed = e.Overflowed || Abs(product) == Huge || Abs(sum) == Huge
	return sum
}

// Bit returns 1 for true and 0 for false.
func Bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
