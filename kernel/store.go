// Package kernel is a lazy clause generation engine: domains, a trail, clauses, a
// propagator queue and conflict analysis. It knows no constraint and no search strategy.
package kernel

import (
	"math"
	"sync/atomic"
)

// kind tells what a variable stands for.
type kind uint8

const (
	plainBool  kind = iota
	equalsLit       // x = value
	atLeastLit      // x >= value
	integer
)

// node is the hot state of a signed variable.
type node struct {
	min int64
	// event is the trail entry that set min, or 0 at the root. For an atLeastLit it is
	// the entry of the integer's bound, which is what analysis reasons about.
	event     int32
	listeners int32 // indexes Store.listeners; 0 if there are none
}

// origin links a literal to its integer, and both to their domain.
type origin struct {
	value  int64
	of     Var
	domain int32
}

// Counters measure the work done so far.
type Counters struct {
	Conflicts, Propagations, Nogoods, Backjumps int64
	// Ticks is a repeatable estimate of running time, about ten nanoseconds each.
	Ticks int64
}

// Store holds one solver's whole state. Only Interrupt may be called concurrently.
type Store struct {
	Counters
	// Reserve, if set, is told before the store allocates many bytes at once. It may panic,
	// which leaves the store of no use.
	Reserve func(bytes int64)
	// Unhurried asks the costly rules to run however seldom they have pruned, as they do at the root.
	Unhurried bool

	// By signed variable.
	nodes   []node
	truth   []int8 // 1 for a true literal, -1 for a false one
	watches [][]watch

	// By Var.Index.
	kinds   []kind
	origins []origin

	domains   []domain
	listeners []listeners
	primaries []Var // the variables that are not literals of another

	history
	clauseDB
	queue
	analysis
	order
	scope
	recycler
	rangeGuard
	checker

	laggards    []Laggard
	facts       []Atom // hold for good, but were found above the root
	factsStale  bool
	conflict    []Atom
	refuted     bool
	interrupted atomic.Bool
}

// NewStore returns an empty store with room for about size variables.
func NewStore(size int) *Store {
	s := &Store{
		nodes:     make([]node, 0, 2*size),
		truth:     make([]int8, 0, 2*size),
		watches:   make([][]watch, 0, 2*size),
		kinds:     make([]kind, 0, size),
		origins:   make([]origin, 0, size),
		listeners: make([]listeners, 1),
	}
	// Entry 0 stands for the root, and ends every walk down a variable's events.
	s.trail = []event{{old: math.MinInt64}}
	s.head = 1
	s.initClauses()
	s.initOrder(size)
	s.slots = make([]slot, 1)
	s.newVar(plainBool, 1, 1, origin{})
	s.truth[True], s.truth[False] = 1, -1
	return s
}

// push is append with doubling at every size; append's own 25% steps copy large arrays too often.
func push[S ~[]E, E any](list S, item E) S {
	if len(list) == cap(list) {
		list = append(make(S, 0, 2*len(list)+2), list...)
	}
	return append(list, item)
}

func (s *Store) newVar(k kind, lo, hi int64, from origin) Var {
	v := Var(len(s.nodes))
	if len(s.kinds) == cap(s.kinds) {
		s.reserve(2*len(s.kinds), variableBytes)
	}
	s.nodes = push(push(s.nodes, node{min: lo}), node{min: -hi})
	s.truth = push(push(s.truth, 0), 0)
	s.watches = push(push(s.watches, nil), nil)
	s.kinds = push(s.kinds, k)
	s.origins = push(s.origins, from)
	s.addToOrder()
	return v
}

// NewBool returns a fresh literal.
func (s *Store) NewBool() Lit {
	v := s.newVar(plainBool, 0, 1, origin{})
	s.primaries = push(s.primaries, v)
	return Lit(v)
}

// NumVars is one more than the largest Var.Index.
func (s *Store) NumVars() int { return len(s.kinds) }

// NumInts counts the variables with more than two values.
func (s *Store) NumInts() int { return len(s.domains) }

// Primaries lists the variables whose values decide all others. The caller must not change it.
func (s *Store) Primaries() []Var { return s.primaries }

// IsBool reports whether v can be converted to a Lit.
func (s *Store) IsBool(v Var) bool { return s.kinds[v>>1] != integer }

// Low returns the lower bound of v.
func (s *Store) Low(v Var) int64 { return s.nodes[v].min }

// Min returns the lower bound of x.
func (s *Store) Min(x Int) int64 { return s.nodes[x.Var].min + x.Offset }

// Max returns the upper bound of x.
func (s *Store) Max(x Int) int64 { return x.Offset - s.nodes[x.Var^1].min }

// Fixed reports whether x has one value left.
func (s *Store) Fixed(x Int) bool { return s.nodes[x.Var].min == -s.nodes[x.Var^1].min }

// IsTrue reports whether l is true.
func (s *Store) IsTrue(l Lit) bool { return s.truth[l] > 0 }

// IsFalse reports whether l is false.
func (s *Store) IsFalse(l Lit) bool { return s.truth[l] < 0 }

// IsOpen reports whether l is neither true nor false.
func (s *Store) IsOpen(l Lit) bool { return s.truth[l] == 0 }

// Holds reports whether a is true.
func (s *Store) Holds(a Atom) bool { return s.nodes[a.Var].min >= a.Min }

// Excluded reports whether a is false.
func (s *Store) Excluded(a Atom) bool { return -s.nodes[a.Var^1].min < a.Min }

// Refuted reports whether the root is known to have no solution.
func (s *Store) Refuted() bool { return s.refuted }

// Interrupt makes Propagate return Interrupted from now on. Any goroutine may call it.
func (s *Store) Interrupt() { s.interrupted.Store(true) }

// Interrupted reports whether Interrupt was called.
func (s *Store) Interrupted() bool { return s.interrupted.Load() }
