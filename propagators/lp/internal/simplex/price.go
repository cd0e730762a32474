package simplex

import "slices"

// A fixed column is left out of pricing once it has been in patience rows of the tableau.
// Leaving it out and taking it back costs about as much.
const (
	patience = 6
	unlisted = 255
)

// pricing keeps the columns that can enter the basis at the front of each row, so that a row
// of the tableau costs nothing for the others. Only the listed ones keep their reduced costs.
// Slacks are always listed.
type pricing struct {
	listed []int32 // by row: how many entries are at the front
	idle   []uint8 // by column: how often it was priced in vain, or unlisted
	// inRow is the place in the rows of each entry of the columns, and inColumn the reverse.
	inRow, inColumn []int32
}

// transposeRows makes the columns.
func (p *Problem) transposeRows() {
	size := len(p.rows.entries)
	starts := zeroed(p.columns.starts, len(p.vars)+2)
	for _, e := range p.rows.entries {
		starts[e.Index+2]++
	}
	for j := 2; j < len(starts); j++ {
		starts[j] += starts[j-1]
	}
	p.columns.entries = slices.Grow(p.columns.entries[:0], size)[:size]
	p.inRow = zeroed(p.inRow, size)
	p.inColumn = zeroed(p.inColumn, size)
	for i := range int32(p.rows.lines()) {
		for at := p.rows.starts[i]; at < p.rows.starts[i+1]; at++ {
			e := p.rows.entries[at]
			to := starts[e.Index+1]
			starts[e.Index+1]++
			p.columns.entries[to] = Entry{i, e.Value}
			p.inRow[to], p.inColumn[at] = at, to
		}
	}
	p.columns.starts = starts[:len(p.vars)+1]
	p.work += 6*size + 2*len(p.vars)
}

func (p *Problem) isListed(j int32) bool { return j >= p.width || p.idle[j] != unlisted }

func (p *Problem) list(j int32) {
	if !p.isListed(j) {
		p.moveInRows(j, 0, 1)
	}
	if j < p.width {
		p.idle[j] = 0
	}
}

// unlist does nothing in a probe, whose end would have to undo it.
func (p *Problem) unlist(j int32) {
	if j < p.width && p.isListed(j) && !p.probing {
		p.moveInRows(j, -1, -1)
		p.idle[j] = unlisted
	}
}

// pricedInVain notes that a variable which cannot enter was in a row of the tableau.
func (p *Problem) pricedInVain(j int32) {
	switch {
	case j >= p.width:
	case p.idle[j] < patience:
		p.idle[j]++
	default:
		p.unlist(j)
	}
}

// moveInRows swaps each entry of a column with that at an offset from the end of the front,
// which then grows by so much.
func (p *Problem) moveInRows(j, offset, growth int32) {
	entries := p.rows.entries
	for own := p.columns.starts[j]; own < p.columns.starts[j+1]; own++ {
		row := p.columns.entries[own].Index
		from, to := p.inRow[own], p.rows.starts[row]+p.listed[row]+offset
		other := p.inColumn[to]
		entries[from], entries[to] = entries[to], entries[from]
		p.inColumn[from], p.inColumn[to] = other, own
		p.inRow[own], p.inRow[other] = to, from
		p.listed[row] += growth
	}
	p.work += stepWork + 8*len(p.columns.line(j))
}

// priceRow turns the row of the inverse into that of the tableau.
func (p *Problem) priceRow() {
	for _, e := range p.inverseRow {
		row := p.rowAt[e.Index]
		start := p.rows.starts[row]
		front := p.rows.entries[start : start+p.listed[row]]
		p.wide.addScaled(front, e.Value)
		p.work += stepWork + len(front)
	}
	var work int
	p.pivotRow, work = p.wide.drain(p.pivotRow, len(p.vars))
	p.work += work
}

// reducedCost returns that of a nonbasic variable. The slacks' give those that are not kept.
func (p *Problem) reducedCost(j int32) float64 {
	if p.isListed(j) || p.reshaped {
		return p.duals[j].reduced
	}
	reduced := p.perturbed[j]
	for _, e := range p.columns.line(j) {
		slack := p.width + e.Index
		reduced -= e.Value * (p.duals[slack].reduced - p.perturbed[slack])
	}
	p.work += stepWork + 2*len(p.columns.line(j))
	return reduced
}
