package kernel

// Set makes a true on behalf of the running propagator, and reports false on conflict.
// The propagator is asked to Explain, with the same hint, only if analysis needs it.
func (s *Store) Set(a Atom, hint int32) bool {
	return s.nodes[a.Var].min >= a.Min || s.setLazily(a, hint)
}

func (s *Store) setLazily(a Atom, hint int32) bool {
	if opposite := (Atom{a.Var ^ 1, s.nodes[a.Var^1].min}); -opposite.Min < a.Min {
		return s.failLazily(opposite, hint)
	}
	s.apply(a, reason{s.running, hint})
	return true
}

// failLazily asks the running propagator why a true atom cannot hold.
func (s *Store) failLazily(opposite Atom, hint int32) bool {
	s.conflict = append(s.slots[s.running].propagator.Explain(s.Now(), opposite.Not(), hint, s.conflict[:0]), opposite)
	return false
}

// Imply makes a true because the premises are, and reports false on conflict.
// It suits premises that are few or already at hand.
func (s *Store) Imply(a Atom, premises ...Atom) bool {
	switch {
	case s.Holds(a):
	case s.Excluded(a):
		s.conflict = append(append(s.conflict[:0], premises...), a.Not())
		return false
	default:
		s.apply(a, s.keepPremises(premises))
	}
	return true
}

// ImplyLit is Imply between two literals, at the cost of a binary clause.
func (s *Store) ImplyLit(l, premise Lit) bool {
	switch s.truth[l] {
	case 0:
		s.assign(l, reason{byLit, int32(premise)})
	case -1:
		return s.Fail(premise.Atom(), l.Not().Atom())
	}
	return true
}

// keepPremises stores premises behind an atom whose Min is their number.
func (s *Store) keepPremises(premises []Atom) reason {
	start := len(s.premises)
	if cap(s.premises)-start <= len(premises) {
		s.premises = roomFor(s, s.premises, 1+len(premises))
	}
	s.premises = append(append(s.premises, Atom{Min: int64(len(premises))}), premises...)
	return reason{byAtoms, int32(start)}
}

// Remove takes a value from x because the premises hold, and reports false on conflict.
// It makes a literal only for a value strictly between the bounds.
func (s *Store) Remove(x Int, value int64, premises ...Atom) bool {
	if !s.Contains(x, value) {
		return true
	}
	if s.Fixed(x) {
		s.conflict = s.Now().Fixing(append(s.conflict[:0], premises...), x)
		return false
	}
	if value == s.Max(x) {
		x, value = x.Neg(), -value
	}
	if value > s.Min(x) || s.IsBool(x.Var) || s.domainOf(x.Var).equalsAt(unsigned(x.Var, value-x.Offset)) != True {
		return s.Imply(s.Equals(x, value).Not().Atom(), premises...)
	}
	why := s.keepPremises(premises)
	s.premises = append(s.premises, x.AtLeast(value))
	s.premises[why.hint].Min++
	s.apply(x.AtLeast(value+1), why)
	return true
}

// Fail records that the premises, all true, cannot hold together. It returns false.
func (s *Store) Fail(premises ...Atom) bool {
	s.conflict = append(s.conflict[:0], premises...)
	return false
}

// Require makes a hold from now on, at this and every other level.
// A contradiction is reported by the next Propagate.
func (s *Store) Require(a Atom) {
	if s.level == 0 {
		if !s.assertFact(a) {
			s.refute()
		}
		return
	}
	s.factsStale, a = true, s.Canonical(a)
	for i := range s.facts {
		if f := &s.facts[i]; f.Var == a.Var {
			f.Min = max(f.Min, a.Min)
			return
		}
	}
	s.facts = append(s.facts, a)
}

func (s *Store) assertFact(a Atom) bool {
	if s.Excluded(a) {
		return s.Fail(a.Not())
	}
	if !s.Holds(a) {
		s.apply(a, reason{source: byFact})
	}
	return true
}

func (s *Store) assertFacts() bool {
	for _, a := range s.facts {
		if !s.assertFact(a) {
			return false
		}
	}
	if s.level == 0 {
		s.facts = s.facts[:0]
	}
	s.factsStale = false
	return true
}

// refute concludes from the current conflict that there is no solution.
func (s *Store) refute() {
	if s.anyUnbounded && !s.refuted {
		s.auditPremises(s.conflict)
		if s.level == 0 {
			s.auditRoot()
		}
	}
	s.refuted = true
}

// apply makes an open atom true, and brings the literals of its integer in line.
// It cannot fail, because the bounds of an integer are always values of it.
func (s *Store) apply(a Atom, why reason) {
	if s.kinds[a.Var>>1] == integer {
		s.raise(a.Var, a.Min, why)
	} else {
		s.assign(Lit(a.Var), why)
	}
}

func (s *Store) assign(l Lit, why reason) {
	s.recordLit(l, why)
	if s.kinds[l>>1] != plainBool {
		s.followLiteral(l)
	}
}

func (s *Store) recordLit(l Lit, why reason) {
	s.truth[l], s.truth[l^1] = 1, -1
	n := &s.nodes[l]
	s.record(n, Var(l), n.min+1, why)
	if checked {
		s.checkEvent(l.Atom())
	}
	if n.listeners != 0 {
		s.notify(n.listeners, 1)
	}
}

// followLiteral narrows the integer that a newly true literal speaks of.
func (s *Store) followLiteral(l Lit) {
	if s.kinds[l>>1] == atLeastLit {
		s.nodes[l].event++
		bound := s.boundOf(l)
		s.raise(bound.Var, bound.Min, reason{source: byPrevious})
		return
	}
	from := s.origins[l>>1]
	v, k := from.of, from.value
	if l&1 == 0 {
		if s.nodes[v].min < k {
			s.raise(v, k, reason{byLit, int32(l)})
		}
		if s.nodes[v^1].min < -k {
			s.raise(v^1, -k, reason{byLit, int32(l)})
		}
		return
	}
	d := &s.domains[from.domain]
	s.Save(d.holes, s.Load(d.holes)+1)
	switch k {
	case s.nodes[v].min:
		s.raise(v, s.skipHoles(d, v, k+1), reason{source: byHoles})
	case -s.nodes[v^1].min:
		s.raise(v^1, s.skipHoles(d, v^1, 1-k), reason{source: byHoles})
	default:
		if d.onHole != 0 {
			s.notify(d.onHole, 0)
		}
	}
}

// raise lifts the lower bound of the integer v to k, or to the next value that it has.
func (s *Store) raise(v Var, k int64, why reason) {
	d := s.domainOf(v)
	asked := k
	k = d.roundUp(v, k)
	n := &s.nodes[v]
	old := n.min
	s.record(n, v, k, why)
	if checked {
		s.checkEvent(Atom{v, asked})
	}
	if n.listeners != 0 {
		s.notify(n.listeners, k-old)
	}
	equals := True
	if d.marks != nil {
		if v&1 == 0 {
			equals = s.sweepUp(d, v, old, k)
		} else {
			equals = s.sweepDown(d, v, -old, -k)
		}
		if s.IsFalse(equals) {
			s.raise(v, s.skipHoles(d, v, k+1), reason{source: byHoles})
			return
		}
	}
	if k == -s.nodes[v^1].min {
		d.last = unsigned(v, k)
		if s.IsOpen(equals) {
			s.recordLit(equals, reason{source: byFixing})
		}
		if d.onFix != 0 {
			s.notify(d.onFix, 0)
		}
	}
}

// sweepUp decides the literals that a lower bound passes between two values,
// and returns the equality literal of the second.
func (s *Store) sweepUp(d *domain, v Var, from, to int64) Lit {
	cause := s.nodes[v].event
	for _, m := range d.marks[d.find(from):] {
		if m.value > to {
			break
		}
		if s.IsOpen(m.atLeast) {
			s.passBound(m.atLeast, cause)
		}
		if m.value == to {
			return m.equals
		}
		if m.equals != True {
			s.passValue(d, m.equals, v)
		}
	}
	return True
}

// sweepDown is sweepUp for an upper bound.
func (s *Store) sweepDown(d *domain, v Var, from, to int64) Lit {
	cause := s.nodes[v].event
	i := d.find(from)
	if i == len(d.marks) || d.marks[i].value > from {
		i--
	}
	for ; i >= 0 && d.marks[i].value >= to; i-- {
		m := d.marks[i]
		if m.value == to {
			return m.equals
		}
		if s.IsOpen(m.atLeast) {
			s.passBound(m.atLeast.Not(), cause)
		}
		if m.equals != True {
			s.passValue(d, m.equals, v)
		}
	}
	return True
}

func (s *Store) passBound(l Lit, cause int32) {
	s.recordLit(l, reason{byBound, int32(s.trail[cause].v)})
	s.nodes[l].event = cause
}

func (s *Store) passValue(d *domain, equals Lit, moved Var) {
	if s.IsOpen(equals) {
		s.recordLit(equals.Not(), reason{byBound, int32(moved)})
	} else {
		s.Save(d.holes, s.Load(d.holes)-1)
	}
}
