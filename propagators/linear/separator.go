package linear

import "github.com/seapearl/seapearl-go/kernel"

// Separator knows a family of rows on literals that is too large to list.
type Separator interface {
	// Literals returns those that its rows may have. They are known by their positions here.
	Literals() []kernel.Lit
	// Separate writes rows that the given values of the literals violate.
	Separate(values []float64, cuts Cuts)
}

// Cuts takes rows that hold in every solution, term by term.
type Cuts interface {
	// Add adds a multiple of a literal to the row at hand.
	Add(literal int32, coef int64)
	// AtMost ends the row with its bound.
	AtMost(bound int64)
}

// AddSeparator offers a family of rows to the relaxation, if there is to be one.
func (r *Record) AddSeparator(s Separator) {
	if r != nil {
		r.Separators = append(r.Separators, s)
	}
}
