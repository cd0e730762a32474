package lp

import (
	"math"
	"math/rand/v2"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

// longRow is the length from which a row says little about which columns belong together.
const longRow = 200

// Choice is a variable with few values, and its value in a solution of the LP.
type Choice struct {
	X     kernel.Int
	Value float64
	// Penalty is its reduced cost, in whole units.
	Penalty float64
}

// AppendRounded appends the bounds that fix variables at their rounded values: the choices,
// and if asked the quantities too.
func (r *Relaxation) AppendRounded(atoms []kernel.Atom, quantities bool) []kernel.Atom {
	for j, c := range r.columns {
		x := c.v.Int()
		if int32(j) != r.costColumn && !r.store.Fixed(x) && (quantities || c.span() <= narrowSpan) {
			value := int64(math.Round(r.problem.Value(int32(j))))
			atoms = append(atoms, x.AtLeast(value), x.AtMost(value))
		}
	}
	r.store.Ticks += int64(len(r.columns))
	return atoms
}

// AppendBox appends bounds that leave each variable the two integers around a good point, which is
// so far inside the inequalities that any rounding meets them. Only the equations are then left
// to satisfy, and those of a network come out integral. It reports false if it finds no such point.
func (r *Relaxation) AppendBox(atoms []kernel.Atom) ([]kernel.Atom, bool) {
	r.undo()
	defer r.setMargins(0)
	for _, share := range [...]float64{1, 0.25} {
		r.setMargins(share)
		r.solve(patience * r.nodeBudget())
		if r.status != simplex.Optimal {
			continue
		}
		for j, c := range r.columns {
			if x, value := c.v.Int(), r.problem.Value(int32(j)); int32(j) != r.costColumn {
				atoms = append(atoms, x.AtLeast(int64(math.Floor(value+integral))), x.AtMost(int64(math.Ceil(value-integral))))
			}
		}
		return atoms, true
	}
	return atoms, false
}

// setMargins moves the sides of the model's inequalities inwards, by a share of what rounding can add.
// Only the simplex method sees that: proofs are made from the rows themselves.
func (r *Relaxation) setMargins(share float64) {
	s := r.store
	for i, w := range r.active {
		if w.cut || w.lower == w.upper {
			continue
		}
		var margin, least, most float64
		open := 0
		for _, t := range w.terms {
			x, coef := r.columns[t.column].v.Int(), float64(t.coef)
			a, b := coef*float64(s.Min(x)), coef*float64(s.Max(x))
			least += min(a, b)
			most += max(a, b)
			if a != b {
				margin += share * math.Abs(coef)
				open++
			}
		}
		s.Ticks += int64(len(w.terms))
		lower, upper := float64(w.lower), float64(w.upper)
		margin = min(margin, (upper-lower)/2)
		if open > 1 && lower > least {
			lower += margin
		}
		if open > 1 && upper < most {
			upper -= margin
		}
		r.problem.SetBounds(int32(len(r.columns)+i), lower, upper)
	}
}

func (r *Relaxation) appendChoice(choices []Choice, j int32) []Choice {
	c := &r.columns[j]
	if j == r.costColumn || c.span() > narrowSpan || r.store.Fixed(c.v.Int()) {
		return choices
	}
	return append(choices, Choice{c.v.Int(), r.problem.Value(j), math.Round(r.problem.ReducedCost(j))})
}

// AppendChoices appends the unfixed variables that are no quantities, in the order in which a
// region grows at random along the model's rows.
func (r *Relaxation) AppendChoices(choices []Choice, random *rand.Rand) []Choice {
	if r.rowsOf == nil {
		r.indexRows()
	}
	reached := make([]bool, len(r.columns))
	opened := map[*row]bool{}
	var frontier []*row
	reach := func(j int32) {
		if reached[j] || r.store.Fixed(r.columns[j].v.Int()) {
			return
		}
		reached[j] = true
		choices = r.appendChoice(choices, j)
		for _, w := range r.rowsOf[j] {
			if !opened[w] {
				opened[w] = true
				frontier = append(frontier, w)
			}
		}
		r.store.Ticks += 2 + 3*int64(len(r.rowsOf[j]))
	}
	for _, seed := range random.Perm(len(r.columns)) {
		reach(int32(seed))
		for ; len(frontier) > 0; frontier = frontier[1:] {
			k := random.IntN(len(frontier))
			frontier[0], frontier[k] = frontier[k], frontier[0]
			for _, t := range frontier[0].terms {
				reach(t.column)
				for _, link := range r.links[t.column] { // a quantity brings its switch along
					reach(link.terms[0].column)
					reach(link.terms[1].column)
				}
			}
		}
	}
	return choices
}

func (r *Relaxation) indexRows() {
	r.rowsOf = make([][]*row, len(r.columns))
	for _, w := range r.pool {
		if w.cut || len(w.terms) >= longRow || r.hasCost(w) {
			continue
		}
		for _, t := range w.terms {
			r.rowsOf[t.column] = append(r.rowsOf[t.column], w)
		}
	}
}
