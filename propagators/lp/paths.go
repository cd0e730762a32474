package lp

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
)

// Path cuts (Van Roy and Wolsey) hold for a growing sum of rows, of which the k-th says
// inflow - outflow >= need[k], with every column counted from its lower bound. Each inflow is
// either paid for as it is, or by a switch: a literal without which it is 0. Until the first
// step with a true switch, the inflows without one must meet the need; a switch that comes in
// at step k therefore has to make up for no more than the last need less need[k-1]. These are the
// (l, S) inequalities of lot sizing, and the dicuts of a fixed-charge network.

const (
	// maxPath is the most rows in a path, and maxFlows the most columns.
	maxPath  = 12
	maxFlows = 200
)

// flow is a column on a path.
type flow struct {
	column int32
	// coef is its coefficient now, and most the greatest that this has been.
	coef, most int64
	// needBefore is the path's need before it first was an inflow.
	needBefore int64
}

// path is the sum of rows so far.
type path struct {
	arith.Exact
	flows []flow
	rows  []int32
	// sum is the right-hand side, and need the greatest that this has been, or 0.
	sum, need int64
	// switches gives each column's switch with the least value, or none.
	switches  []literal
	positions []int32 // by column: its place in flows, if it is there
	best      []flow
}

func (r *Relaxation) findSwitches() {
	p := &r.path
	if p.switches == nil {
		p.switches = make([]literal, len(r.columns))
		p.positions = make([]int32, len(r.columns))
	}
	for j := range int32(len(r.columns)) {
		best := literal(none)
		if r.columns[j].isBinary() {
			best = literal(2 * j)
		}
		for _, w := range r.links[j] {
			l := r.switchIn(w, j)
			if l != none && (best == none || r.valueOf(l) < r.valueOf(best)) {
				best = l
			}
		}
		p.switches[j] = best
	}
	r.store.Ticks += int64(len(r.columns))
}

// switchIn returns the literal without which a link keeps column j at its lower bound, or none.
func (r *Relaxation) switchIn(link *row, j int32) literal {
	other := link.terms[0]
	if other.column == j {
		other = link.terms[1]
	}
	sign := link.coefOf(j)
	limit := -link.side(-sign) // of the column plus sign times the other term
	switch lower := r.columns[j].lower; {
	case !r.columns[other.column].isBinary():
	case limit <= lower:
		return literal(2 * other.column)
	case limit-sign*other.coef <= lower:
		return literal(2*other.column + 1)
	}
	return none
}

// cutPath follows the largest outflow from one side of a row, and proposes the deepest cut on the way.
func (r *Relaxation) cutPath(row int32, factor int64) {
	isOpenInflow := func(t term) bool {
		l := r.path.switches[t.column]
		return t.coef*factor > 0 && l != none && l != literal(2*t.column) && isFractional(r.valueOf(l))
	}
	if terms := r.active[row].terms; len(terms) > maxFlows || !slices.ContainsFunc(terms, isOpenInflow) {
		return
	}
	p := &r.path
	p.flows = p.flows[:0]
	p.rows = p.rows[:0]
	p.sum, p.need = 0, 0
	p.Overflowed = false
	bestNeed, deepest := int64(0), leastCutDistance
	for row != none && len(p.rows) < maxPath && len(p.flows) < maxFlows {
		r.extendPath(row, factor)
		if p.Overflowed {
			break
		}
		if depth := r.pathShortfall(); depth > deepest {
			bestNeed, deepest = p.need, depth
			p.best = append(p.best[:0], p.flows...)
		}
		row, factor = r.nextOnPath()
	}
	if bestNeed > 0 {
		r.writePath(p.best, bestNeed)
	}
}

func (r *Relaxation) extendPath(row int32, factor int64) {
	p, w := &r.path, r.active[row]
	p.rows = append(p.rows, row)
	p.sum = p.MulAdd(arith.Abs(factor), w.side(factor), p.sum)
	for _, t := range w.terms {
		at := p.positions[t.column]
		if int(at) >= len(p.flows) || p.flows[at].column != t.column {
			at = int32(len(p.flows))
			p.positions[t.column] = at
			p.flows = append(p.flows, flow{column: t.column})
		}
		f, change := &p.flows[at], p.MulAdd(factor, t.coef, 0)
		f.coef = p.MulAdd(1, change, f.coef)
		p.sum = p.MulAdd(-change, r.columns[t.column].lower, p.sum)
		if f.most == 0 {
			f.needBefore = p.need
		}
		f.most = max(f.most, f.coef)
	}
	p.need = max(p.need, p.sum)
	r.store.Ticks += 4 + 2*int64(len(w.terms)+len(p.flows))
}

// nextOnPath returns a row, with the factor that cancels the largest outflow that can be cancelled.
func (r *Relaxation) nextOnPath() (next int32, factor int64) {
	next = none
	largest := integral
	for _, f := range r.path.flows {
		outflow := -float64(f.coef) * r.aboveLower(f.column)
		if outflow <= largest {
			continue
		}
		for _, i := range r.tightRows[f.column] {
			w := r.active[i]
			if len(w.terms) > maxFlows || slices.Contains(r.path.rows, i) || slices.Contains(r.links[f.column], w) {
				continue
			}
			coef := w.coefOf(f.column)
			if f.coef%coef == 0 && r.isTightAt(i, -f.coef/coef) {
				next, factor = i, -f.coef/coef
				largest = outflow
				break
			}
		}
	}
	return next, factor
}

// isTightAt reports whether an active row, times a factor, is at its lower side.
func (r *Relaxation) isTightAt(i int32, factor int64) bool {
	activity := r.problem.Activity(i)
	if factor < 0 {
		activity = -activity
	}
	return activity < float64(r.active[i].side(factor))+0.5
}

func (r *Relaxation) aboveLower(j int32) float64 { return r.values[j] - float64(r.columns[j].lower) }

// cheaperTerm returns what an inflow adds to the cut in the solution, and whether that is by its switch.
func (r *Relaxation) cheaperTerm(f flow, need int64) (value float64, switched bool) {
	value = float64(f.most) * r.aboveLower(f.column)
	if l := r.path.switches[f.column]; l != none {
		if bySwitch := float64(need-f.needBefore) * r.valueOf(l); bySwitch <= value+integral {
			return bySwitch, true
		}
	}
	return value, false
}

// pathShortfall returns the share of the need that the solution leaves unmet.
func (r *Relaxation) pathShortfall() float64 {
	p := &r.path
	left := float64(p.need)
	for _, f := range p.flows {
		if f.most > 0 {
			value, _ := r.cheaperTerm(f, p.need)
			left -= value
		}
	}
	return left / float64(max(p.need, 1))
}

func (r *Relaxation) writePath(flows []flow, need int64) {
	d := &r.draft
	d.bound = -need
	for _, f := range flows {
		if f.most == 0 {
			continue
		}
		if _, switched := r.cheaperTerm(f, need); switched {
			r.writeLiteral(r.path.switches[f.column], f.needBefore-need)
		} else {
			r.writePart(part{column: f.column}, -f.most)
		}
	}
	r.cuts = r.propose(r.cuts)
}
