package linear

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// Row is Guard -> sum(Terms) <= Bound.
type Row struct {
	Terms []Term
	Bound int64
	Guard kernel.Lit
}

// Record lists the constraints of a System on two or more variables, for a relaxation.
type Record struct {
	Rows       []Row
	AtMostOnes [][]kernel.Lit
	// Supports pair a case with the literal of the value that it gives, where a row says as much.
	Supports   [][2]kernel.Lit
	Separators []Separator
	// hidden has the ranges of Var.Index that were made while nothing was recorded.
	hidden [][2]int
}

// Unrecorded stops the Record, until the function that it returns is called.
func (y *System) Unrecorded() (resume func()) {
	record, first := y.Record, y.store.NumVars()
	y.Record = nil
	return func() {
		record.hidden = append(record.hidden, [2]int{first, y.store.NumVars()})
		y.Record = record
	}
}

// Hides reports whether a literal was made while nothing was recorded.
func (r *Record) Hides(l kernel.Lit) bool {
	i := kernel.Var(l).Index()
	return slices.ContainsFunc(r.hidden, func(made [2]int) bool { return made[0] <= i && i < made[1] })
}

// AddSum notes that a sum is at most a bound, or exactly that.
func (r *Record) AddSum(terms []Term, bound int64, exactly bool) {
	r.Rows = append(r.Rows, Row{terms, bound, kernel.True})
	if exactly {
		r.Rows = append(r.Rows, Row{Negated(terms), -bound, kernel.True})
	}
}

func (r *Record) addRow(f form, guard kernel.Lit) {
	if r == nil || len(f.terms) < 2 {
		return
	}
	terms := make([]Term, len(f.terms))
	for i, t := range f.terms {
		terms[i] = Term{t.weight, t.v.Int()}
	}
	r.Rows = append(r.Rows, Row{terms, f.constant, guard})
}

func (r *Record) addAtMostOne(lits []kernel.Lit) {
	if r != nil && len(lits) > 1 {
		r.AtMostOnes = append(r.AtMostOnes, slices.Clone(lits))
	}
}

// addSwitch notes that a row makes a literal bound a variable with so many values. With
// few, the bound's own literal may make the relaxation tighter; with many it only adds columns.
func (r *Record) addSwitch(when, bound kernel.Lit, values int64) {
	const few = 64
	if r != nil && values > few {
		r.Supports = append(r.Supports, [2]kernel.Lit{when, bound})
	}
}
