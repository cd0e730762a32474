// Package continuous is the linear program of a model with continuous variables, as a propagator.
// Its solution gives the floats their values. It prunes only by sums of rows whose rounding
// errors are bounded (Neumaier and Shcherbina, Safe bounds in linear and mixed-integer linear programming).
package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
	"github.com/seapearl/seapearl-go/propagators/reals"
)

const none = -1

type entry = simplex.Entry

// kind is where a column's bounds come from.
type kind uint8

const (
	integer kind = iota
	// A tracked float has the store's bounds.
	tracked
	// A loose float keeps those of the root. All that the store knows beyond them follows from the rows.
	loose
	// A waiver is the excess of a row, which is zero once the enforcer is true. Its view is the complement of that.
	waiver
	// The margin is that of all strict rows.
	margin
)

type column struct {
	reals.Number
	kind kind
	// given is what the simplex method has for bounds.
	given interval.Interval
}

// bounds returns what a proof may assume now.
func (c *column) bounds(s *kernel.Store) interval.Interval {
	switch {
	case c.kind == waiver && s.Max(c.View) == 0:
		return interval.Point(0)
	case c.kind == integer || c.kind == tracked:
		return c.Bounds(s)
	}
	return c.rootBounds(s)
}

// rootBounds returns what a proof may assume without a premise.
func (c *column) rootBounds(s *kernel.Store) interval.Interval {
	switch c.kind {
	case waiver:
		return interval.NonNegative
	case margin:
		return interval.Point(model.LeastMargin)
	default:
		return c.RootBounds(s)
	}
}

// row keeps a sum within a range, as long as its premises hold.
type row struct {
	entries  []entry
	within   interval.Interval
	premises []kernel.Atom
	largest  float64 // of the coefficients
}

func newRow(entries []entry, within interval.Interval) row {
	r := row{entries: entries, within: within}
	for _, e := range entries {
		r.largest = max(r.largest, math.Abs(e.Value))
	}
	return r
}

// Program is the LP of one store. Its first columns are those of the model.Reals.
type Program struct {
	// Idle suspends the propagator.
	Idle bool

	store   *kernel.Store
	system  *model.Reals
	columns []column
	// rows are the model's, then cuts, and from lasting on the tangents of the present node.
	rows               []row
	modelRows, lasting int
	margin             int32

	// The cost is sense times a column. Weight times its definition, if it has one, cancels it.
	cost, definition int32
	sense, weight    float64

	lp *simplex.Problem
	// reach stands in for the bounds that columns lack.
	reach float64
	// solved says that the simplex method holds an optimum for the given bounds.
	solved bool
	// tight lowers the margin, widened marks a new reach, and endless a cost that seems to have no bound.
	tight, widened, endless bool
	// zoom multiplies all bounds in the simplex method, whose tolerance is fixed.
	zoom float64
	// sharpens asks for a solve under zoom, and sharp says that the last was tried so.
	sharpens, sharp bool
	bound           float64
	// alarm is a variable that means nothing. Raising it wakes the propagator.
	alarm kernel.Int

	proof
	cutter
}

const (
	// The reach grows when a proof needs a bound that is missing. A small one keeps the basis accurate.
	firstReach  = 1e4
	reachGrowth = 100
	lastReach   = 1e14
	// costReach is how much further the cost may go than any one of its terms.
	costReach = 1e6
	// sharpZoom takes the tolerance down to near the rounding errors.
	sharpZoom = 1 << 12
	// workPerLook is how long the simplex method runs between two looks at the interrupt.
	workPerLook = 1 << 20
	workPerTick = 5
	// A solve is given up after so many pivots for each row and column.
	pivotsPerLine = 50
)

// load starts the simplex method afresh.
func (p *Program) load() {
	p.zoom = 1
	entries := make([][]entry, p.modelRows)
	for i := range entries {
		entries[i] = p.rows[i].entries
	}
	columns := make([]simplex.Column, len(p.columns))
	for j, scale := range simplex.Scales(len(columns), entries) {
		c := &p.columns[j]
		c.given = p.within(int32(j), c.rootBounds(p.store))
		columns[j] = simplex.Column{Lower: c.given.Min, Upper: c.given.Max, Scale: scale}
	}
	if p.definition != none {
		for _, e := range p.rows[p.definition].entries {
			columns[e.Index].Cost = p.weight * e.Value
		}
		columns[p.cost].Cost = 0
	} else if p.cost != none {
		columns[p.cost].Cost = p.sense
	}
	p.lp = simplex.New(columns)
	p.solved = false
	for i := range p.rows {
		p.pass(&p.rows[i])
	}
}

// pass hands a row to the simplex method.
func (p *Program) pass(r *row) {
	within := p.closed(r)
	p.lp.AddRow(r.entries, p.zoom*within.Min, p.zoom*within.Max)
	p.solved = false
}

// closed gives the open side of a row a bound that its columns cannot reach.
func (p *Program) closed(r *row) interval.Interval {
	if r.within.IsFinite() {
		return r.within
	}
	activity := 0.0
	for _, e := range r.entries {
		bounds := p.within(e.Index, p.columns[e.Index].rootBounds(p.store)).Hull(p.columns[e.Index].given)
		activity += min(e.Value*bounds.Min, e.Value*bounds.Max)
	}
	least := min(r.within.Max, activity)
	return interval.Interval{Min: least - 1 - math.Abs(least), Max: r.within.Max}
}

// within returns the finite bounds that the simplex method gets for a column.
func (p *Program) within(j int32, bounds interval.Interval) interval.Interval {
	c, reach := &p.columns[j], p.reach
	switch c.kind {
	case margin:
		return interval.Point(p.wantedMargin())
	case loose:
		// Derived bounds are rounded outwards, so a vertex should not rest on one.
		slack := interval.Interval{Min: bounds.Min - 1 - math.Abs(bounds.Min), Max: bounds.Max + 1 + math.Abs(bounds.Max)}
		bounds = slack.Meet(c.Range)
	default:
	}
	if j == p.cost {
		reach *= costReach
	}
	centre := bounds.Clamp(0)
	reach = max(reach, math.Abs(centre))
	// A bound that is there is better than a guess, unless it is vast.
	const vast = 1e5
	if bounds.Min < centre-vast*reach {
		bounds.Min = centre - reach
	}
	if bounds.Max > centre+vast*reach {
		bounds.Max = centre + reach
	}
	return bounds
}

// wantedMargin is well above the tolerance of the simplex method.
func (p *Program) wantedMargin() float64 {
	if p.tight {
		return 2 * model.LeastMargin
	}
	return model.DefaultTolerance
}

// Attach implements kernel.Propagator.
func (p *Program) Attach(w kernel.Watcher) {
	w.OnMin(p.alarm)
	for j, c := range p.columns {
		if c.kind != loose && c.kind != margin || int32(j) == p.cost {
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
	case !moved && p.solved && p.Cost() < p.Cutoff() && (s.Level() > 0 || p.sharp):
		return true
	default:
		p.setZoom(1)
	}
	p.sharp = p.sharpens
	p.sharpens = false
	p.drawTangents()
	return p.settle()
}

// follow passes on the store's bounds, and reports whether the optimum may have moved.
func (p *Program) follow() (moved bool) {
	p.store.Ticks += int64(len(p.columns))
	for j := range p.columns {
		c := &p.columns[j]
		if c.kind == loose && p.store.Level() > 0 && !p.widened {
			continue
		}
		bounds := p.within(int32(j), c.bounds(p.store))
		if bounds != c.given {
			moved = moved || c.kind != integer || bounds.Hull(c.given) != c.given || !bounds.Contains(p.Value(int32(j)))
			c.given = bounds
			p.lp.SetBounds(int32(j), p.zoom*bounds.Min, p.zoom*bounds.Max)
		}
	}
	p.widened = false
	return moved
}

// setReach moves the bounds that stand in for missing ones.
func (p *Program) setReach(reach float64) {
	p.reach = reach
	p.widened = true
	p.follow()
	p.boundRows()
}

func (p *Program) boundRows() {
	for i := range p.rows {
		within := p.closed(&p.rows[i])
		p.lp.SetRowBounds(int32(i), p.zoom*within.Min, p.zoom*within.Max)
	}
}

func (p *Program) setZoom(zoom float64) {
	if zoom == p.zoom {
		return
	}
	p.zoom = zoom
	// Removing no row has the solution computed afresh, without the errors of the other scale.
	p.lp.RemoveRows(make([]bool, len(p.rows)))
	for j, c := range p.columns {
		p.lp.SetBounds(int32(j), zoom*c.given.Min, zoom*c.given.Max)
	}
	p.boundRows()
}

// settle solves, and draws what follows. It reports false on conflict.
// When the simplex method finds no point and cannot prove that, it tries with other settings.
func (p *Program) settle() bool {
	cutoff, reach, reloaded := p.Cutoff(), p.reach, false
	for {
		status := p.solve(cutoff)
		p.solved = status == simplex.Optimal
		if status == simplex.Unfinished && p.store.Interrupted() || p.solved && p.cost == none {
			return true
		}
		p.prove(status)
		switch {
		case p.slack < 0:
			return p.store.Fail(p.premises...)
		case status == simplex.CutOff:
			cutoff = math.Inf(1)
		case p.solved && p.Cost() < p.Cutoff() && !(p.lacking && p.seeksBound()):
			return p.deduce()
		case !p.solved && p.zoom != 1:
			p.setZoom(1)
		case p.lacking && p.reach < lastReach:
			p.setReach(p.reach * reachGrowth)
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
