package kernel

import "slices"

const (
	maxMinimizeDepth = 24
	// Each atom of a long sum's nogood may have that sum for its reason, so the work is limited to be linear.
	minimizeTicks, minimizeTicksPerAtom = 3000, 24
)

// minimize drops from s.earlier what the rest implies, first through reasons and then by
// meaning, and leaves it in trail order.
func (s *Store) minimize(uip int32) {
	if len(s.strongest) < len(s.nodes) {
		s.strongest = make([]int32, cap(s.nodes))
	}
	if len(s.levelSeen) <= int(s.level) {
		s.levelSeen = make([]int64, 2*s.level+1)
	}
	s.stamp++
	deadline := s.Ticks + int64(minimizeTicks+minimizeTicksPerAtom*len(s.earlier))
	slices.Sort(s.earlier)
	s.scratch = s.scratch[:0]

	// Going in trail order, an atom is only ever dropped in favour of earlier ones or of
	// the UIP, which stays. So no two atoms can excuse each other.
	uipVar := s.trail[uip].v
	s.strongest[uipVar] = uip
	kept := s.earlier[:0]
	for _, e := range s.earlier {
		ev := &s.trail[e]
		// The first atom of a level cannot follow from lower levels, or it would belong to one.
		if ev.v == uipVar || s.levelSeen[ev.level] == s.stamp && s.Ticks < deadline && s.follows(e, s.needOf(e), 0) {
			continue
		}
		s.levelSeen[ev.level] = s.stamp
		s.strongest[ev.v] = e
		kept = append(kept, e)
	}

	s.earlier = kept[:0]
	for _, e := range kept {
		if s.strongest[s.trail[e].v] == e && !s.outsideBounds(e) {
			s.earlier = append(s.earlier, e)
		}
	}
	for _, e := range s.touched {
		s.strongest[s.trail[e].v] = 0
	}
}

// follows reports whether the nogood's atoms imply what is needed of event e.
func (s *Store) follows(e int32, need Atom, depth int) bool {
	if s.trail[e].why.source == byDecision || depth > maxMinimizeDepth {
		return false
	}
	start := len(s.scratch)
	s.scratch = s.explain(e, need, s.scratch)
	end := len(s.scratch)
	if checked {
		s.checkStep(e, need, s.scratch[start:])
	}
	s.Ticks += int64(2 + (end-start)>>1)
	ok := true
	for i := start; ok && i < end; i++ {
		ok = s.covered(s.scratch[i], depth)
	}
	s.scratch = s.scratch[:start]
	return ok
}

func (s *Store) covered(a Atom, depth int) bool {
	if s.anyUnbounded && s.nearLimit(a) {
		return false
	}
	e, a := s.locate(a)
	ev := &s.trail[e]
	switch {
	case ev.level <= s.base:
		return true
	case ev.seen == notImplied:
		return false
	case ev.seen != 0 && s.needs[e] >= a.Min, s.bounds(a):
		return true
	case s.levelSeen[ev.level] != s.stamp:
		return false
	}
	ok := s.follows(e, a, depth+1)
	switch {
	case ev.seen == 0:
		s.touched = append(s.touched, e)
		ev.seen, s.needs[e] = notImplied, a.Min
		if ok {
			ev.seen = implied
		}
	case ev.seen == implied && ok:
		s.needs[e] = a.Min
	}
	return ok
}

// bounds reports whether the nogood so far holds a bound at least as strong as a.
func (s *Store) bounds(a Atom) bool {
	e := s.strongest[a.Var]
	return e != 0 && s.needs[e] >= a.Min
}

// outsideBounds reports whether e says x != v where a bound in the nogood says so too.
func (s *Store) outsideBounds(e int32) bool {
	v := s.trail[e].v
	if v&1 == 0 || s.kinds[v>>1] != equalsLit {
		return false
	}
	from := &s.origins[v>>1]
	return s.bounds(Atom{from.of, from.value + 1}) || s.bounds(Atom{from.of.Neg(), 1 - from.value})
}
