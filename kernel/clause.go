package kernel

import (
	"cmp"
	"slices"
)

// clauseRef is where a clause's header starts in the arena. 0 stands for a binary clause,
// which lives in its two watches alone.
type clauseRef int32

// The words of a clause's header. Its literals follow, the watched two first.
const (
	sizeWord     = iota
	resumeWord   // where the last search for a new watch ended
	glueWord     // the LBD of a nogood, 0 for a clause that is never deleted
	activityWord // float32 bits
	headerWords
)

// watch is listed under the literal whose truth falsifies a watched literal of the clause.
type watch struct {
	blocker Lit
	clause  clauseRef
}

func (s *Store) literals(c clauseRef) []Lit {
	return s.arena[c+headerWords:][:s.arena[c+sizeWord]]
}

// AddClause requires one of the literals to be true. It is for the root only.
func (s *Store) AddClause(lits ...Lit) { s.addAtRoot(lits, 0) }

func (s *Store) addAtRoot(lits []Lit, glue int32) {
	open := s.lits[:0]
	for _, l := range lits {
		switch s.truth[l] {
		case 1:
			return
		case 0:
			open = append(open, l)
		}
	}
	s.lits = open
	slices.Sort(open)
	open = slices.Compact(open)
	for i := 1; i < len(open); i++ {
		if open[i] == open[i-1].Not() {
			return
		}
	}
	switch len(open) {
	case 0:
		s.Fail()
		s.refute()
	case 1:
		s.Require(open[0].Atom())
	default:
		s.attach(open, glue)
	}
}

// Forbid rules out for good that these true atoms hold together again. The caller must
// then backtrack to below the level of the latest.
func (s *Store) Forbid(atoms []Atom) {
	lits := s.lits[:0]
	for _, a := range atoms {
		if l := s.Literal(a); l != True {
			lits = append(lits, l.Not())
		}
	}
	slices.SortFunc(lits, func(a, b Lit) int {
		return cmp.Or(cmp.Compare(s.nodes[b.Not()].event, s.nodes[a.Not()].event), cmp.Compare(a, b))
	})
	switch s.lits = slices.Compact(lits); len(s.lits) {
	case 0:
		s.Fail()
		s.refute()
	case 1:
		s.Require(s.lits[0].Atom())
	default:
		s.attach(s.lits, 0)
	}
}

// attach stores a clause of two or more literals and watches its first two.
func (s *Store) attach(lits []Lit, glue int32) clauseRef {
	var c clauseRef
	if len(lits) > 2 {
		c = clauseRef(len(s.arena))
		s.arena = roomFor(s, s.arena, headerWords+len(lits))
		s.arena = append(append(s.arena, Lit(len(lits)), 2, Lit(glue), 0), lits...)
		if glue > 0 && s.firstNogood == 0 {
			s.firstNogood = c
		}
		if glue > 0 {
			s.nogoods++
			s.bumpClause(c)
		}
	}
	s.watchPair(c, lits[0], lits[1])
	return c
}

func (s *Store) watchPair(c clauseRef, a, b Lit) {
	s.addWatch(a.Not(), watch{b, c})
	s.addWatch(b.Not(), watch{a, c})
}

// addWatch carves first lists out of a slab, since most literals have only a few watches.
func (s *Store) addWatch(l Lit, w watch) {
	const first, slab = 4, 4096
	if s.watches[l] == nil {
		if len(s.watchSlab) == 0 {
			s.watchSlab = make([]watch, slab)
		}
		s.watches[l], s.watchSlab = s.watchSlab[:0:first], s.watchSlab[first:]
	}
	s.watches[l] = append(s.watches[l], w)
}

// propagateClauses visits the watches of every new literal, and reports false on conflict.
func (s *Store) propagateClauses() bool {
	for ; s.head < len(s.trail); s.head++ {
		if l := Lit(s.trail[s.head].v); len(s.watches[l]) > 0 && !s.visitWatches(l) {
			return false
		}
	}
	return true
}

func (s *Store) visitWatches(l Lit) bool {
	watches, truth, arena := s.watches[l], s.truth, s.arena
	falsified, kept := l.Not(), 0
	ticks := 1 + len(watches)>>2
	for i, w := range watches {
		blocker := truth[w.blocker]
		if blocker > 0 {
			watches[kept] = w
			kept++
			continue
		}
		implied, why := w.blocker, reason{byLit, int32(l)}
		if w.clause != 0 {
			ticks += 2
			clause := arena[w.clause:]
			clause = clause[:headerWords+clause[sizeWord]]
			lits := clause[headerWords:]
			implied = lits[0] ^ lits[1] ^ falsified
			w.blocker, blocker = implied, truth[implied]
			if blocker <= 0 {
				lits[0], lits[1] = implied, falsified
				if k := findWatch(lits, int(clause[resumeWord]), truth); k != 0 {
					other := lits[k]
					clause[resumeWord], lits[1], lits[k] = Lit(k), other, falsified
					s.watches[other^1] = append(s.watches[other^1], w)
					continue
				}
				ticks += len(lits) >> 3
			}
			why = reason{byClause, int32(w.clause)}
		}
		watches[kept] = w
		kept++
		if blocker == 0 {
			s.assign(implied, why)
		} else if blocker < 0 {
			s.watches[l] = append(watches[:kept], watches[i+1:]...)
			return s.failClause(w, l)
		}
	}
	s.Ticks += int64(ticks)
	if kept < len(watches) {
		s.watches[l] = watches[:kept]
	}
	return true
}

// findWatch returns the position of an unwatched literal that is not false, or 0.
func findWatch(lits []Lit, resume int, truth []int8) int {
	for k := resume; k < len(lits); k++ {
		if truth[lits[k]] >= 0 {
			return k
		}
	}
	for k := 2; k < resume; k++ {
		if truth[lits[k]] >= 0 {
			return k
		}
	}
	return 0
}

func (s *Store) failClause(w watch, trigger Lit) bool {
	if w.clause == 0 {
		return s.Fail(trigger.Atom(), w.blocker.Not().Atom())
	}
	s.useClause(w.clause)
	s.conflict = s.conflict[:0]
	for _, l := range s.literals(w.clause) {
		s.conflict = append(s.conflict, l.Not().Atom())
	}
	return false
}
