package lp

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// A round reads up to gomoryRows of the tableau, and keeps maxCuts, or one for two fractional columns.
	gomoryRows = 50
	maxCuts    = 50
	// maxCosine is how parallel two cuts of one round may be.
	maxCosine = 0.9
	// A cut may have baseCutSize terms, and one more for each columnsPerTerm columns.
	baseCutSize    = 100
	columnsPerTerm = 10
	// maxAggregated is the most rows that are added up to make one base.
	maxAggregated = 5
	// fruitlessTicks is how long a round goes on rounding sums after its last sparse cut.
	fruitlessTicks = 1 << 18
)

// cutter derives cuts from sums of rows.
type cutter struct {
	base
	path     path
	divisors []int64
	items    []part

	cuts        []candidate
	fractional  []simplex.Entry
	tightRows   [][]int32 // by column
	multipliers []simplex.Entry
	dense       []float64
}

// deriveCuts adds Gomory, zero-half, rounding and cover cuts to the candidates.
// They rest on the root's bounds, so those from any node hold everywhere.
func (r *Relaxation) deriveCuts() {
	r.cuts = r.cuts[:0]
	if r.store.Level() == 0 {
		r.cutTableau()
	}
	r.cutHalves()
	r.indexTightRows()
	r.findSwitches()
	for i, w := range r.active {
		if w.cut || r.store.Interrupted() {
			continue
		}
		if !r.isTight(int32(i), w) {
			r.cutSlackRow(int32(i), w)
			continue
		}
		for _, sign := range [...]int64{1, -1} {
			r.cutRow(int32(i), float64(sign))
			if r.isTightAt(int32(i), sign) {
				r.cutPath(int32(i), sign)
			}
		}
	}
	r.selectCuts()
}

// cutSlackRow cuts from the nearer side of a row, if one step of a fractional column would cross that.
func (r *Relaxation) cutSlackRow(i int32, w *row) {
	activity := r.problem.Activity(i)
	sign, slack := 1.0, float64(w.upper)-activity
	if below := activity - float64(w.lower); below < slack {
		sign, slack = -1, below
	}
	crosses := func(t term) bool {
		return float64(arith.Abs(t.coef)) > max(slack, 1) && isFractional(r.values[t.column])
	}
	r.store.Ticks += int64(len(w.terms) >> 2)
	if slices.ContainsFunc(w.terms, crosses) {
		r.cutRow(i, sign)
	}
}

// isTight reports whether an active row is one of the model's, and the solution lies on it.
func (r *Relaxation) isTight(i int32, w *row) bool {
	return !w.cut && (w.lower == w.upper || r.problem.Binds(i))
}

func (r *Relaxation) cutTableau() {
	r.fractional = r.fractional[:0]
	for j, value := range r.values {
		if distance := math.Abs(value - math.RoundToEven(value)); distance > leastFraction && int32(j) != r.costColumn {
			// The rounds differ in how they break ties, so that each column gets its turn.
			tie := float64((int64(j)+1)*(r.cliques.round+1)*0x9e3779b1&0xff) / 0x800
			if r.columns[j].span() > narrowSpan {
				distance-- // rounding a quantity gains next to nothing
			}
			r.fractional = append(r.fractional, simplex.Entry{Index: int32(j), Value: distance + tie})
		}
	}
	slices.SortFunc(r.fractional, func(a, b simplex.Entry) int { return cmp.Compare(b.Value, a.Value) })
	r.roundSums(min(len(r.fractional), gomoryRows), func(i int) []simplex.Entry { return r.problem.TableauRow(r.fractional[i].Index) })
}

// roundSums proposes the roundings of so many sums of rows, as they stand. In a wide program
// each is dear and most are too dense, so it ends when it has long found no sparse cut.
func (r *Relaxation) roundSums(count int, multipliers func(i int) []simplex.Entry) {
	lastFound := r.store.Ticks
	for i := 0; i < count && r.store.Ticks < lastFound+fruitlessTicks; i++ {
		before := len(r.cuts)
		power := r.combine(multipliers(i), resolution)
		r.makeBase(power, false)
		if power >= 1 && power < maxSum/resolution {
			r.roundBase(append(r.divisors[:0], int64(power)*resolution), false)
		}
		if slices.ContainsFunc(r.cuts[before:], r.isSparse) {
			lastFound = r.store.Ticks
		}
	}
}

func (r *Relaxation) isSparse(c candidate) bool {
	return len(c.row.terms) <= baseCutSize+len(r.columns)/columnsPerTerm
}

func (r *Relaxation) indexTightRows() {
	if r.tightRows == nil {
		r.tightRows = make([][]int32, len(r.columns))
		r.dense = make([]float64, len(r.columns))
	}
	for j := range r.tightRows {
		r.tightRows[j] = r.tightRows[j][:0]
	}
	for i, w := range r.active {
		if !r.isTight(int32(i), w) {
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
		r.makeBase(power, true)
		if !slices.ContainsFunc(r.parts, func(p part) bool { return isFractional(p.value) }) {
			return
		}
		if len(r.multipliers) == 1 {
			r.coverBase()
		}
		r.roundBase(r.baseDivisors(), true)
		if len(r.cuts) > found || len(r.multipliers) == maxAggregated || !r.aggregate(power) {
			return
		}
	}
}

func (r *Relaxation) aggregate(power float64) bool {
	var best innerColumn
	next := int32(none)
	for _, c := range r.inner {
		if c.distance <= best.distance || float64(arith.Abs(c.coef)) < integral*power {
			continue
		}
		if i := r.shortestUnused(c.column); i != none {
			best, next = c, i
		}
	}
	if next == none {
		return false
	}
	multiplier := -float64(best.coef) / power / float64(r.active[next].coefOf(best.column))
	r.multipliers = append(r.multipliers, simplex.Entry{Index: next, Value: multiplier})
	return true
}

// shortestUnused returns a tight row with a column that is not yet in the sum, or none.
func (r *Relaxation) shortestUnused(j int32) int32 {
	shortest, size := int32(none), baseCutSize+1
	for _, i := range r.tightRows[j] {
		isRow := func(m simplex.Entry) bool { return m.Index == i }
		if len(r.active[i].terms) < size && !slices.ContainsFunc(r.multipliers, isRow) {
			shortest, size = i, len(r.active[i].terms)
		}
	}
	r.store.Ticks += int64(len(r.tightRows[j]))
	return shortest
}

// selectCuts takes the deepest cuts that are sparse, and not parallel to a deeper one.
func (r *Relaxation) selectCuts() {
	sortByDistance(r.cuts)
	first := len(r.candidates)
	for _, c := range r.cuts {
		if len(r.candidates)-first >= max(maxCuts, len(r.fractional)/2) {
			break
		}
		if r.isSparse(c) && !r.isParallel(c.row, r.candidates[first:]) {
			r.candidates = append(r.candidates, c)
			if r.store.Level() == 0 {
				r.onTrial = append(r.onTrial, c.row)
			}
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
