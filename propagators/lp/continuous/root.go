package continuous

// MarkRoot notes the basis for ReturnToRoot.
func (p *Program) MarkRoot() {
	for j := range p.columns {
		p.columns[j].rootState = p.lp.State(int32(j))
	}
	for i := range p.rows {
		p.rows[i].rootState = p.lp.State(int32(len(p.columns) + i))
	}
	p.marked = true
}

// ReturnToRoot spares the pivots from wherever a search has ended back to the marked basis.
func (p *Program) ReturnToRoot() {
	if !p.marked {
		return
	}
	for j := range p.columns {
		p.lp.SetState(int32(j), p.columns[j].rootState)
	}
	for i := range p.rows {
		p.lp.SetState(int32(len(p.columns)+i), p.rows[i].rootState)
	}
	p.solved = false
}
