package simplex

import (
	"math"
	"slices"
)

// Costs are perturbed against ties, each by about so much of the objective over the variable's
// whole range, within limits that suit the tolerances.
const (
	perturbation      = 1e-4
	leastPerturbation = 1e-9
	mostPerturbation  = 1e-6
	// A perturbation may grow to shiftRoom times its size to absorb a rounding error.
	shiftRoom = 8
	// The unit of cost is the median, but no less than costSpread of the largest.
	costSpread = 1e-5
	// A solve is long after longPivots, and one more for each rowsPerPivot.
	longPivots   = 100
	rowsPerPivot = 8
)

// coarsePerturbation is the share of each cost by which a long solve is perturbed.
const coarsePerturbation = 5e-7

// costUnit returns the size of a typical cost. A few vast penalties must not push the others under the tolerance.
func costUnit(columns []Column) float64 {
	var sizes []float64
	for _, c := range columns {
		if c.Cost != 0 {
			sizes = append(sizes, math.Abs(c.Cost*c.Scale))
		}
	}
	if len(sizes) == 0 {
		return 1
	}
	slices.Sort(sizes)
	return max(sizes[len(sizes)/2], costSpread*sizes[len(sizes)-1])
}

// nudge returns the size of a variable's perturbation.
func (p *Problem) nudge(j int32) float64 {
	v, scale := &p.vars[j], p.scales[j]
	share := perturbation * scale / (p.costScale * max(1, (v.upper-v.lower)*scale))
	fine := min(max(share, leastPerturbation), mostPerturbation)
	if p.coarse {
		return max(fine, coarsePerturbation*(1+math.Abs(v.cost)))
	}
	return fine
}

func (p *Problem) isLong() bool {
	return p.Pivots-p.concludedAt > int64(longPivots+len(p.rowAt)/rowsPerPivot)
}

// perturb moves the cost of each nonbasic variable so that it rests firmly on its bound.
func (p *Problem) perturb() {
	for j := range int32(len(p.vars)) {
		if d := &p.duals[j]; p.vars[j].step == none {
			side := 1.0
			if d.direction < 0 {
				side = -1
			}
			change := side * (p.nudge(j)*(1+p.random.Float64()) + max(-d.reduced*d.direction, 0))
			p.perturbed[j] += change
			d.reduced += change
		}
	}
	p.work += 16 * len(p.vars)
}

// absorb shifts the cost of a variable whose reduced cost has only just the wrong sign. To flip it
// to a distant bound instead would undo much of the solve.
func (p *Problem) absorb(j int32) {
	v, d := &p.vars[j], &p.duals[j]
	if d.reduced*v.direction() >= -dualTolerance {
		return
	}
	shifted := p.perturbed[j] - d.reduced
	awaitsPolish := p.trusted || p.coarse && v.upper-v.lower > farMove
	if awaitsPolish || math.Abs(shifted-v.cost) <= shiftRoom*p.nudge(j) {
		p.perturbed[j] = shifted
		d.reduced = 0
	}
}
