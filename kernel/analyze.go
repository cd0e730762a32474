package kernel

import "slices"

// The marks that analysis leaves on events.
const (
	needed uint8 = 1 + iota // a premise of the nogood, or already resolved away
	implied
	notImplied
)

// A long sum may fix thousands of variables, each for thousands of reasons. Analysis that takes
// longer than this, which is linear, settles for the decisions.
const resolveTicks, resolveTicksPerEvent = 1 << 20, 16

// analysis is the scratch of one conflict. Atoms are kept as events with the bound
// needed of each, and become literals only in the final nogood.
type analysis struct {
	needs   []int64 // by event
	touched []int32 // events that carry a mark
	earlier []int32 // needed events below the conflict's level
	pending int     // needed events of the conflict's level
	scratch []Atom
	// levelSeen holds the current stamp for each level of the nogood.
	levelSeen []int64
	stamp     int64
	strongest []int32 // by signed integer: its latest event in the nogood
	nogood    []Lit
	glue      int
}

// ConflictAtoms returns the true atoms that the last conflict showed to be incompatible.
func (s *Store) ConflictAtoms() []Atom { return s.conflict }

// ConflictLevel returns the lowest level at which the last conflict still stands.
func (s *Store) ConflictLevel() int {
	level := 0
	for _, a := range s.conflict {
		if level = max(level, s.LevelOf(a)); level == int(s.level) {
			break
		}
	}
	return level
}

// Learn turns the last conflict into a nogood, backjumps, though not below floor, and
// asserts the nogood. It needs ConflictLevel() > floor, and returns the nogood's glue.
func (s *Store) Learn(floor int) int {
	top := int32(s.ConflictLevel())
	uip := s.resolve(top)
	s.bumpTouched()
	s.minimize(uip)
	jump := s.buildNogood(uip)
	s.clearMarks()
	if checked {
		s.checkNogood(s.nogood)
	}
	target := max(jump, floor)
	if target < int(s.level)-1 {
		s.Backjumps++
	}
	s.Backtrack(target)
	s.Nogoods++
	s.clauseBump /= clauseDecay
	s.decayActivities()
	if s.reductionDue() {
		s.reduce()
	}
	s.assertNogood()
	return s.glue
}

func (s *Store) assertNogood() {
	first := s.nogood[0]
	if len(s.nogood) == 1 {
		s.Require(first.Atom())
		return
	}
	if c := s.attach(s.nogood, int32(s.glue)); c != 0 {
		s.assign(first, reason{byClause, int32(c)})
	} else {
		s.assign(first, reason{byLit, int32(s.nogood[1].Not())})
	}
}

// resolve replaces the events of level top by their premises, latest first, until one is left.
func (s *Store) resolve(top int32) int32 {
	s.startAnalysis()
	s.markAll(s.conflict, top)
	deadline := s.Ticks + int64(resolveTicks+resolveTicksPerEvent*len(s.trail))/haste
	for e := int32(len(s.trail) - 1); ; e-- {
		if s.trail[e].seen == 0 {
			continue
		}
		if s.pending--; s.pending == 0 {
			return e
		}
		if s.Ticks > deadline && s.canBlameDecisions(top) {
			return s.blameDecisions(top)
		}
		why := s.trail[e].why
		if why.source == byPrevious {
			why = s.trail[e-1].why
		}
		if why.source == byClause {
			s.useClause(clauseRef(why.hint))
		}
		s.markAll(s.premisesOf(e), top)
	}
}

// canBlameDecisions reports whether level top has a decision, and no premise needs looking at: only
// those show that a nogood rests on the limit of an unbounded variable.
func (s *Store) canBlameDecisions(top int32) bool {
	return !s.anyUnbounded && s.trail[s.frames[top-1].trail].why.source == byDecision
}

// blameDecisions starts the analysis again with every decision up to level top, and returns the last.
func (s *Store) blameDecisions(top int32) (last int32) {
	s.clearMarks()
	s.startAnalysis()
	s.Ticks += int64(len(s.trail))
	for e := s.frames[s.base].trail; int(e) < len(s.trail) && s.trail[e].level <= top; e++ {
		if ev := &s.trail[e]; ev.why.source == byDecision {
			ev.seen = needed
			s.needs[e] = Past{s, e + 1}.Low(ev.v)
			s.touched = append(s.touched, e)
			last = e
		}
	}
	s.earlier = append(s.earlier, s.touched[:len(s.touched)-1]...)
	return last
}

func (s *Store) startAnalysis() {
	if len(s.needs) < len(s.trail) {
		s.needs = roomFor(s, []int64(nil), cap(s.trail))[:cap(s.trail)]
	}
	s.touched, s.earlier, s.pending = s.touched[:0], s.earlier[:0], 0
}

func (s *Store) needOf(e int32) Atom { return Atom{s.trail[e].v, s.needs[e]} }

func (s *Store) premisesOf(e int32) []Atom {
	s.scratch = s.explain(e, s.needOf(e), s.scratch[:0])
	if checked {
		s.checkStep(e, s.needOf(e), s.scratch)
	}
	if s.anyUnbounded {
		s.auditPremises(s.scratch)
	}
	return s.scratch
}

func (s *Store) markAll(atoms []Atom, top int32) {
	s.Ticks += int64(2 + len(atoms))
	for _, a := range atoms {
		e, a := s.locate(a)
		ev := &s.trail[e]
		switch {
		case ev.level <= s.base:
			continue
		case ev.seen != 0:
			s.needs[e] = max(s.needs[e], a.Min)
			continue
		case ev.level == top:
			s.pending++
		default:
			s.earlier = append(s.earlier, e)
		}
		ev.seen, s.needs[e] = needed, a.Min
		s.touched = append(s.touched, e)
	}
}

func (s *Store) clearMarks() {
	for _, e := range s.touched {
		s.trail[e].seen = 0
	}
}

// buildNogood makes the literals, the asserting one first and the latest other second.
// It returns the level at which the nogood becomes unit.
func (s *Store) buildNogood(uip int32) int {
	s.nogood = append(s.nogood[:0], s.literalOf(uip).Not())
	s.glue = 1
	level := s.trail[uip].level
	for _, e := range slices.Backward(s.earlier) {
		s.nogood = append(s.nogood, s.literalOf(e).Not())
		if s.trail[e].level != level {
			level = s.trail[e].level
			s.glue++
		}
	}
	if s.base > 0 {
		s.nogood = append(s.nogood, s.selector.Not())
	}
	if len(s.earlier) == 0 {
		return int(s.base)
	}
	return int(s.trail[s.earlier[len(s.earlier)-1]].level)
}

func (s *Store) literalOf(e int32) Lit {
	if v := s.trail[e].v; s.IsBool(v) {
		return Lit(v)
	}
	made := s.loose
	l := s.boundLiteral(s.needOf(e))
	if s.loose > made {
		s.bump(Var(l))
	}
	return l
}

// Core appends the decisions from which the given true atoms follow, each weakened to the
// bound that is needed of it. For an assumption a found false, pass a.Not().
func (s *Store) Core(core []Atom, atoms ...Atom) []Atom {
	s.startAnalysis()
	s.markAll(atoms, -1)
	for e, left := int32(len(s.trail)-1), 0; left < len(s.touched); e-- {
		if s.trail[e].seen == 0 {
			continue
		}
		left++
		if s.trail[e].why.source == byDecision {
			core = append(core, s.needOf(e))
		} else {
			s.markAll(s.premisesOf(e), -1)
		}
	}
	s.clearMarks()
	return core
}
