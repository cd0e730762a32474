package numbers

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
)

// bitset has a bit for each column.
type bitset []uint64

func newBitset(n int) bitset { return make(bitset, (n+63)/64) }

func (b bitset) has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

func (b bitset) put(i int, on bool) { b[i>>6] = b[i>>6]&^(1<<(i&63)) | uint64(arith.Bit(on))<<(i&63) }

// and yields the columns that are in both sets.
func (b bitset) and(other bitset) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range b {
			for word &= other[i]; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// countAnd counts the columns that are in both sets, but may stop once it has so many.
func (b bitset) countAnd(other bitset, enough int) (count int) {
	for i := 0; i < len(b) && count < enough; i++ {
		count += bits.OnesCount64(b[i] & other[i])
	}
	return count
}

const noColumn = -1

// equation says that a sum of columns is congruent to a constant.
type equation struct {
	support bitset
	// coefs is nil modulo 2, where the support says it all.
	coefs    []uint32
	constant int64
	// basic is a column that has a coefficient of 1 here and is in no other equation, if there is one.
	basic int
}

func (e *equation) coef(column int) int64 {
	if e.coefs == nil {
		return arith.Bit(e.support.has(column))
	}
	return int64(e.coefs[column])
}

func (e *equation) set(column int, coef int64) {
	e.support.put(column, coef != 0)
	if e.coefs != nil {
		e.coefs[column] = uint32(coef)
	}
}

// matrix is equations modulo a power of a prime, under 2^31.
type matrix struct {
	modulus, prime int64
	equations      []equation
	ticks          int64
}

func (m *matrix) clone() matrix {
	clone := matrix{modulus: m.modulus, prime: m.prime, equations: slices.Clone(m.equations)}
	for i := range clone.equations {
		e := &clone.equations[i]
		e.support = slices.Clone(e.support)
		e.coefs = slices.Clone(e.coefs)
	}
	return clone
}

// rebase makes the first possible column among some the basic one of an equation, and reports whether there is one.
func (m *matrix) rebase(e *equation, among bitset) bool {
	for column := range e.support.and(among) {
		if e.coef(column)%m.prime != 0 {
			m.pivot(e, column)
			return true
		}
	}
	return false
}

func (m *matrix) pivot(e *equation, column int) {
	e.basic = column
	if coef := e.coef(column); coef != 1 {
		m.addMultiple(e, arith.Inverse(coef, m.modulus)-1, e)
	}
	m.ticks += int64(len(m.equations) >> 2)
	for i := range m.equations {
		if other := &m.equations[i]; other != e && other.support.has(column) {
			m.addMultiple(other, m.modulus-other.coef(column), e)
		}
	}
}

func (m *matrix) addMultiple(to *equation, factor int64, from *equation) {
	to.constant = (to.constant + factor*from.constant) % m.modulus
	m.ticks += 1 + int64(len(to.support)>>3)
	if to.coefs == nil {
		for i, word := range from.support {
			to.support[i] ^= word
		}
		return
	}
	for column := range from.support.and(from.support) {
		to.set(column, (to.coef(column)+factor*from.coef(column))%m.modulus)
		m.ticks++
	}
}
