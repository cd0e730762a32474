// Package crash finds a starting vertex for a large linear program, by solving a reduced one.
// Only the basis is carried back, and the simplex method goes on from there on the whole program.
// So a reduction that rounding has spoiled costs pivots, and never an answer.
package crash

import (
	"math"

	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// A program is worth solving twice if the reductions leave at most this share of its rows.
	worthwhile = 0.9
	// A missing bound is put at reach if the cost pulls towards it, and else at farReach. A nearer
	// one would make the simplex method solve another program first.
	reach    = 1e8
	farReach = 1e13
	// workPerLook is how long the simplex method runs between two reports.
	workPerLook = 1 << 20
	// The solve is given up after so many pivots for each row and column.
	pivotsPerLine = 10
)

// Row keeps a sum between two bounds.
type Row struct {
	Entries      []simplex.Entry
	Lower, Upper float64
}

// Vertex returns the nonbasic variables of an optimum, numbered as in a simplex.Problem, or nil if
// it has none to offer. Bounds may be infinite. It tells proceed of its work, and stops if told to.
func Vertex(columns []simplex.Column, rows []Row, proceed func(work int64) bool) []simplex.Rest {
	p := newProgram(columns, rows)
	p.reduce()
	if !proceed(int64(p.work)) || float64(p.height) > worthwhile*float64(len(rows)) {
		return nil
	}
	r := p.remainder()
	if !r.solve(proceed) {
		return nil
	}
	for _, rest := range r.lp.Nonbasic() {
		p.rest(r.variables[rest.Variable].index, rest.AtUpper)
	}
	return p.nonbasic
}

// remainder is what the reductions have left.
type remainder struct {
	lp        *simplex.Problem
	variables []kept
}

// kept is a column or a slack of the remainder.
type kept struct {
	index        int32
	lower, upper float64
	cost         float64
}

// closed returns finite bounds, given the reach on the side to which the cost pulls.
func (v kept) closed(pulled float64) (lower, upper float64) {
	below, above := farReach, farReach
	if v.cost < 0 {
		above = pulled
	} else {
		below = pulled
	}
	lower, upper = v.lower, v.upper
	centre := min(max(0, lower), upper)
	if math.IsInf(lower, 0) {
		lower = centre - below
	}
	if math.IsInf(upper, 0) {
		upper = centre + above
	}
	return lower, upper
}

func (p *program) remainder() *remainder {
	r := &remainder{}
	columnOf := make([]int32, len(p.columns))
	for j := range int32(len(p.columns)) {
		if len(p.rowsOf(j)) > 0 {
			columnOf[j] = int32(len(r.variables))
			r.variables = append(r.variables, kept{j, p.bounds[j].lower, p.bounds[j].upper, p.columns[j].cost})
		} else if !p.columns[j].gone {
			p.rest(j, p.columns[j].cost < 0 || p.columns[j].cost == 0 && math.IsInf(p.bounds[j].lower, 0))
		}
	}
	columns := make([]simplex.Column, len(r.variables))
	var lines [][]simplex.Entry
	for i := range p.rows {
		if row := &p.rows[i]; !row.gone {
			for k, e := range row.entries {
				row.entries[k].Index = columnOf[e.Index]
			}
			lines = append(lines, row.entries)
			lower, upper := p.sides(row)
			r.variables = append(r.variables, kept{index: row.slack, lower: lower, upper: upper})
		}
	}
	for j, scale := range simplex.Scales(len(columns), lines) {
		lower, upper := r.variables[j].closed(reach)
		columns[j] = simplex.Column{Cost: r.variables[j].cost, Lower: lower, Upper: upper, Scale: scale}
	}
	r.lp = simplex.New(columns)
	r.lp.Polishes = true
	for i, line := range lines {
		lower, upper := r.variables[len(columns)+i].closed(farReach)
		r.lp.AddRow(line, lower, upper)
	}
	return r
}

// solve reports whether it has found an optimum.
func (r *remainder) solve(proceed func(work int64) bool) bool {
	for looks := int64(0); r.lp.Pivots+looks <= pivotsPerLine*int64(len(r.variables)); looks++ {
		before := r.lp.Work()
		status := r.lp.Solve(math.Inf(1), workPerLook)
		if !proceed(r.lp.Work() - before) {
			return false
		}
		if status != simplex.Unfinished {
			return status == simplex.Optimal
		}
	}
	return false
}
