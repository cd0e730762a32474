package kernel

import "slices"

// firstRecycling is how many literals nogoods may make before unused ones are looked for.
const firstRecycling = max(1<<12/haste/haste, 4)

// recycler takes back the bound literals that only deleted nogoods used, which bounds memory
// on long runs and keeps the sweeps over wide domains short.
type recycler struct {
	spare     []Lit
	loose     int // literals that nothing but nogoods refers to
	recycleAt int
}

// Tidy frees what deleted nogoods left behind, if there is much. It is for the root only.
func (s *Store) Tidy() {
	if s.loose < s.recycleAt+firstRecycling || len(s.facts) > 0 {
		return
	}
	used := s.clearedFlags()
	for c := s.firstNogood; c != 0 && int(c) < len(s.arena); c = s.nextClause(c) {
		for _, l := range s.literals(c) {
			used[l&^1] = true
		}
	}
	for i := range s.domains {
		d := &s.domains[i]
		for k := range d.marks {
			l := d.marks[k].atLeast
			if s.ranks[l>>1].loose && !used[l] && s.IsOpen(l) && len(s.watches[l])+len(s.watches[l^1]) == 0 {
				d.marks[k].atLeast = True
				s.kinds[l>>1], s.origins[l>>1], s.ranks[l>>1].loose = plainBool, origin{}, false
				s.nodes[l^1].min, s.truth[l], s.truth[l^1] = 0, -1, 1 // fixed, so that it is never decided
				s.spare = append(s.spare, l)
				s.loose--
			}
		}
		if n := len(d.marks); n > 0 && uint64(d.marks[n-1].value-d.marks[0].value) >= denseWidth {
			d.marks = slices.DeleteFunc(d.marks, func(m mark) bool { return m.atLeast == True && m.equals == True })
		}
	}
	s.recycleAt = 2 * s.loose
}

// reuse returns a spare literal, as good as new.
func (s *Store) reuse(k kind, from origin) Lit {
	l := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	s.kinds[l>>1], s.origins[l>>1] = k, from
	s.nodes[l^1].min, s.truth[l], s.truth[l^1] = -1, 0, 0
	s.resetInOrder(Var(l))
	return l
}
