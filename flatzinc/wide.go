package flatzinc

import "math/bits"

// wide is a 192-bit integer in two's complement. No sum of 64-bit products can overflow it.
type wide struct{ high, middle, low uint64 }

// addProduct returns w + a*b.
func (w wide) addProduct(a, b int64) wide {
	middle, low := bits.Mul64(uint64(a), uint64(b))
	// Read as unsigned, a negative factor is 2^64 too large.
	middle -= uint64(a>>63&b) + uint64(b>>63&a)
	var carry uint64
	w.low, carry = bits.Add64(w.low, low, 0)
	w.middle, carry = bits.Add64(w.middle, middle, carry)
	w.high += uint64(int64(middle)>>63) + carry
	return w
}

// compare returns the sign of w - v.
func (w wide) compare(v int64) int {
	switch w = w.addProduct(v, -1); {
	case int64(w.high) < 0:
		return -1
	case w == wide{}:
		return 0
	}
	return 1
}

func isProduct(x, y, product int64) bool { return wide{}.addProduct(x, y).compare(product) == 0 }
