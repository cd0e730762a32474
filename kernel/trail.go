package kernel

// reason says in one word why an event happened. A positive source is a propagator,
// which is handed its hint again when it has to explain.
type reason struct{ source, hint int32 }

const (
	byDecision = -iota
	byFact     // holds without premises
	byClause   // hint: the clause
	byLit      // hint: the one true literal that implies it
	byAtoms    // hint: where the premises start in history.premises
	byBound    // a literal follows its integer; hint: the signed variable that moved
	byFixing   // an equality literal follows the two bounds
	byHoles    // a bound steps over removed values
	byPrevious // a bound follows its literal, which is the entry before
)

// event is one rise of one lower bound.
type event struct {
	old   int64
	why   reason
	v     Var
	prev  int32 // the event of v before this one
	level int32
	seen  uint8 // scratch of conflict analysis
}

// Cell is a number that backtracking restores. The zero Cell always holds 0.
type Cell int32

type cell struct{ value, savedIn int64 }

type savedCell struct {
	value int64
	cell  Cell
}

// savedPerLevel is the room that a level starts with, so that the list mostly grows by doubling.
const savedPerLevel = 64

// frame records where a decision level starts.
type frame struct {
	trail, head, cells, premises, postponed int32
	decision                                Atom
	// late are literals made after the bound that decides them. They have no trail entry.
	late []Lit
}

// history is everything that backtracking undoes.
type history struct {
	trail    []event
	head     int // the first event whose clauses are unvisited
	level    int32
	frames   []frame
	premises []Atom
	chains   []chain
	chainAt  map[Var]int
	cells    []cell
	saved    []savedCell
	epoch    int64 // changes with the level, and is 0 at the root
	epochs   int64
}

// NewCell returns a cell. Its first value holds at every level.
func (s *Store) NewCell(value int64) Cell {
	s.cells = push(s.cells, cell{value: value})
	return Cell(len(s.cells) - 1)
}

// Load reads a cell.
func (s *Store) Load(c Cell) int64 { return s.cells[c].value }

// Save writes a cell until the current level is undone.
func (s *Store) Save(c Cell, value int64) {
	p := &s.cells[c]
	if p.savedIn < s.epoch {
		p.savedIn = s.epoch
		s.saved = append(s.saved, savedCell{p.value, c})
	}
	p.value = value
}

// Level is the number of open decisions.
func (s *Store) Level() int { return int(s.level) }

// Events counts the bound changes since the root.
func (s *Store) Events() int { return len(s.trail) - 1 }

// Changed returns the signed variable whose lower bound rose in event i, for i < Events().
func (s *Store) Changed(i int) Var { return s.trail[i+1].v }

// Decide opens a level and assumes a, which must be neither true nor false.
func (s *Store) Decide(a Atom) {
	s.OpenLevel()
	s.frames[s.level-1].decision = a
	s.Assume(a)
}

// Decision returns the atom that Decide opened a level with, counted from 1.
func (s *Store) Decision(level int) Atom { return s.frames[level-1].decision }

// OpenLevel starts a decision level without a decision.
func (s *Store) OpenLevel() {
	if s.level == 0 {
		s.settleRoot()
	}
	if int(s.level) == len(s.frames) {
		s.frames = push(s.frames, frame{})
	}
	f := &s.frames[s.level]
	f.trail, f.head = int32(len(s.trail)), int32(s.head)
	f.cells, f.premises, f.postponed = int32(len(s.saved)), int32(len(s.premises)), int32(len(s.postponed))
	s.saved = roomFor(s, s.saved, savedPerLevel)
	s.postponeQueue()
	s.level++
	s.epochs++
	s.epoch = s.epochs
}

// Assume adds a decision to the current level. a must be neither true nor false.
// A conflict in a level with several decisions has a Core, but cannot be learned from.
func (s *Store) Assume(a Atom) {
	s.apply(s.Canonical(a), reason{source: byDecision})
}

// Backtrack undoes every level above the given one.
func (s *Store) Backtrack(level int) {
	if level >= int(s.level) {
		return
	}
	f := &s.frames[level]
	for i := len(s.trail) - 1; i >= int(f.trail); i-- {
		e := &s.trail[i]
		n := &s.nodes[e.v]
		n.min, n.event = e.old, e.prev
		s.release(e.v)
	}
	for i := level; i < int(s.level); i++ {
		for _, l := range s.frames[i].late {
			n := &s.nodes[l]
			n.min, n.event = n.min-1, 0
			s.release(Var(l))
		}
		s.frames[i].late = s.frames[i].late[:0]
	}
	for i := len(s.saved) - 1; i >= int(f.cells); i-- {
		s.cells[s.saved[i].cell].value = s.saved[i].value
	}
	s.Ticks += int64(len(s.trail) - int(f.trail))
	s.trail, s.head = s.trail[:f.trail], int(f.head)
	s.trimChains()
	s.saved, s.premises = s.saved[:f.cells], s.premises[:f.premises]
	end := len(s.postponed)
	if level+1 < int(s.level) {
		end = int(s.frames[level+1].postponed)
	}
	s.restoreQueue(int(f.postponed), end)
	s.level, s.epoch = int32(level), 0
	if level > 0 {
		s.epochs++
		s.epoch = s.epochs
	}
	s.factsStale = len(s.facts) > 0
}

// record lifts the node of v to k. It fills the event in place, since building one and
// copying it stalls the processor.
func (s *Store) record(n *node, v Var, k int64, why reason) {
	at := len(s.trail)
	if at == cap(s.trail) {
		s.trail = roomFor(s, s.trail, 1)
	}
	s.trail = s.trail[:at+1]
	e := &s.trail[at]
	e.old, e.why.source, e.why.hint, e.v, e.prev, e.level = n.min, why.source, why.hint, v, n.event, s.level
	n.min, n.event = k, int32(at)
}

// release makes v a candidate for decisions again.
func (s *Store) release(v Var) {
	s.truth[v], s.truth[v^1] = 0, 0
	r := &s.ranks[v>>1]
	r.wasTrue = v&1 == 0
	if r.position == takenOut {
		s.insertInOrder(int32(v >> 1))
	}
}

// assignLate gives a new literal the value that event e already implies.
func (s *Store) assignLate(l Lit, e int32) {
	s.truth[l], s.truth[l^1] = 1, -1
	n := &s.nodes[l]
	n.min, n.event = n.min+1, e
	f := &s.frames[s.trail[e].level-1]
	f.late = append(f.late, l)
}

// settleRoot forgets the root's events, which never need a reason again.
func (s *Store) settleRoot() {
	if s.anyUnbounded {
		s.auditRoot()
	}
	if s.head < len(s.trail) {
		return
	}
	for _, e := range s.trail[1:] {
		s.nodes[e.v].event = 0
	}
	s.trail, s.head, s.premises, s.audited = s.trail[:1], 1, s.premises[:0], 0
	s.trimChains()
}

// HoldsAtRoot reports whether a is true without any decision.
func (s *Store) HoldsAtRoot(a Atom) bool { return s.Holds(a) && s.rootLow(a.Var) >= a.Min }

// RootMin returns the lower bound of x at the root.
func (s *Store) RootMin(x Int) int64 { return s.rootLow(x.Var) + x.Offset }

func (s *Store) rootLow(v Var) int64 {
	if s.level == 0 {
		return s.nodes[v].min
	}
	return Past{s, s.frames[0].trail}.Low(v)
}
