package continuous

import "math/rand/v2"

// Near marks the columns on a random spread through the rows from one, until so many are integers.
func (p *Program) Near(first int32, integers int, random *rand.Rand) []bool {
	p.indexRows()
	near, crossed := make([]bool, len(p.columns)), make([]bool, p.modelRows)
	near[first] = true
	frontier := append([]entry(nil), p.rowsOf[first]...)
	for found := 1; found < integers && len(frontier) > 0; {
		// Preferring the older half keeps the spread compact.
		at := random.IntN(len(frontier)/2 + 1)
		i := frontier[at].Index
		frontier[at] = frontier[0]
		frontier = frontier[1:]
		if crossed[i] {
			continue
		}
		crossed[i] = true
		for _, e := range p.rows[i].entries {
			if near[e.Index] {
				continue
			}
			near[e.Index] = true
			frontier = append(frontier, p.rowsOf[e.Index]...)
			if p.columns[e.Index].kind == integer {
				found++
			}
		}
	}
	return near
}
