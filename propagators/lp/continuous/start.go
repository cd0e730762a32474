package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/propagators/lp/internal/crash"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

// A solve of the first propagation that is not done after so many looks starts again from a
// reduced program's optimum.
const looksBeforeCrash = 4

// crash leaves the simplex method as it is if the program does not reduce well.
func (p *Program) crash() {
	p.fresh = false
	columns := make([]simplex.Column, len(p.columns))
	for j := range p.columns {
		c := &p.columns[j]
		// Derived and stand-in bounds would hide that the rows imply those of a column.
		bounds := c.given
		switch {
		case int32(j) == p.cost && p.definition != none:
			bounds.Min, bounds.Max = math.Inf(-1), math.Inf(1)
		case c.kind == loose:
			bounds = c.Range
		case c.kind != margin:
			bounds = c.bounds(p.store)
		}
		columns[j] = simplex.Column{Lower: bounds.Min, Upper: bounds.Max}
	}
	if p.cost != none {
		columns[p.cost].Cost = p.sense
	}
	rows := make([]crash.Row, len(p.rows))
	for i, r := range p.rows {
		rows[i] = crash.Row{Entries: r.entries, Lower: r.within.Min, Upper: r.within.Max}
	}
	vertex := crash.Vertex(columns, rows, func(work int64) bool {
		p.store.Ticks += work / workPerTick
		return !p.store.Interrupted()
	})
	if vertex != nil {
		p.lp.StartAt(vertex)
		p.reachVertex()
	}
}

// reachVertex moves the stand-in bounds beyond the vertex that the simplex method was given.
func (p *Program) reachVertex() {
	p.lp.Solve(math.Inf(-1), 0)
	reach := p.reach
	for j := range int32(len(p.columns)) {
		value := p.Value(j)
		for j != p.cost && !p.columns[j].given.Contains(value) && reach < min(math.Abs(value), lastReach) {
			reach *= reachGrowth
		}
	}
	if reach > p.reach {
		p.setReach(reach)
	}
}
