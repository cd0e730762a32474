package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/propagators/lp/branching"
)

// Probe implements branching.Prober.
func (p *Program) Probe(b *branching.Split, side int) float64 {
	given, before := p.columns[b.Column].given, p.lp.Work()
	cost, cutoff := p.lp.Objective(), p.zoom*(p.Cutoff()-p.offset())
	lower, upper := b.Narrow(side, given.Min, given.Max)
	reached := p.lp.Probe(b.Column, p.zoom*lower, p.zoom*upper, cutoff, branching.ProbePivots)
	p.store.Ticks += (p.lp.Work() - before) / workPerTick
	if reached >= cutoff {
		return math.Inf(1)
	}
	return max(reached-cost, 0) / p.zoom
}
