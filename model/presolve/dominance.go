package presolve

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// The search for dominated columns takes about so many steps for each entry.
const dominanceWork = 40

// outline tells quickly of most pairs of columns that neither dominates.
type outline struct {
	// loads and helps have a bit, by a hash of the row, for each positive and each negative entry of an inequality.
	loads, helps uint64
	// equations is a hash of the entries in those, or 0.
	equations uint64
}

func (g *program) outlineOf(v model.Var) (o outline) {
	const mixer = 0x9e3779b97f4a7c15
	for _, e := range g.columns[v] {
		switch bit := uint64(1) << (uint64(e.row) * mixer >> 58); {
		case g.rows[e.row].equal:
			o.equations = (o.equations^o.equations>>29+uint64(e.row)<<32+uint64(e.coef))*mixer | 1
		case e.coef > 0:
			o.loads |= bit
		default:
			o.helps |= bit
		}
	}
	return o
}

func (o outline) mayDominate(other outline) bool {
	return o.equations == other.equations && o.loads&^other.loads == 0 && other.helps&^o.helps == 0
}

// isChoice reports whether a variable is a 0/1 root that may lose a value.
func (g *program) isChoice(v model.Var) bool {
	return g.views[v].Var == v && !g.spared[v] && slices.Equal(g.domains[v], model.Binary)
}

// fixDominated fixes at 0 each Boolean that another can stand in for (Gamrath and others, Progress in
// presolving for mixed integer programming). Rivals have the same equations, or share the shortest row.
func (g *program) fixDominated() {
	outlines := make([]outline, len(g.columns))
	var choices []model.Var
	for v := range model.Var(len(g.columns)) {
		if g.isChoice(v) && len(g.columns[v]) > 0 {
			outlines[v] = g.outlineOf(v)
			choices = append(choices, v)
		}
	}
	slices.SortStableFunc(choices, func(a, b model.Var) int {
		return cmp.Or(cmp.Compare(outlines[b].equations, outlines[a].equations), cmp.Compare(g.costs[a], g.costs[b]))
	})
	work := dominanceWork * g.size
	try := func(better, worse model.Var) {
		work--
		if !outlines[better].mayDominate(outlines[worse]) || g.costs[better] > g.costs[worse] || better == worse {
			return
		}
		work -= len(g.columns[better]) + len(g.columns[worse])
		if g.isChoice(better) && g.isChoice(worse) && g.dominates(better, worse) && (g.exclude(better, worse) || g.relieves(better, worse)) {
			g.domains[worse] = model.Span(0, 0)
		}
	}
	for i := 0; i < len(choices) && work > 0; i++ {
		v := choices[i]
		if !g.isChoice(v) {
			continue
		}
		if outlines[v].equations != 0 {
			for k := i + 1; k < len(choices) && outlines[choices[k]].equations == outlines[v].equations; k++ {
				try(v, choices[k])
			}
			continue
		}
		shortest := slices.MinFunc(g.columns[v], func(a, b entry) int { return len(g.rows[a.row].terms) - len(g.rows[b.row].terms) })
		for _, t := range g.rows[shortest.row].terms {
			try(v, t.Var)
			try(t.Var, v)
		}
	}
}

// everyRow reports whether a test holds of two columns' coefficients in each row that has either.
func (g *program) everyRow(a, b model.Var, holds func(r *row, first, second int64) bool) bool {
	for xs, ys := g.columns[a], g.columns[b]; len(xs)+len(ys) > 0; {
		var x, y entry
		switch {
		case len(ys) == 0 || len(xs) > 0 && xs[0].row < ys[0].row:
			x, xs = xs[0], xs[1:]
		case len(xs) == 0 || ys[0].row < xs[0].row:
			y, ys = ys[0], ys[1:]
		default:
			x, xs = xs[0], xs[1:]
			y, ys = ys[0], ys[1:]
		}
		if !holds(&g.rows[max(x.row, y.row)], x.coef, y.coef) {
			return false
		}
	}
	return true
}

// dominates reports whether no row minds if one Boolean takes the place of another.
func (g *program) dominates(better, worse model.Var) bool {
	return g.everyRow(better, worse, func(r *row, first, second int64) bool { return first == second || first < second && !r.equal })
}

// exclude reports whether some row keeps two Booleans from both being true.
func (g *program) exclude(a, b model.Var) bool {
	return !g.everyRow(a, b, func(r *row, first, second int64) bool {
		exceeds := min(first, second) > 0 && r.reach.Min > r.limit-first-second
		fallsShort := r.equal && max(first, second) < 0 && r.reach.Max < r.limit-first-second
		return !exceeds && !fallsShort
	})
}

// relieves reports whether a dominated Boolean is of no more use once the better one is true.
func (g *program) relieves(better, worse model.Var) bool {
	return g.costs[worse] >= 0 && g.everyRow(better, worse, func(r *row, first, second int64) bool {
		return second == 0 || !r.equal && (second > 0 || r.reach.Max <= r.limit-first)
	})
}
