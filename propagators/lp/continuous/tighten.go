package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
)

// tighten lowers the coefficient of each integer whose first step already makes an inequality hold
// whatever the rest is. That leaves the same integer solutions, and fewer fractional ones.
func (p *Program) tighten(r *row) {
	if r.within.IsFinite() {
		return
	}
	greatest := interval.Point(0)
	for _, e := range r.entries {
		if p.columns[e.Index].kind == margin {
			return
		}
		greatest = greatest.Add(p.columns[e.Index].root.Mul(interval.Point(e.Value)))
	}
	// The ratio to the other coefficients must stay moderate, and a small change is not worth its rounding.
	const leastShare, mostShare = 1e-6, 0.999
	excess := interval.Point(greatest.Max).Sub(interval.Point(r.within.Max)).Max
	if !(excess > 0 && excess < mostShare*r.largest) {
		return
	}
	excess = max(excess, leastShare*r.largest)
	limit := interval.Point(r.within.Max)
	for i, e := range r.entries {
		c := &p.columns[e.Index]
		if c.kind != integer || excess >= mostShare*math.Abs(e.Value) {
			continue
		}
		r.entries[i].Value = math.Copysign(excess, e.Value)
		if worst := end(c.root, -e.Value); worst != 0 {
			limit = limit.Add(interval.Point(r.entries[i].Value).Sub(interval.Point(e.Value)).Mul(interval.Point(worst)))
		}
	}
	*r = newRow(r.entries, atMost(limit.Max))
}
