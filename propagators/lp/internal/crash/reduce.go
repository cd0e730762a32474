package crash

import (
	"math"
	"slices"
)

const (
	tolerance = 1e-9
	// The reductions may take workShare times as long as copying the program.
	workShare = 40
	// A column is substituted through an entry of at least pivotShare of the largest in the row.
	pivotShare = 0.01
	// cancelled is the share of its parts below which a sum is zero.
	cancelled = 1e-12
)

// mostFill is how many entries a substitution may add. Those that add fewer go first.
const mostFill = 12

// reduce follows Andersen and Andersen, Presolving in linear programming.
func (p *program) reduce() {
	const fillStep, slowProgress = 6, 200
	p.takeFreeSingletons()
	for fill := 0; fill <= mostFill && p.work < p.mostWork; {
		height, resting := p.height, len(p.nonbasic)
		p.fixColumns()
		for i := range p.rows {
			if !p.rows[i].gone && p.work < p.mostWork {
				p.reduceRow(int32(i), fill)
			}
		}
		if progress := height - p.height + len(p.nonbasic) - resting; progress <= height/slowProgress {
			fill += fillStep
		}
	}
	for i := range p.rows {
		if r := &p.rows[i]; !r.gone {
			p.dropFixed(r)
			if len(r.entries) == 0 {
				p.drop(r)
			}
		}
	}
}

// takeFreeSingletons goes first, as one of them tends to be the cost, whose long row would be in
// every substitution.
func (p *program) takeFreeSingletons() {
	for i := range p.rows {
		r := &p.rows[i]
		at := slices.IndexFunc(r.entries, func(e entry) bool {
			b := &p.bounds[e.Index]
			return math.IsInf(b.lower, 0) && math.IsInf(b.upper, 0) && len(p.columns[e.Index].rows) == 1
		})
		if lower, upper := p.sides(r); at >= 0 && lower == upper {
			p.substitute(int32(i), r.entries[at])
			p.drop(r)
		}
	}
}

// fixColumns takes those with one value, and those that no row holds back from their cheaper bound.
func (p *program) fixColumns() {
	type locks struct{ down, up bool }
	held := make([]locks, len(p.columns))
	for i := range p.rows {
		r := &p.rows[i]
		if r.gone {
			continue
		}
		lower, upper := p.sides(r)
		below, above := !math.IsInf(lower, 0), !math.IsInf(upper, 0)
		for _, e := range r.entries {
			h := &held[e.Index]
			h.down = h.down || below && e.Value > 0 || above && e.Value < 0
			h.up = h.up || above && e.Value > 0 || below && e.Value < 0
		}
		p.work += 4 + 3*len(r.entries)
	}
	for j := range int32(len(p.columns)) {
		p.rowsOf(j)
		switch c, b := &p.columns[j], &p.bounds[j]; {
		case c.gone:
		case b.upper-b.lower <= tolerance:
			p.fix(j, c.cost < 0)
		case c.cost >= 0 && !held[j].down && !math.IsInf(b.lower, 0):
			p.fix(j, false)
		case c.cost <= 0 && !held[j].up && !math.IsInf(b.upper, 0):
			p.fix(j, true)
		}
	}
	p.work += 4 * len(p.columns)
}

func (p *program) reduceRow(i int32, fill int) {
	r := &p.rows[i]
	p.dropFixed(r)
	a := p.activity(r)
	least, greatest := a.least.value(-1), a.greatest.value(1)
	switch lower, upper := p.sides(r); {
	case least >= lower-tolerance && greatest <= upper+tolerance || len(r.entries) == 0:
		p.drop(r)
	case len(r.entries) == 1:
		p.takeAsBounds(r)
	case least >= upper-tolerance:
		p.force(r, -1)
	case greatest <= lower+tolerance:
		p.force(r, 1)
	case lower == upper:
		p.eliminate(i, a, fill)
	}
}

// takeAsBounds drops a row of one entry.
func (p *program) takeAsBounds(r *row) {
	e, from := r.entries[0], p.bounds[r.slack]
	lower, upper := p.sides(r)
	if e.Value < 0 {
		lower, upper = upper, lower
		from.lowerOwner, from.upperOwner = from.upperOwner, from.lowerOwner
	}
	b := &p.bounds[e.Index]
	if lower/e.Value > b.lower {
		b.lower = min(lower/e.Value, b.upper)
		b.lowerOwner = from.lowerOwner
	}
	if upper/e.Value < b.upper {
		b.upper = max(upper/e.Value, b.lower)
		b.upperOwner = from.upperOwner
	}
	p.drop(r)
}

// force drops a row that holds only if its sum is as far as it can be to one side.
func (p *program) force(r *row, side float64) {
	for _, e := range r.entries {
		p.fix(e.Index, side*e.Value > 0)
	}
	p.drop(r)
}

// eliminate solves an equation for a column, if the row can then be dropped: because it has only
// one other entry, or because the column's bounds follow from the rows.
func (p *program) eliminate(i int32, a activity, fill int) {
	r := &p.rows[i]
	largest := 0.0
	for _, e := range r.entries {
		largest = max(largest, math.Abs(e.Value))
	}
	best, pair := entry{}, len(r.entries) == 2
	if pair {
		fill = math.MaxInt
	}
	for _, e := range r.entries {
		height, width := len(p.columns[e.Index].rows), len(r.entries)
		added := (height-1)*(width-2) - width
		if pair {
			added = height // none in fact, but the shorter column is less work
		}
		if added <= fill && (height == 1 || math.Abs(e.Value) >= pivotShare*largest) && (pair || p.isFree(i, a, e)) {
			best, fill = e, added-1
		}
	}
	if best.Value == 0 {
		return
	}
	p.substitute(i, best)
	if pair {
		p.takeAsBounds(r)
	} else {
		p.drop(r)
	}
}

// isFree reports whether the rows imply the bounds of an entry's column, given the activity of its own.
func (p *program) isFree(own int32, a activity, e entry) bool {
	b := &p.bounds[e.Index]
	lower, upper := p.implied(&p.rows[own], a, e)
	holds := func() bool { return lower >= b.lower-tolerance && upper <= b.upper+tolerance }
	for _, i := range p.columns[e.Index].rows {
		if holds() || p.work > p.mostWork {
			break
		}
		if r := &p.rows[i]; i != own && !r.gone {
			at := slices.IndexFunc(r.entries, func(x entry) bool { return x.Index == e.Index })
			least, most := p.implied(r, p.activity(r), r.entries[at])
			lower, upper = max(lower, least), min(upper, most)
		}
	}
	return holds()
}

// substitute makes a column the slack of an equation, and takes it out of the cost and the other rows.
func (p *program) substitute(own int32, on entry) {
	r, c := &p.rows[own], p.columns[on.Index]
	value, _ := p.sides(r)
	p.rest(r.slack, false)
	r.entries = slices.DeleteFunc(r.entries, func(e entry) bool { return e.Index == on.Index })
	for k, e := range r.entries {
		r.entries[k].Value = -e.Value / on.Value
		p.columns[e.Index].cost = sum(p.columns[e.Index].cost, c.cost*r.entries[k].Value)
	}
	r.offset = value / on.Value
	r.slack = on.Index
	for _, i := range c.rows {
		if i != own && !p.rows[i].gone {
			p.replace(i, r)
		}
	}
	p.columns[on.Index] = column{gone: true}
}

func sum(x, y float64) float64 {
	if math.Abs(x+y) <= cancelled*math.Abs(x) {
		return 0
	}
	return x + y
}

// replace writes a definition into a row, in the place of its slack.
func (p *program) replace(i int32, definition *row) {
	r := &p.rows[i]
	for at, e := range r.entries {
		p.place[e.Index] = int32(at + 1)
	}
	replaced := &r.entries[p.place[definition.slack]-1]
	factor := replaced.Value
	replaced.Value = 0
	r.offset += factor * definition.offset
	for _, e := range definition.entries {
		c, at := &p.columns[e.Index], p.place[e.Index]-1
		if at < 0 {
			r.entries = append(r.entries, entry{Index: e.Index, Value: factor * e.Value})
			c.rows = append(c.rows, i)
			continue
		}
		r.entries[at].Value = sum(r.entries[at].Value, factor*e.Value)
		if r.entries[at].Value == 0 {
			c.rows = slices.DeleteFunc(c.rows, func(other int32) bool { return other == i })
			p.work += len(c.rows)
		}
	}
	r.entries = slices.DeleteFunc(r.entries, func(e entry) bool {
		p.place[e.Index] = 0
		return e.Value == 0
	})
	p.work += 16 + 4*len(r.entries)
}
