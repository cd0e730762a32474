package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

// probeWork limits each side of a probe, as a multiple of the LP's rows and columns.
const probeWork = 100

// Probe estimates the costs with an integer column below and above a value. It leaves the LP
// unsolved until the next decision has been propagated.
func (p *Program) Probe(j int32, value float64) (down, up float64) {
	given, before := p.columns[j].given, p.lp.Work()
	try := func(lower, upper float64) float64 {
		p.lp.SetBounds(j, p.zoom*lower, p.zoom*upper)
		if p.lp.Solve(p.zoom*(p.Cutoff()-p.offset()), probeWork*int64(len(p.rows)+len(p.columns))) == simplex.Infeasible {
			return math.Inf(1)
		}
		return p.Cost()
	}
	down = try(given.Min, max(math.Floor(value), given.Min))
	up = try(min(math.Ceil(value), given.Max), given.Max)
	p.lp.SetBounds(j, p.zoom*given.Min, p.zoom*given.Max)
	p.store.Ticks += (p.lp.Work() - before) / workPerTick
	p.solved = false
	return down, up
}
