package kernel

import (
	"math"
	"slices"
)

// Nogoods are kept in three tiers by glue (LBD), the number of levels that they span.
// The first, if also short, stays until the arena is full. The others compete by activity,
// the second with a head start.
const (
	coreGlue   = 2
	coreSize   = 24
	middleGlue = 6
	middleEdge = 1 << 6

	firstBudget = 2000 / haste
	budgetStep  = 200 / haste
	maxBudget   = 100_000
	// maxNogoodWords bounds the arena when nogoods are very long.
	maxNogoodWords = 1 << 25
	clauseDecay    = 0.999
)

type clauseDB struct {
	arena       []Lit
	watchSlab   []watch
	firstNogood clauseRef // nothing before it moves or is deleted
	nogoods     int       // made or kept since the last reduction, outside the first tier
	budget      int
	nogoodWords int  // the most of the arena that nogoods may take
	crowded     bool // the arena was full at the last reduction
	clauseBump  float32
	lits        []Lit
	scores      []float32
	flags       []bool
}

func (s *Store) initClauses() {
	s.arena = make([]Lit, 1, 1024)
	s.budget, s.clauseBump = firstBudget, 1
	s.nogoodWords = maxNogoodWords
	s.cells = make([]cell, 1)
}

func (s *Store) activity(c clauseRef) float32 {
	return math.Float32frombits(uint32(s.arena[c+activityWord]))
}

func (s *Store) setActivity(c clauseRef, activity float32) {
	s.arena[c+activityWord] = Lit(math.Float32bits(activity))
}

func (s *Store) nextClause(c clauseRef) clauseRef {
	return c + headerWords + clauseRef(s.arena[c+sizeWord])
}

func (s *Store) bumpClause(c clauseRef) {
	const rescale = 1e20
	s.setActivity(c, s.activity(c)+s.clauseBump)
	if s.clauseBump > rescale {
		s.clauseBump /= rescale
		for c := s.firstNogood; int(c) < len(s.arena); c = s.nextClause(c) {
			s.setActivity(c, s.activity(c)/rescale)
		}
	}
}

// useClause credits a nogood that takes part in a conflict.
func (s *Store) useClause(c clauseRef) {
	if s.arena[c+glueWord] > 0 {
		s.bumpClause(c)
	}
}

func (s *Store) score(c clauseRef) float32 {
	switch glue := s.arena[c+glueWord]; {
	case glue == 0, glue <= coreGlue && s.arena[c+sizeWord] <= coreSize && !s.crowded:
		return math.MaxFloat32
	case glue <= middleGlue:
		return s.activity(c) * middleEdge
	}
	return s.activity(c)
}

func (s *Store) reductionDue() bool {
	return s.nogoods >= s.budget || s.arenaFull() && s.Nogoods%budgetStep == 0
}

func (s *Store) arenaFull() bool {
	return s.nogoods > 0 && len(s.arena)-int(s.firstNogood) > s.nogoodWords
}

// reduce deletes the less useful half of the nogoods.
func (s *Store) reduce() {
	s.crowded = s.arenaFull()
	threshold := s.medianScore()
	s.deleteNogoods(func(c clauseRef) bool { return s.score(c) <= threshold || s.satisfiedAtRoot(c) })
	s.budget = max(min(s.budget+budgetStep, maxBudget), s.nogoods+budgetStep)
}

// deleteNogoods closes the gaps that doomed clauses leave in the arena. Reasons are spared.
func (s *Store) deleteNogoods(doomed func(clauseRef) bool) {
	if s.firstNogood == 0 {
		return
	}
	s.unwatchNogoods()
	s.nogoods = 0
	to := s.firstNogood
	for c := to; int(c) < len(s.arena); {
		next, score := s.nextClause(c), s.score(c)
		if e := s.impliedBy(c); e != nil || !doomed(c) {
			if e != nil {
				e.why.hint = int32(to)
			}
			if score < math.MaxFloat32 {
				s.nogoods++
			}
			copy(s.arena[to:], s.arena[c:next])
			s.watchPair(to, s.arena[to+headerWords], s.arena[to+headerWords+1])
			to += next - c
		}
		c = next
	}
	s.Ticks += int64(len(s.arena)-int(s.firstNogood)) >> 2
	s.arena = s.arena[:to]
}

func (s *Store) medianScore() float32 {
	s.scores = s.scores[:0]
	for c := s.firstNogood; int(c) < len(s.arena); c = s.nextClause(c) {
		if score := s.score(c); score < math.MaxFloat32 {
			s.scores = append(s.scores, score)
		}
	}
	if len(s.scores) == 0 {
		return 0
	}
	slices.Sort(s.scores)
	return s.scores[len(s.scores)/2]
}

// unwatchNogoods drops the watches of the clauses that may move, visiting only their lists.
func (s *Store) unwatchNogoods() {
	unwatched := s.clearedFlags()
	for c := s.firstNogood; int(c) < len(s.arena); c = s.nextClause(c) {
		for _, l := range s.literals(c)[:2] {
			if l = l.Not(); !unwatched[l] {
				unwatched[l] = true
				s.watches[l] = slices.DeleteFunc(s.watches[l], func(w watch) bool { return w.clause >= s.firstNogood })
			}
		}
	}
}

// impliedBy returns the event that has c as its reason, if any.
func (s *Store) impliedBy(c clauseRef) *event {
	l := s.arena[c+headerWords]
	if !s.IsTrue(l) {
		return nil
	}
	e := s.nodes[l].event
	if s.trail[e].why.source == byPrevious {
		e--
	}
	if ev := &s.trail[e]; ev.why == (reason{byClause, int32(c)}) {
		return ev
	}
	return nil
}

func (s *Store) satisfiedAtRoot(c clauseRef) bool {
	return slices.ContainsFunc(s.literals(c), func(l Lit) bool { return s.IsTrue(l) && s.nodes[l].event == 0 })
}

// clearedFlags returns scratch space with a flag for each literal.
func (s *Store) clearedFlags() []bool {
	s.flags = slices.Grow(s.flags[:0], len(s.nodes))[:len(s.nodes)]
	clear(s.flags)
	return s.flags
}
