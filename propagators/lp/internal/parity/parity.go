// Package parity finds sums of rows whose halves round to violated cuts: the zero-half cuts of Caprara
// and Fischetti, by elimination modulo 2 (Koster, Zymolka and Kutschka).
package parity

import (
	"cmp"
	"math/bits"
	"slices"
)

// mostLoss is the slack, and the weight of odd columns, up to which a sum is worth rounding. At 1 it is not violated.
const mostLoss = 0.9

// Row is an inequality over integers that count from 0, modulo 2.
type Row struct {
	// Columns lists those with an odd coefficient, and Odd tells of the bound.
	Columns []int32
	Odd     bool
	Slack   float64
}

// sum has a bit for each column, and then one for each row in it.
type sum struct {
	bits   []uint64
	slack  float64
	odd    bool
	pivots bool
}

func (s *sum) has(bit int) bool { return s.bits[bit/64]>>(bit%64)&1 != 0 }

func (s *sum) flip(bit int) { s.bits[bit/64] ^= 1 << (bit % 64) }

// Sum is a set of rows, by position, with what keeps its half from being violated by a whole half.
type Sum struct {
	Rows []int32
	Loss float64
}

type system struct {
	rows    []Row
	weights []float64 // by bit
	sums    []sum
	found   []Sum
	work    int64
}

// Sums returns the best first, and the work done, which stays near a limit. The weights are the columns' values.
func Sums(rows []Row, weights []float64, mostWork int64) ([]Sum, int64) {
	s := newSystem(rows, weights)
	for i := range s.sums {
		s.note(&s.sums[i])
	}
	for bit := 0; bit < len(s.weights) && s.work < mostWork; bit++ {
		s.eliminate(bit)
	}
	slices.SortStableFunc(s.found, func(a, b Sum) int {
		return cmp.Or(cmp.Compare(a.Loss, b.Loss), cmp.Compare(len(a.Rows), len(b.Rows)))
	})
	return s.found, s.work
}

// newSystem numbers the columns that the rows have by falling weight.
func newSystem(rows []Row, weights []float64) *system {
	var order []int32
	places := map[int32]int{}
	for _, r := range rows {
		order = append(order, r.Columns...)
	}
	s := &system{rows: rows, sums: make([]sum, len(rows)), work: 8 * int64(len(order))}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(a, b)) })
	for place, j := range slices.Compact(order) {
		places[j] = place
		s.weights = append(s.weights, weights[j])
	}
	for i, r := range rows {
		own := sum{bits: make([]uint64, (len(places)+len(rows))/64+1), slack: r.Slack, odd: r.Odd}
		for _, j := range r.Columns {
			own.flip(places[j])
		}
		own.flip(len(places) + i)
		s.sums[i] = own
	}
	return s
}

// eliminate leaves a column in one sum only: that of least slack among those that have not served so.
func (s *system) eliminate(bit int) {
	var pivot *sum
	for i := range s.sums {
		if own := &s.sums[i]; !own.pivots && own.has(bit) && (pivot == nil || own.slack < pivot.slack) {
			pivot = own
		}
	}
	s.work += 2 * int64(len(s.sums))
	if pivot == nil {
		return
	}
	pivot.pivots = true
	for i := range s.sums {
		own := &s.sums[i]
		if own == pivot || !own.has(bit) || own.slack+pivot.slack >= mostLoss {
			continue
		}
		for k, word := range pivot.bits {
			own.bits[k] ^= word
		}
		own.slack += pivot.slack
		own.odd = own.odd != pivot.odd
		s.work += int64(len(own.bits))
		s.note(own)
	}
}

func (s *system) note(own *sum) {
	if !own.odd {
		return
	}
	var found Sum
	for k, word := range own.bits {
		for ; word != 0 && found.Loss < mostLoss; word &= word - 1 {
			s.work++
			bit := 64*k + bits.TrailingZeros64(word)
			if bit < len(s.weights) {
				found.Loss += s.weights[bit]
				continue
			}
			found.Loss += s.rows[bit-len(s.weights)].Slack
			found.Rows = append(found.Rows, int32(bit-len(s.weights)))
		}
	}
	if found.Loss < mostLoss {
		s.found = append(s.found, found)
	}
}
