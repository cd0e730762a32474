package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// The reach grows when a proof needs a bound that is missing. A small one keeps the basis accurate.
	firstReach  = 1e4
	reachGrowth = 100
	lastReach   = 1e14
	// costReach is how much further the cost may go than any one of its terms.
	costReach = 1e6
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
		c.given = p.within(int32(j), c.root)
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
	p.lp.Polishes = true
	p.solved = false
	p.widened = true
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
		bounds := p.within(e.Index, p.columns[e.Index].root).Hull(p.columns[e.Index].given)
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

// follow passes on the store's bounds, and reports whether the optimum may have moved.
func (p *Program) follow() (moved bool) {
	s := p.store
	s.Ticks += int64(len(p.columns)) / 4
	all := p.widened || s.Level() == 0
	for j := range p.columns {
		c := &p.columns[j]
		if c.kind == loose && !all {
			continue
		}
		least, greatest := s.Min(c.View), s.Max(c.View)
		if least == c.least && greatest == c.greatest && !all && c.kind != margin {
			continue
		}
		s.Ticks += 2
		c.least = least
		c.greatest = greatest
		if s.Level() == 0 {
			c.root = c.rootBounds(s)
		}
		before := c.now
		c.now = c.bounds(s)
		moved = moved || c.now.Hull(before) != before
		bounds := p.within(int32(j), c.now)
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
