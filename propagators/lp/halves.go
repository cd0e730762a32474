package lp

import (
	"github.com/seapearl/seapearl-go/propagators/lp/internal/parity"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// A round of zero-half cuts reads up to halvedRows, does about halvingWork, and rounds halvedSums.
	halvedRows  = 4000
	halvingWork = 1 << 21
	halvedSums  = 100
	// A row with more slack leaves little to gain.
	halvedSlack = 0.8
)

// cutHalves proposes zero-half cuts. Parity only picks the rows: their sum is rounded like any other.
func (r *Relaxation) cutHalves() {
	var rows []parity.Row
	var halves []simplex.Entry
	for i, w := range r.active {
		half, slack := 0.5, float64(w.upper)-r.problem.Activity(int32(i))
		if below := r.problem.Activity(int32(i)) - float64(w.lower); below < slack {
			half, slack = -half, below
		}
		if slack > halvedSlack || len(rows) == halvedRows {
			continue
		}
		if own := r.parityOf(w, half > 0); len(own.Columns) > 0 {
			own.Slack = max(slack, 0)
			rows = append(rows, own)
			halves = append(halves, simplex.Entry{Index: int32(i), Value: half})
		}
	}
	weights := make([]float64, len(r.columns))
	for j := range weights {
		_, weights[j] = r.nearerEnd(int32(j))
	}
	sums, work := parity.Sums(rows, weights, halvingWork)
	r.store.Ticks += work/workPerTick + int64(len(weights)>>1)
	r.roundSums(min(len(sums), halvedSums), func(k int) []simplex.Entry {
		r.multipliers = r.multipliers[:0]
		for _, i := range sums[k].Rows {
			r.multipliers = append(r.multipliers, halves[i])
		}
		return r.multipliers
	})
}

// parityOf counts each column from its nearer bound, and leaves out those that rest there.
func (r *Relaxation) parityOf(w *row, upper bool) (own parity.Row) {
	bound := w.lower
	if upper {
		bound = w.upper
	}
	for _, t := range w.terms {
		if t.coef&1 == 0 {
			continue
		}
		end, distance := r.nearerEnd(t.column)
		bound -= end
		if distance > integral {
			own.Columns = append(own.Columns, t.column)
		}
	}
	r.store.Ticks += int64(len(w.terms) >> 1)
	own.Odd = bound&1 != 0
	return own
}

func (r *Relaxation) nearerEnd(j int32) (end int64, distance float64) {
	c, above := &r.columns[j], r.aboveLower(j)
	if 2*above > float64(c.span()) {
		return c.upper, float64(c.span()) - above
	}
	return c.lower, above
}
