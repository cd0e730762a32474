package kernel

import "slices"

// scope lets analysis treat the lowest levels as if they were the root. Nogoods then name one
// selector literal instead of all that those levels imply, and are deleted with the scope.
type scope struct {
	base     int32 // the highest level that counts as the root
	selector Lit
}

// BeginScope makes the present state the root of a subproblem, one level up. Until EndScope,
// search must stay at or above that level, and Core must not be called.
func (s *Store) BeginScope() {
	if s.selector == True {
		// Not a primary, and without activity: only BeginScope ever sets it.
		s.selector = Lit(s.newVar(plainBool, 0, 1, origin{}))
	}
	s.Decide(s.selector.Atom())
	s.base = s.level
}

// EndScope backtracks to the root and forgets what was learned in the scope.
func (s *Store) EndScope() {
	s.Backtrack(0)
	s.base = 0
	off := s.selector.Not()
	s.deleteNogoods(func(c clauseRef) bool { return slices.Contains(s.literals(c), off) })
	for _, w := range s.watches[s.selector] {
		other := w.blocker.Not()
		s.watches[other] = slices.DeleteFunc(s.watches[other], func(w watch) bool { return w == watch{blocker: off} })
	}
	s.watches[s.selector] = s.watches[s.selector][:0]
}
