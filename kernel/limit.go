package kernel

// rangeGuard notices when a conclusion rests on ±Limit, a bound that the model never gave.
type rangeGuard struct {
	anyUnbounded bool
	limitUsed    bool
	audited      int32 // the last of the root's events that has been checked
}

// LimitUsed reports whether the search has ruled something out only because an unbounded
// variable cannot pass ±Limit. If so, exhausting the search proves nothing.
func (s *Store) LimitUsed() bool {
	if s.anyUnbounded && s.level == 0 {
		s.auditRoot()
	}
	return s.limitUsed
}

// nearLimit reports whether a is, or has derived from, the artificial end of a domain.
func (s *Store) nearLimit(a Atom) bool {
	return a.Min <= -Limit/2 && !s.IsBool(a.Var) && s.domainOf(a.Var).unbounded
}

// Endless reports whether nothing bounds v from below yet. A propagator should not
// conclude from such a bound, or the search can no longer prove anything.
func (s *Store) Endless(v Var) bool {
	return s.anyUnbounded && s.nearLimit(Atom{v, s.Low(v)}) && !s.Fixed(v.Int())
}

// AuditComparison is told of a bound that the model itself states. If only the limit makes
// it true or false, no proof is claimed.
func (s *Store) AuditComparison(a Atom) {
	s.limitUsed = s.limitUsed || s.Holds(a) && s.Endless(a.Var) || s.Excluded(a) && s.Endless(a.Var.Neg())
}

func (s *Store) auditPremises(premises []Atom) {
	for _, a := range premises {
		s.limitUsed = s.limitUsed || s.nearLimit(a)
	}
}

// auditRoot checks the root's new events before they are used. A bound that is itself near
// the limit is passed over: it is caught if anything comes to rest on it.
func (s *Store) auditRoot() {
	for e := s.audited + 1; int(e) < len(s.trail); e++ {
		s.audited = e
		v := s.trail[e].v
		if a := (Atom{v, Past{s, e + 1}.Low(v)}); s.trail[e].why.source != byDecision && !s.nearLimit(a) {
			if s.IsBool(v) {
				a = Lit(v).Atom()
			}
			s.scratch = s.explain(e, a, s.scratch[:0])
			s.auditPremises(s.scratch)
		}
	}
}
