// Package sets lowers set variables, and the constraints on them, to the typed model.
//
// A set takes one of three forms. As bits it has a Boolean for each value of its universe. Where that
// is wide, it is a sorted list of variables if it has few members, and else has a Boolean for each cell
// of a partition, whose borders are variables.
package sets

import (
	"fmt"

	"github.com/seapearl/seapearl-go/model"
)

// Limit is the greatest magnitude of a member of a set variable. It keeps sizes and their sums within model.MaxInt.
const Limit = 1 << 59

// Set is a variable or a constant.
type Set struct {
	name string
	// universe has the values that a variable may hold, or those that a constant does.
	universe model.IntSet
	// most bounds the number of members.
	most       int64
	fixed      bool
	introduced bool

	// leader leads to the one variable that stands for all that statements connect with this one.
	leader *Set
	// mentions counts the statements on single members, and isRelated tells of any with another set.
	mentions  int64
	isRelated bool

	// size is the number of members, if isMeasured.
	size       model.Int
	isMeasured bool
	// A variable gets one of these two forms.
	bits *bits
	list []point
	// cells is not nil if the universe numbers these, in place of values.
	cells *partition
}

// Constant returns the set of some values.
func Constant(values model.IntSet) *Set {
	size := values.Size()
	return &Set{universe: values, most: size, fixed: true, size: model.Constant(size), isMeasured: true}
}

// Kind is what a Statement says of its sets A, B and C.
type Kind uint8

// The kinds. The first four have a Truth.
const (
	Member              Kind = iota // X is in A, which is a variable
	Subset                          // A is within B
	Equal                           // A = B
	NoLater                         // A's sorted list does not come after B's in a dictionary
	Size                            // A has X members
	Least                           // X is the least member of A, or IfEmpty
	Greatest                        // X is the greatest member of A, or IfEmpty
	Union                           // C is what A or B holds
	Intersection                    // C is what both hold
	Difference                      // C is what only A holds
	SymmetricDifference             // C is what only one holds
	Element                         // A is the set that stands X places after it
	Disjoint                        // the sets after A share no member, and are within A, a constant
	Partition                       // they also cover A
)

// Statement is one constraint on sets.
type Statement struct {
	Sets    []*Set
	X       model.Int
	IfEmpty int64
	// Truth is true exactly when the statement is.
	Truth  model.Lit
	Source int32
	Kind   Kind
}

// System gathers the sets of a model, and then lowers them all at once.
type System struct {
	gates
	variables  []*Set
	statements []Statement
	// absent is the value of a list's unused items, above all that any variable may hold.
	absent      int64
	memberships map[membership]model.Lit
	thresholds  thresholds
}

// New returns a system that adds to a model under construction.
func New(m *model.Model) *System {
	return &System{gates: newGates(m), memberships: map[membership]model.Lit{}, thresholds: usual}
}

// Variable returns a new set within a universe.
func (y *System) Variable(name string, universe model.IntSet, introduced bool) *Set {
	s := &Set{name: name, universe: universe, most: universe.Size(), introduced: introduced}
	s.leader = s
	y.variables = append(y.variables, s)
	return s
}

// Add takes a statement, or says why it cannot.
func (y *System) Add(s Statement) error {
	for _, set := range s.Sets {
		if needsEnds := s.Kind >= NoLater && s.Kind <= Greatest; needsEnds && set.fixed && !isBounded(set.universe) {
			return fmt.Errorf("a constant set must lie within ±%d", int64(Limit))
		}
	}
	y.statements = append(y.statements, s)
	return nil
}

func isBounded(values model.IntSet) bool { return model.Span(-Limit, Limit).Covers(values) }

// Lower adds all to the model. Unless keepAll is set, it may leave out solutions that differ
// from another in their sets alone. Those sets are then coarse.
func (y *System) Lower(keepAll bool) error {
	y.narrow()
	for _, s := range y.variables {
		if !isBounded(s.universe) {
			return fmt.Errorf("the set %q needs a universe within ±%d", s.name, int64(Limit))
		}
		if len(s.universe) > 0 {
			y.absent = max(y.absent, s.universe.Max()+1)
		}
	}
	for _, g := range y.groups() {
		if err := y.represent(g, keepAll); err != nil {
			return err
		}
	}
	y.measureAll()
	for i := range y.statements {
		y.source = y.statements[i].Source
		y.lower(&y.statements[i])
		y.compareSizes(&y.statements[i])
	}
	y.statements = nil
	y.source = 0
	return nil
}

// IsCoarse reports whether a lowered set may lack some of its values.
func (s *Set) IsCoarse() bool { return s.cells != nil }

func (y *System) lower(s *Statement) {
	switch s.Kind {
	case Member:
		y.member(s.X, s.Sets[0], s.Truth)
	case Subset:
		y.subset(s.Sets, exactly(s.Truth))
	case Equal:
		y.equal(s.Sets, exactly(s.Truth))
	case NoLater:
		y.order(s.Sets[0], s.Sets[1], s.Truth)
	case Size: // done by measureAll
	case Least, Greatest:
		y.extreme(s)
	case Element:
		y.element(s.X, s.Sets[1:], s.Sets[0])
	case Disjoint, Partition:
		y.disjoint(s)
	default:
		y.operation(s.Kind, s.Sets)
	}
}
