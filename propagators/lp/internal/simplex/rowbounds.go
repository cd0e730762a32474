package simplex

// SetRowBounds changes the bounds of a row.
func (p *Problem) SetRowBounds(row int32, lower, upper float64) {
	p.SetBounds(p.width+row, lower, upper)
}
