package arith

import (
	"math/big"
	"math/bits"
	"slices"
)

// Mod returns a modulo a positive m, from 0 to m - 1.
func Mod(a, m int64) int64 {
	if a %= m; a < 0 {
		return a + m
	}
	return a
}

// MulMod returns a * b modulo m, for a and b from 0 to m - 1.
func MulMod(a, b, m int64) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	_, rest := bits.Div64(high, low, uint64(m))
	return int64(rest)
}

// Inverse returns the x from 0 to m - 1 with a * x = 1 modulo m. a and m must be coprime.
func Inverse(a, m int64) int64 {
	x, next := int64(1), int64(0)
	for b := m; b != 0; {
		x, next = next, x-a/b*next
		a, b = b, a%b
	}
	return Mod(x, m)
}

// Factors returns the prime factors of a positive number, in ascending order and with repeats.
func Factors(n int64) []int64 {
	const tried = 64
	var factors []int64
	for p := int64(2); p < tried; p++ {
		for ; n%p == 0; n /= p {
			factors = append(factors, p)
		}
	}
	factors = appendFactors(factors, n)
	slices.Sort(factors)
	return factors
}

func appendFactors(factors []int64, n int64) []int64 {
	switch {
	case n == 1:
		return factors
	case big.NewInt(n).ProbablyPrime(0): // exact under 2^64
		return append(factors, n)
	}
	divisor := n
	for shift := int64(1); divisor == n; shift++ {
		divisor = rho(n, shift)
	}
	return appendFactors(appendFactors(factors, divisor), n/divisor)
}

// rho is Pollard's method. It returns a divisor above 1 of a composite number, which may be the number.
func rho(n, shift int64) int64 {
	step := func(x int64) int64 { return (MulMod(x, x, n) + shift) % n }
	slow, fast := int64(2), int64(2)
	for {
		slow = step(slow)
		fast = step(step(fast))
		if divisor := GCD(Abs(slow-fast), n); divisor != 1 {
			return divisor
		}
	}
}

// PrimePowers returns the pairwise coprime powers of primes whose product is a positive number.
func PrimePowers(n int64) []int64 {
	var powers []int64
	for _, p := range Factors(n) {
		if last := len(powers) - 1; last >= 0 && powers[last]%p == 0 {
			powers[last] *= p
		} else {
			powers = append(powers, p)
		}
	}
	return powers
}

// AppendDivisors appends those of a positive number, in no order.
func AppendDivisors(divisors []int64, n int64) []int64 {
	start := len(divisors)
	divisors = append(divisors, 1)
	var last int64
	var fresh []int64 // those that the last factor has brought
	for _, p := range Factors(n) {
		if p != last {
			fresh = divisors[start:]
		}
		from := len(divisors)
		for _, d := range fresh {
			divisors = append(divisors, d*p)
		}
		last = p
		fresh = divisors[from:]
	}
	return divisors
}
