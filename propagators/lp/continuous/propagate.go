package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// sharpZoom takes the tolerance down to near the rounding errors.
	sharpZoom = 1 << 12
	// workPerLook is how long the simplex method runs between two looks at the interrupt.
	workPerLook = 1 << 20
	workPerTick = 5
	// A solve is given up after so many pivots for each row and column.
	pivotsPerLine = 50
)

// Attach implements kernel.Propagator.
func (p *Program) Attach(w kernel.Watcher) {
	p.watcher = w
	for j, c := range p.columns {
		if c.kind == integer || c.kind == tracked || c.kind == waiver || int32(j) == p.cost {
			w.OnBounds(c.View)
		}
	}
}

// Propagate implements kernel.Propagator.
func (p *Program) Propagate(s *kernel.Store) bool {
	if p.Idle {
		p.solved = false
		return true
	}
	p.tight = false
	moved := p.follow()
	switch {
	case p.sharpens:
		p.setZoom(sharpZoom)
		p.lp.Polish()
	case !moved && p.solved && p.Cost() < p.Cutoff() && (s.Level() > 0 || p.sharp):
		return true
	default:
		p.setZoom(1)
	}
	p.sharp = p.sharpens
	p.sharpens = false
	rounds := supportRounds
	if s.Level() == 0 {
		rounds = rootSupportRounds
	}
	for round := 0; ; round++ {
		p.drawEnvelopes()
		consistent := p.settle()
		p.fresh = false
		if !consistent || !p.solved || round == rounds || s.Interrupted() || !p.findSupports() {
			return consistent
		}
		p.follow()
	}
}

// settle solves, and draws what follows. It reports false on conflict.
// When the simplex method finds no point and cannot prove that, it tries with other settings.
func (p *Program) settle() bool {
	cutoff, reach, reloaded := p.Cutoff(), p.reach, false
	polished := false
	p.floor = math.Inf(-1)
	for {
		status := p.solve(cutoff)
		p.solved = status == simplex.Optimal
		if status == simplex.Unfinished && p.store.Interrupted() || p.solved && p.cost == none {
			return true
		}
		p.prove(status)
		switch {
		case p.slack < 0:
			p.Prunings++
			p.certifyConflict()
			return p.store.Fail(p.premises...)
		case status == simplex.CutOff:
			cutoff = math.Inf(1)
		case p.solved && p.Cost() < p.Cutoff() && (!p.lacking || !p.seeksBound()):
			return !p.certifyBounds() || p.deduce()
		case !p.solved && p.zoom != 1:
			p.setZoom(1)
		case p.lacking && p.solved && !polished:
			polished = true
			p.lp.Polish()
		case p.lacking && p.reach < lastReach:
			p.setReach(p.reach * reachGrowth)
			polished = false
		case p.lacking && p.solved && p.seeksBound():
			// The cost seems to have no bound. A solution is then best sought among small numbers.
			p.endless = true
			p.setReach(reach)
		case p.margin != none && !p.tight:
			p.tight = true
			p.follow()
		case !p.solved && !reloaded:
			reloaded = true
			p.reach = reach
			p.load()
			p.follow()
		default:
			return true
		}
	}
}

// seeksBound reports whether an optimum that rests on the reach is worth moving on from at once.
func (p *Program) seeksBound() bool {
	return p.store.Level() == 0 && !p.endless && len(p.system.Functions) == 0
}

func (p *Program) solve(cutoff float64) simplex.Status {
	most := p.lp.Pivots + pivotsPerLine*int64(len(p.rows)+len(p.columns))
	if p.zoom != 1 {
		most = p.lp.Pivots + int64(len(p.rows))
	}
	for looks := int64(0); ; looks++ {
		before := p.lp.Work()
		status := p.lp.Solve(p.zoom*(cutoff-p.offset()), workPerLook)
		p.store.Ticks += (p.lp.Work() - before) / workPerTick
		if status != simplex.Unfinished || p.store.Interrupted() || p.lp.Pivots+looks > most {
			return status
		}
		if looks == looksBeforeCrash && p.fresh {
			p.crash()
		}
	}
}

// offset is what the cost has beyond the objective of the simplex method.
func (p *Program) offset() float64 {
	if p.definition == none {
		return 0
	}
	return -p.weight * p.rows[p.definition].within.Max
}

// Cost returns that of the last solution, which is a hint and no proof.
func (p *Program) Cost() float64 { return p.lp.Objective()/p.zoom + p.offset() }

// Cutoff returns the greatest cost that the store allows.
func (p *Program) Cutoff() float64 {
	if p.cost == none {
		return math.Inf(1)
	}
	bounds := p.columns[p.cost].Bounds(p.store)
	// A solution may cost just that, and the perturbed optimum a little more.
	const leeway = 1e-9
	greatest := max(p.sense*bounds.Min, p.sense*bounds.Max)
	return greatest + leeway*max(1, math.Abs(greatest))
}
