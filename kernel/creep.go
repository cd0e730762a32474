package kernel

const (
	// A propagation is inspected after this many events, then at doubling intervals up to the last.
	firstInspection = 1 << 9 / haste
	lastInspection  = 1 << 16
	// A variable that moved cycleSteps times in one propagation is searched for a cycle. One
	// that moved creepSteps times and still spans more than creepWidth is handed to the search.
	cycleSteps = max(8/haste, 2)
	creepSteps = max(1<<12/haste/haste, 3)
	creepWidth = 1 << 16 / haste / haste
	maxCycle   = 1 << 12
)

// Following is how a pushed bound depends on its premise on one other variable, the leader,
// while the other premises hold.
type Following uint8

const (
	// Unrelated promises nothing.
	Unrelated Following = iota
	// Upwards means that the conclusion rises at least as far as that premise does.
	Upwards
	// BothWays means that it also holds when both are lowered by the same amount.
	BothWays
)

// Follower is a propagator that can take part in a cycle such as x < y, y < x.
type Follower interface {
	Follows(hint int32, leader Var) Following
}

// inspectCreep looks at the integer that moved last. It returns Fixpoint to go on.
func (s *Store) inspectCreep(start int32) Outcome {
	e := int32(len(s.trail) - 1)
	for e >= start && (s.IsBool(s.trail[e].v) || s.trail[e].why.source <= 0) {
		e--
	}
	v, steps := s.trail[e].v, 0
	for ; e >= start && steps < creepSteps; e = s.trail[e].prev {
		steps++
	}
	switch {
	case steps >= cycleSteps && s.findCycle(v, min(2*(len(s.trail)-int(start))/cycleSteps, maxCycle)):
		return Conflict
	case steps == creepSteps && s.Size(v.Int()) > creepWidth:
		s.creeper = v
		return Creeping
	}
	return Fixpoint
}

// findCycle follows the latest premise of each push back from v. If that comes round to a
// variable with a lower bound than before, the other premises on the way are a conflict. A cycle
// that has come round several times is short, compared with the propagation.
func (s *Store) findCycle(v Var, longest int) bool {
	visited := map[Var]int{}
	s.conflict = s.conflict[:0]
	for need := (Atom{v, s.Low(v)}); len(visited) <= longest; {
		if from, again := visited[need.Var]; again {
			s.conflict = append(s.conflict[:0], s.conflict[from:]...)
			return true
		}
		from, e := len(s.conflict), s.eventOf(need)
		visited[need.Var] = from
		why := s.trail[e].why
		if why.source <= 0 || s.domainOf(need.Var).pieces != nil {
			return false
		}
		follower, ok := s.slots[why.source].propagator.(Follower)
		if !ok {
			return false
		}
		s.conflict = s.explain(e, need, s.conflict)
		leader, latest := -1, int32(0)
		for i := from; i < len(s.conflict); i++ {
			if a := s.conflict[i]; !s.IsBool(a.Var) && s.eventOf(a) > latest {
				leader, latest = i, s.eventOf(a)
			}
		}
		if leader < 0 {
			return false
		}
		switch need = s.conflict[leader]; follower.Follows(why.hint, need.Var) {
		case Unrelated:
			return false
		case Upwards: // only from here on, so the premise stays
		case BothWays:
			s.conflict = append(s.conflict[:leader], s.conflict[leader+1:]...)
		}
	}
	return false
}

// Bisection returns the decision that takes a Creeping bound half of its way at once.
func (s *Store) Bisection() Atom {
	lo, hi := s.Low(s.creeper), -s.Low(s.creeper.Neg())
	return Atom{s.creeper, lo + int64(uint64(hi-lo)/2) + 1}
}
