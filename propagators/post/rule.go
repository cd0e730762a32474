// Package post is what a family of constraints works with: the binder that puts them in a
// store, the rows of a relaxation, and the meter that holds them against an assignment.
package post

import (
	"reflect"

	"github.com/seapearl/seapearl-go/model"
)

// Rule is all that the solver knows of one type of relation.
type Rule[R model.Relation] struct {
	// Post adds the constraint to the store, at the root.
	Post func(*Call, R)
	// Define, if set, is tried on a reified constraint before anything is posted. It reports whether
	// it has dealt with it by making the enforcer a literal of another variable.
	Define func(*Call, R) bool
	// Relax adds the rows that the posted sums and clauses leave out. Without it, NoRows says why there are none.
	Relax  func(*Call, Rows, R)
	NoRows string
	// Violation returns 0 if the relation holds, and else how far it is from that.
	Violation func(*Meter, R) int64
	// Compute stands in for the Violation of a model.Function. It returns the output, and how far
	// the other operands are from having one.
	Compute func(*Meter, R) (output, violation int64)
	// Track, if set, returns a tracker of the violation from the meter's assignment on, or nil.
	Track func(*Meter, *model.Model, R) Tracker
}

// Tracker keeps a violation up to date at the cost of each change. It knows the operands that are
// no constants by their order.
type Tracker interface {
	// Move says that the variable of an operand has gone from one value to another.
	Move(operand int, from, to int64)
	Violation() int64
	// IsAtFault reports whether an operand has a part in the violation.
	IsAtFault(operand int) bool
	// Mend proposes a value for another variable, after that of an operand has left a value. It returns
	// model.One if it knows none. The lot, any number, picks among equals.
	Mend(operand int, from int64, lot uint64) (model.Var, int64)
}

// PostedAsRows is the NoRows of a relation that is posted as sums and clauses, which the relaxation reads by itself.
const PostedAsRows = "it is posted as sums and clauses"

// Entry is a rule in a table of all types.
type Entry struct {
	Rule[model.Relation]
	Type reflect.Type
}

// Entry returns the rule for a table.
func (r Rule[R]) Entry() Entry {
	e := Entry{Type: reflect.TypeFor[R]()}
	e.NoRows = r.NoRows
	if r.Post != nil {
		e.Post = func(c *Call, relation model.Relation) { r.Post(c, relation.(R)) }
	}
	if r.Define != nil {
		e.Define = func(c *Call, relation model.Relation) bool { return r.Define(c, relation.(R)) }
	}
	if r.Relax != nil {
		e.Relax = func(c *Call, rows Rows, relation model.Relation) { r.Relax(c, rows, relation.(R)) }
	}
	if r.Violation != nil {
		e.Violation = func(m *Meter, relation model.Relation) int64 { return r.Violation(m, relation.(R)) }
	}
	if r.Track != nil {
		e.Track = func(m *Meter, of *model.Model, relation model.Relation) Tracker { return r.Track(m, of, relation.(R)) }
	}
	if r.Compute != nil {
		e.Compute = func(m *Meter, relation model.Relation) (int64, int64) { return r.Compute(m, relation.(R)) }
		e.Violation = func(m *Meter, relation model.Relation) int64 {
			output, violation := e.Compute(m, relation)
			return max(violation, Gap(output, m.Of(relation.(model.Function).Output())))
		}
	}
	return e
}

// Call is one constraint on its way into a store.
type Call struct {
	*Binder
	*model.Constraint
	// Position is the constraint's in the model.
	Position int32
}
