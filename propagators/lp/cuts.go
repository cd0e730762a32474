package lp

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// A round reads up to gomoryRows of the tableau, and keeps up to maxCuts.
	gomoryRows = 50
	maxCuts    = 50
	// maxCosine is how parallel two cuts of one round may be.
	maxCosine = 0.9
	// A cut may have baseCutSize terms, and one more for each columnsPerTerm columns.
	baseCutSize    = 100
	columnsPerTerm = 10
	// maxAggregated is the most rows that are added up to make one base.
	maxAggregated = 5
)

// part is a term of a base, coef * t. The integer t runs from 0 to span, and is how far a
// column, or the sum of an active row, is from one of its bounds.
type part struct {
	coef, span int64
	value      float64
	index      int32 // a column, or the number of columns plus a row
	fromUpper  bool
}

// cutter derives cuts from a base, an exact inequality sum(parts) <= limit.
type cutter struct {
	parts    []part
	limit    int64
	rounded  []int64 // by part
	divisors []int64
	items    []part

	cuts        []candidate
	fractional  []simplex.Entry
	tightRows   [][]int32 // by column
	multipliers []simplex.Entry
	dense       []float64
}

// deriveCuts adds Gomory, rounding and cover cuts to the candidates. It is for the root only.
func (r *Relaxation) deriveCuts() {
	r.cuts = r.cuts[:0]
	r.cutTableau()
	r.indexTightRows()
	for i, w := range r.active {
		if !w.cut && r.problem.Binds(int32(i)) && !r.store.Interrupted() {
			r.cutRow(int32(i), 1)
			r.cutRow(int32(i), -1)
		}
	}
	r.selectCuts()
}

func (r *Relaxation) cutTableau() {
	r.fractional = r.fractional[:0]
	for j, value := range r.values {
		if distance := math.Abs(value - math.RoundToEven(value)); distance > 0.02 {
			// The rounds differ in how they break ties, so that each column gets its turn.
			tie := float64((int64(j)+1)*(r.cliques.round+1)*0x9e3779b1&0xff) / 0x800
			r.fractional = append(r.fractional, simplex.Entry{Index: int32(j), Value: distance + tie})
		}
	}
	slices.SortFunc(r.fractional, func(a, b simplex.Entry) int { return cmp.Compare(b.Value, a.Value) })
	for _, e := range r.fractional[:min(len(r.fractional), gomoryRows)] {
		power := r.combine(r.problem.TableauRow(e.Index), resolution)
		if r.makeBase(power); power >= 1 && power < maxSum/resolution {
			r.roundBase(append(r.divisors[:0], int64(power)*resolution))
		}
	}
}

func (r *Relaxation) indexTightRows() {
	if r.tightRows == nil {
		r.tightRows, r.dense = make([][]int32, len(r.columns)), make([]float64, len(r.columns))
	}
	for j := range r.tightRows {
		r.tightRows[j] = r.tightRows[j][:0]
	}
	for i, w := range r.active {
		if w.cut || !r.problem.Binds(int32(i)) {
			continue
		}
		for _, t := range w.terms {
			r.tightRows[t.column] = append(r.tightRows[t.column], int32(i))
		}
		r.store.Ticks += int64(len(w.terms) >> 1)
	}
}

// cutRow cuts from one side of a row. Then it adds other rows, each to cancel the wide column
// that is furthest from its bounds, and cuts from each sum (Marchand and Wolsey).
func (r *Relaxation) cutRow(row int32, sign float64) {
	r.multipliers = append(r.multipliers[:0], simplex.Entry{Index: row, Value: sign})
	for found := len(r.cuts); ; {
		power := r.combine(r.multipliers, 1)
		if r.makeBase(power); !slices.ContainsFunc(r.parts, func(p part) bool { return isFractional(p.value) }) {
			return
		}
		if len(r.multipliers) == 1 {
			r.coverBase()
		}
		r.roundBase(r.baseDivisors())
		if len(r.cuts) > found || len(r.multipliers) == maxAggregated || !r.aggregate(power) {
			return
		}
	}
}

func (r *Relaxation) aggregate(power float64) bool {
	best, next := part{value: integral}, int32(none)
	for _, p := range r.parts {
		if int(p.index) >= len(r.columns) || p.span < 2 || p.value <= best.value || float64(arith.Abs(p.coef)) < integral*power {
			continue
		}
		shortest := int32(none)
		for _, i := range r.tightRows[p.index] {
			if (shortest == none || len(r.active[i].terms) < len(r.active[shortest].terms)) &&
				!slices.ContainsFunc(r.multipliers, func(m simplex.Entry) bool { return m.Index == i }) {
				shortest = i
			}
		}
		if shortest != none {
			best, next = p, shortest
		}
	}
	if next == none || len(r.active[next].terms) > baseCutSize {
		return false
	}
	terms := r.active[next].terms
	own := terms[slices.IndexFunc(terms, func(t term) bool { return t.column == best.index })]
	r.multipliers = append(r.multipliers, simplex.Entry{Index: next, Value: -float64(best.coef*best.sign()) / power / float64(own.coef)})
	return true
}

func (p *part) sign() int64 {
	if p.fromUpper {
		return -1
	}
	return 1
}

// makeBase turns what combine has left into a base: the sum of the rows' terms, less the
// same multiples of the rows' values, is 0. Each variable counts from its nearer bound.
func (r *Relaxation) makeBase(power float64) {
	if r.parts = r.parts[:0]; power == 0 {
		return
	}
	terms, limit, _ := r.draft.take(r.columns)
	r.limit = limit
	for _, t := range terms {
		c := &r.columns[t.column]
		r.addPart(t.column, t.coef, c.lower, c.upper, r.values[t.column])
	}
	for _, m := range r.multiples {
		w := r.active[m.row]
		r.addPart(int32(len(r.columns))+m.row, -m.factor, w.lower, w.upper, r.problem.Activity(m.row))
	}
	r.store.Ticks += 10 + 2*int64(len(r.parts))
}

func (r *Relaxation) addPart(index int32, coef, lower, upper int64, value float64) {
	p, from := part{coef, upper - lower, value - float64(lower), index, false}, lower
	if 2*p.value > float64(p.span) {
		p.coef, p.value, p.fromUpper, from = -coef, float64(upper)-value, true, upper
	}
	if r.limit -= coef * from; p.span > 0 {
		r.parts = append(r.parts, p)
	}
}

// writePart adds coef times the variable of a part to the draft.
func (r *Relaxation) writePart(p part, coef int64) {
	d := &r.draft
	var lower int64
	if coef *= p.sign(); int(p.index) < len(r.columns) {
		lower = r.columns[p.index].lower
		d.add(p.index, coef, 1)
	} else {
		w := r.active[int(p.index)-len(r.columns)]
		lower = w.lower
		for _, t := range w.terms {
			d.add(t.column, coef, t.coef)
		}
		r.store.Ticks += int64(len(w.terms) >> 1)
	}
	if p.fromUpper {
		lower += p.span
	}
	d.bound = d.MulAdd(coef, lower, d.bound)
}

// selectCuts takes the deepest cuts that are sparse, and not parallel to a deeper one.
func (r *Relaxation) selectCuts() {
	sortByDistance(r.cuts)
	first := len(r.candidates)
	for _, c := range r.cuts {
		if len(r.candidates)-first == maxCuts {
			break
		}
		if len(c.row.terms) <= baseCutSize+len(r.columns)/columnsPerTerm && !r.isParallel(c.row, r.candidates[first:]) {
			r.candidates, r.onTrial = append(r.candidates, c), append(r.onTrial, c.row)
		}
	}
}

func (r *Relaxation) isParallel(w *row, others []candidate) bool {
	for _, t := range w.terms {
		r.dense[t.column] = float64(t.coef)
	}
	parallel := slices.ContainsFunc(others, func(c candidate) bool {
		var product float64
		for _, t := range c.row.terms {
			product += float64(t.coef) * r.dense[t.column]
		}
		r.store.Ticks += 1 + int64(len(c.row.terms)>>3)
		return math.Abs(product) > maxCosine*w.length*c.row.length
	})
	for _, t := range w.terms {
		r.dense[t.column] = 0
	}
	return parallel
}
