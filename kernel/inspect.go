package kernel

import "iter"

// Clauses yields the clauses that are never deleted. Each lasts until the next, and must not be changed.
func (s *Store) Clauses() iter.Seq[[]Lit] {
	return func(yield func([]Lit) bool) {
		pair := make([]Lit, 2)
		for l, watches := range s.watches {
			for _, w := range watches {
				if pair[0], pair[1] = Lit(l).Not(), w.blocker; w.clause == 0 && pair[0] < pair[1] && !yield(pair) {
					return
				}
			}
		}
		for c := clauseRef(1); int(c) < len(s.arena); c = s.nextClause(c) {
			if s.arena[c+glueWord] == 0 && !yield(s.literals(c)) {
				return
			}
		}
	}
}

// Meaning reads the positive form of a literal of an integer as Owner = value, or else as Owner >= value.
func (s *Store) Meaning(v Var) (value int64, equals bool) {
	return s.origins[v>>1].value, s.kinds[v>>1] == equalsLit
}
