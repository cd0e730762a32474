package lp

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
)

// part is a term of a base, coef * t. The integer t runs from 0 to span, and is how far a
// column, or the sum of a row, is from one of its bounds.
type part struct {
	coef, span int64
	value      float64
	row        *row // nil for a column
	column     int32
	fromUpper  bool
}

// flip makes the part count from its other bound, and returns what that takes off the limit.
func (p *part) flip() int64 {
	p.coef = -p.coef
	p.value = float64(p.span) - p.value
	p.fromUpper = !p.fromUpper
	return -p.coef * p.span
}

// base is an exact inequality, sum(parts) <= limit, from which cuts are rounded.
type base struct {
	parts []part
	limit int64
	// inner lists the columns that lie strictly between all their bounds, with the distance to the nearest.
	inner []innerColumn
	// links holds, by column, its variable bounds: the rows that tie it to one narrower column.
	links [][]*row
}

type innerColumn struct {
	term
	distance float64
}

func (r *Relaxation) indexLinks() {
	r.links = make([][]*row, len(r.columns))
	for _, w := range r.pool {
		if len(w.terms) != 2 || w.cut {
			continue
		}
		for k, t := range w.terms {
			if arith.Abs(t.coef) == 1 && r.columns[t.column].span() > r.columns[w.terms[1-k].column].span() {
				r.links[t.column] = append(r.links[t.column], w)
			}
		}
	}
}

// makeBase turns what combine has left into a base: the sum of the rows' terms, less the
// same multiples of the rows' values, is 0. Each variable counts from its nearer bound,
// which with links may be a variable one.
func (r *Relaxation) makeBase(power float64, links bool) {
	r.parts = r.parts[:0]
	r.inner = r.inner[:0]
	r.limit = 0
	if power == 0 {
		return
	}
	if links {
		r.substituteLinks()
	}
	terms, limit, _ := r.draft.take(r.columns)
	r.limit += limit
	for _, t := range terms {
		c := &r.columns[t.column]
		r.addPart(part{coef: t.coef, column: t.column}, c.lower, c.upper, r.values[t.column])
	}
	for _, m := range r.multiples {
		w := r.active[m.row]
		r.addPart(part{coef: -m.factor, row: w}, w.lower, w.upper, r.problem.Activity(m.row))
	}
	r.store.Ticks += 10 + 2*int64(len(r.parts))
}

// substituteLinks cancels each column of the draft that is nearest to a variable bound, by
// adding a multiple of that row. The whole sum stays within maxSum.
func (r *Relaxation) substituteLinks() {
	d := &r.draft
	for _, j := range d.touched { // which does not include the narrower columns that this adds
		coef := d.coefs[j]
		if coef == 0 || r.columns[j].span() < 2 {
			continue
		}
		link, distance := r.nearestBound(j, coef)
		if distance > integral {
			r.inner = append(r.inner, innerColumn{term{coef, j}, distance})
		}
		if link == nil {
			continue
		}
		size := arith.Add(r.combined, arith.Mul(arith.Abs(coef), link.magnitude))
		if size > maxSum {
			continue
		}
		r.combined = size
		factor := -coef * link.coefOf(j)
		for _, t := range link.terms {
			d.add(t.column, factor, t.coef)
		}
		r.addPart(part{coef: -factor, row: link}, link.lower, link.upper, link.activity(r.values))
	}
}

// nearestBound returns the link that a column is nearest to, or nil for one of its own bounds.
// A tie goes to the bound that leaves a positive coefficient, which rounding can drop.
func (r *Relaxation) nearestBound(j int32, coef int64) (nearest *row, distance float64) {
	c, value := &r.columns[j], r.values[j]
	distance = min(value-float64(c.lower), float64(c.upper)-value)
	for _, w := range r.links[j] {
		activity := w.activity(r.values)
		below, above := activity-float64(w.lower), float64(w.upper)-activity
		slack := min(below, above)
		isPositive := (below < above) == (coef*w.coefOf(j) > 0)
		if slack < distance-integral || slack < distance+integral && (isPositive || slices.ContainsFunc(w.terms, r.isOpenSwitch)) {
			nearest, distance = w, slack
		}
	}
	r.store.Ticks += 1 + 2*int64(len(r.links[j]))
	return nearest, distance
}

func (r *Relaxation) isOpenSwitch(t term) bool {
	return r.columns[t.column].span() == 1 && isFractional(r.values[t.column])
}

func (r *Relaxation) addPart(p part, lower, upper int64, value float64) {
	p.span = upper - lower
	p.value = value - float64(lower)
	r.limit -= p.coef * lower
	if 2*p.value > float64(p.span) {
		r.limit -= p.flip()
	}
	if p.span > 0 {
		r.parts = append(r.parts, p)
	}
}

// writePart adds coef times the variable of a part to the draft.
func (r *Relaxation) writePart(p part, coef int64) {
	d := &r.draft
	if p.fromUpper {
		coef = -coef
	}
	var from int64
	if p.row == nil {
		from = r.columns[p.column].lower
		d.add(p.column, coef, 1)
	} else {
		from = p.row.lower
		for _, t := range p.row.terms {
			d.add(t.column, coef, t.coef)
		}
		r.store.Ticks += int64(len(p.row.terms) >> 1)
	}
	if p.fromUpper {
		from += p.span
	}
	d.bound = d.MulAdd(coef, from, d.bound)
}
