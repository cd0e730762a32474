package kernel

// Laggard is a propagator that leaves values in domains although it knows that they will fail,
// since taking each from every variable would cost more than the search.
type Laggard interface {
	// Refuses reports whether it would fail at once if a positive variable had a value.
	Refuses(s *Store, v Var, value int64) bool
}

// AddLaggard has Vet ask a propagator.
func (s *Store) AddLaggard(l Laggard) { s.laggards = append(s.laggards, l) }

// Vet returns a decision, or its opposite if it gives a variable a value that a laggard refuses.
func (s *Store) Vet(a Atom) Atom {
	if len(s.laggards) == 0 {
		return a
	}
	v, value, fixes := s.fixedBy(s.Canonical(a))
	for _, l := range s.laggards {
		if fixes && l.Refuses(s, v, value) {
			return a.Not()
		}
	}
	return a
}

// fixedBy returns the positive variable that an atom leaves with one value, if it does.
func (s *Store) fixedBy(a Atom) (v Var, value int64, fixes bool) {
	if from := &s.origins[a.Var>>1]; s.kinds[a.Var>>1] == equalsLit {
		return from.of, from.value, a.Var&1 == 0
	}
	return a.Var.Positive(), unsigned(a.Var, a.Min), a.Min == -s.Low(a.Var.Neg())
}
