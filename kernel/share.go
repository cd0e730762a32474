package kernel

// relation is how a Statement compares its variable with its value.
type relation uint8

const (
	atLeast relation = iota
	equal
	unequal
)

// Statement is an atom in a form that means the same in every store with the same primary
// variables, whichever literals each has made since.
type Statement struct {
	value    int64
	v        Var
	relation relation
}

// Export returns a as a statement, unless it is about a variable with an Index from common on.
func (s *Store) Export(a Atom, common int) (Statement, bool) {
	shared := s.Owner(a.Var).Index() < common
	if s.kinds[a.Var>>1] == equalsLit {
		from := &s.origins[a.Var>>1]
		return Statement{from.value, from.of, equal + relation(a.Var&1)}, shared
	}
	a = s.Canonical(a)
	return Statement{a.Min, a.Var, atLeast}, shared
}

// Canonical returns a bound literal's atom as a bound on its integer, and any other as it is,
// also one that says of such a literal what is always or never true.
func (s *Store) Canonical(a Atom) Atom {
	if s.kinds[a.Var>>1] == atLeastLit && a == Lit(a.Var).Atom() {
		return s.boundOf(Lit(a.Var))
	}
	return a
}

// Import adds a disjunction of statements as a nogood. It is for the root only.
func (s *Store) Import(clause []Statement) {
	if first := clause[0]; len(clause) == 1 && first.relation == atLeast {
		s.Require(Atom{first.v, first.value})
		return
	}
	s.nogood = s.nogood[:0]
	for _, t := range clause {
		if t.relation == atLeast {
			s.nogood = append(s.nogood, s.nogoodLiteral(Atom{t.v, t.value}))
		} else {
			s.nogood = append(s.nogood, s.Equals(t.v.Int(), t.value)^Lit(t.relation-equal))
		}
	}
	s.addAtRoot(s.nogood, int32(max(len(clause)-1, coreGlue+1)))
}

// LastNogood returns the clause that Learn has just made.
func (s *Store) LastNogood() []Lit { return s.nogood }

// IsHole reports whether v is the literal x != value, for a value between the bounds of x.
func (s *Store) IsHole(v Var) bool {
	from := &s.origins[v>>1]
	return s.kinds[v>>1] == equalsLit && v&1 != 0 && s.Low(from.of) < from.value && from.value < -s.Low(from.of.Neg())
}
