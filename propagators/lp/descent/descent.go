// Package descent seeks a local optimum of a non-linear program by successive linear programs, with a
// move limit for each variable (Griffith and Stewart). Its points are hints: the caller checks them.
package descent

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// A move limit starts at firstLimit of the variable's size. It shrinks when the variable
	// turns round, and grows while that keeps pressing on it.
	firstLimit        = 0.2
	shrinking, growth = 0.5, 1.5
	// After freeSteps all limits decay, so that the functions hold by mostSteps.
	freeSteps, mostSteps = 60, 120
	decay                = 0.7
	// A descent is given up after so many steps that find no point, and get no nearer to one.
	mostFruitless = 4
	// A point has settled when its functions hold, and its cost stays, within this share of the tolerance.
	settledShare = 0.02
	// A kick is the mean of so many random vertices.
	kickVertices = 3
)

// Program is what is left of a model.Reals when its integers are fixed.
type Program struct {
	Rows      []*model.Row
	Functions []model.RealFunction
	Bounds    []interval.Interval
	// The cost is Sense times the column Objective, which may be model.NoColumn.
	Objective int32
	Sense     float64
	Tolerance float64
	// Spend is told of the simplex method's work, and reports whether to go on.
	Spend func(work int64) bool

	point []float64
	// limits is infinite for a column that is no function's argument, moves is the last step, and headings
	// the last move of each before that.
	limits, moves, headings []float64
	basis                   []simplex.State
}

// Descend returns a point near a local optimum, or nil. The start should meet the rows.
func (p *Program) Descend(start []float64) []float64 {
	p.begin(start, firstLimit)
	leastError, fruitless := math.Inf(1), 0
	for step := 0; step < mostSteps && fruitless < mostFruitless; step++ {
		before := p.cost()
		fits := p.step(improving, nil)
		if !fits && !p.step(repairing, nil) {
			return nil
		}
		p.adaptLimits(step)
		worst, total := p.errors()
		const leastGain = 0.99
		switch {
		case worst <= settledShare && math.Abs(p.cost()-before) <= model.Allowance(settledShare*p.Tolerance, math.Abs(before)):
			return p.point
		case fits:
			leastError = math.Inf(1)
		case total < leastGain*leastError:
			leastError = total
		default:
			fruitless++
		}
	}
	return p.point
}

// Kick returns a random point that meets the rows, within a share of each variable's size from the start.
func (p *Program) Kick(start []float64, share float64, random *rand.Rand) []float64 {
	mean, total := make([]float64, len(start)), 0.0
	for range kickVertices {
		p.begin(start, share)
		if !p.step(wandering, random) {
			return start
		}
		weight := random.ExpFloat64()
		total += weight
		for j, x := range p.point {
			mean[j] += (x - mean[j]) * weight / total
		}
	}
	return mean
}

func (p *Program) begin(start []float64, share float64) {
	p.point = slices.Clone(start)
	for j, bounds := range p.Bounds {
		p.point[j] = bounds.Clamp(start[j])
	}
	p.limits = slices.Repeat([]float64{math.Inf(1)}, len(start))
	p.moves = make([]float64, len(start))
	p.headings = make([]float64, len(start))
	p.basis = p.basis[:0]
	for _, f := range p.Functions {
		p.limits[f.X] = share * p.size(f.X)
		p.limits[f.Y] = share * p.size(f.Y)
	}
}

// size is the width of a column's range, unless that is vast beside its value.
func (p *Program) size(j int32) float64 {
	const vast = 1000
	own := 1 + math.Abs(p.point[j])
	if width := p.Bounds[j].Width(); width < vast*own {
		return width
	}
	return 2 * own
}

func (p *Program) cost() float64 {
	if p.Objective == model.NoColumn {
		return 0
	}
	return p.Sense * p.point[p.Objective]
}

// errors returns the worst of the functions' as a multiple of the tolerance, and their plain sum.
func (p *Program) errors() (worst, total float64) {
	for _, f := range p.Functions {
		worst = max(worst, f.Error(p.point, p.Tolerance))
		total += math.Abs(f.At(p.point[f.X], p.point[f.Y]) - p.point[f.Result])
	}
	return worst, total
}

func (p *Program) adaptLimits(step int) {
	const pressing = 0.99
	for j := range p.limits {
		move, before := p.moves[j], p.headings[j]
		switch {
		case math.IsInf(p.limits[j], 1):
		case move*before < 0:
			p.limits[j] *= shrinking
		case step > freeSteps:
			p.limits[j] *= decay
		case move*before > 0 && math.Abs(move) > pressing*p.limits[j]:
			p.limits[j] = min(growth*p.limits[j], p.size(int32(j)))
		}
		if move != 0 {
			p.headings[j] = move
		}
	}
}
