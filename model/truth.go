package model

import "fmt"

// Truth holds if Lit is true exactly when Of holds. It suits any relation, but tests only full assignments.
type Truth struct {
	Of  Relation
	Lit Lit
}

// Map implements Relation.
func (r Truth) Map(m Mapper) Relation {
	return &Truth{r.Of.Map(m), m.Lits([]Lit{r.Lit})[0]}
}

// Validate implements Shaped.
func (r *Truth) Validate() error { return Validate(r.Of) }

// String spells out Of, for which fmt would print an address.
func (r *Truth) String() string { return fmt.Sprintf("%T%[1]v %v", r.Of, r.Lit) }
