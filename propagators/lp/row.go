package lp

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// maxMagnitude bounds the sum of the magnitudes of a row's terms, so that floats hold it exactly.
	maxMagnitude = 1 << 50
	none         = -1
)

// column is a positive variable with its bounds at the root, which only ever tighten.
type column struct {
	v            kernel.Var
	lower, upper int64
}

func (c *column) magnitude() int64 { return max(-c.lower, c.upper, 1) }

func (c *column) span() int64 { return c.upper - c.lower }

func (c *column) isBinary() bool { return c.lower == 0 && c.upper == 1 }

// extremes returns the least and the greatest value of coef times the column, saturated.
func (c *column) extremes(coef int64) (least, most int64) {
	a, b := arith.Mul(coef, c.lower), arith.Mul(coef, c.upper)
	return min(a, b), max(a, b)
}

type term struct {
	coef   int64
	column int32
}

// inequality says lower <= sum(terms) <= upper. A side that says nothing lies just beyond the sum's reach.
type inequality struct {
	terms        []term // by ascending column
	lower, upper int64
	// magnitude bounds both sides, and the sum of the magnitudes of the terms.
	magnitude int64
	length    float64
}

// row is an inequality with its life in the pool and in the LP.
type row struct {
	inequality
	rootState      simplex.State
	idle           int32 // rounds for which it has not bound the solution, or been outside the LP
	active, pooled bool
	cut            bool // it can be forgotten
}

func (w *row) entries(into []simplex.Entry) []simplex.Entry {
	for _, t := range w.terms {
		into = append(into, simplex.Entry{Index: t.column, Value: float64(t.coef)})
	}
	return into
}

// coefOf returns the coefficient of a column that is in the row.
func (w *row) coefOf(j int32) int64 {
	at, _ := slices.BinarySearchFunc(w.terms, j, func(t term, j int32) int { return int(t.column - j) })
	return w.terms[at].coef
}

// side returns the lower bound of the sum, or for a negative sign that of its negation.
func (w *row) side(sign int64) int64 {
	if sign < 0 {
		return -w.upper
	}
	return w.lower
}

func (w *row) activity(values []float64) (sum float64) {
	for _, t := range w.terms {
		sum += float64(t.coef) * values[t.column]
	}
	return sum
}

// distance returns how far outside the row a point lies.
func (w *row) distance(values []float64) float64 {
	sum := w.activity(values)
	return max(sum-float64(w.upper), float64(w.lower)-sum) / w.length
}

func (w *row) hash() (h uint64) {
	for _, t := range w.terms {
		h = (h ^ h>>29 ^ uint64(t.column)<<32 + uint64(t.coef)) * 0x9e3779b97f4a7c15
	}
	return h
}

// draft is an inequality in the making: the sum of coefs[j] times column j is at most bound.
type draft struct {
	arith.Exact
	coefs   []int64
	touched []int32 // may repeat
	bound   int64
	terms   []term
}

func (d *draft) add(j int32, coef, factor int64) {
	if d.coefs[j] == 0 {
		d.touched = append(d.touched, j)
	}
	d.coefs[j] = d.MulAdd(coef, factor, d.coefs[j])
}

// take empties the draft, and returns its terms on unfixed columns, which last until the next
// call, and its bound. It reports false if a number overflowed.
func (d *draft) take(columns []column) ([]term, int64, bool) {
	d.terms = d.terms[:0]
	for _, j := range d.touched {
		if c := &columns[j]; c.lower == c.upper {
			d.bound = d.MulAdd(-d.coefs[j], c.lower, d.bound)
		} else if d.coefs[j] != 0 {
			d.terms = append(d.terms, term{d.coefs[j], j})
		}
		d.coefs[j] = 0
	}
	bound, exact := d.bound, !d.Overflowed
	d.touched, d.bound, d.Overflowed = d.touched[:0], 0, false
	return d.terms, bound, exact
}

// strengthen is coefficient tightening: no coefficient need be larger than the most by which the
// sum can exceed its bound.
func (d *draft) strengthen(columns []column) {
	terms, bound, exact := d.take(columns)
	d.Overflowed = !exact
	d.bound = bound
	excess := -bound
	for _, t := range terms {
		_, most := columns[t.column].extremes(t.coef)
		excess = d.MulAdd(1, most, excess)
	}
	for _, t := range terms {
		coef := t.coef
		if c := &columns[t.column]; excess > 0 && arith.Abs(coef) > excess {
			coef = excess
			end := c.upper
			if t.coef < 0 {
				coef, end = -excess, c.lower
			}
			d.bound = d.MulAdd(coef-t.coef, end, d.bound)
		}
		d.add(t.column, coef, 1)
	}
}

// finish turns the draft into a row whose first coefficient is positive. It returns nil for one that is empty, redundant or too large.
func (d *draft) finish(columns []column) *row {
	terms, bound, exact := d.take(columns)
	if !exact || len(terms) == 0 {
		return nil
	}
	var divisor, least, most, magnitude int64
	var squares float64
	for i := 0; i < len(terms) && divisor != 1; i++ {
		divisor = arith.GCD(divisor, arith.Abs(terms[i].coef))
	}
	for i := range terms {
		t, c := &terms[i], &columns[terms[i].column]
		if divisor > 1 {
			t.coef /= divisor
		}
		lo, hi := c.extremes(t.coef)
		least, most, magnitude = least+lo, most+hi, arith.Add(magnitude, arith.Mul(arith.Abs(t.coef), c.magnitude()))
		squares += float64(t.coef) * float64(t.coef)
	}
	if bound = arith.FloorDiv(bound, divisor); magnitude >= maxMagnitude || bound >= most {
		return nil
	}
	w := &row{inequality: inequality{slices.Clone(terms), least - 1, max(bound, least-1), magnitude + 1, math.Sqrt(squares)}}
	slices.SortFunc(w.terms, func(a, b term) int { return int(a.column - b.column) })
	if w.terms[0].coef < 0 {
		for i := range w.terms {
			w.terms[i].coef = -w.terms[i].coef
		}
		w.lower, w.upper = -w.upper, -w.lower
	}
	return w
}
