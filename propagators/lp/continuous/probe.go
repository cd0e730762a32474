package continuous

import "math"

// probePivots limits each side of a probe.
const probePivots = 25

// Probe estimates the costs with an integer column below and above a value. It is for a solved LP.
func (p *Program) Probe(j int32, value float64) (down, up float64) {
	given, before := p.columns[j].given, p.lp.Work()
	cutoff := p.zoom * (p.Cutoff() - p.offset())
	try := func(lower, upper float64) float64 {
		cost := p.lp.Probe(j, p.zoom*lower, p.zoom*upper, cutoff, probePivots)
		if cost >= cutoff {
			return math.Inf(1)
		}
		return cost/p.zoom + p.offset()
	}
	down = try(given.Min, max(math.Floor(value), given.Min))
	up = try(min(math.Ceil(value), given.Max), given.Max)
	p.store.Ticks += (p.lp.Work() - before) / workPerTick
	return down, up
}
