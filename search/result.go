package search

import (
	"time"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/model"
)

// Solution is an assignment that has passed the checker. The receiver may keep it.
type Solution struct {
	// Answer gives the values of a built model's expressions.
	model.Answer
	// Values are those of a FlatZinc model's variables.
	Values flatzinc.Assignment
	// Objective is 0 for a satisfaction model. A float objective is rounded here, and whole in FloatObjective.
	Objective int64
	// FloatObjective is the objective, of either type.
	FloatObjective float64
	// Bound is the one that was proved when the solution was passed on.
	Bound
	// Level counts from 0 the objective of a hierarchy that the three above are of.
	Level int
	// Arm names the kind of search that has found it, or is empty.
	Arm string
}

// Status is what a search has established.
type Status uint8

// The statuses.
const (
	// Unknown means no solution and no proof.
	Unknown Status = iota
	// Satisfied means that a solution was found, and that others or better ones may exist.
	Satisfied
	// Complete means that every solution was listed, or that the last one is optimal.
	Complete
	// Unsatisfiable means that there is no solution.
	Unsatisfiable
	// Unbounded means that there are solutions, and none is best.
	Unbounded
)

// String returns the status in a word.
func (s Status) String() string {
	return [...]string{"unknown", "satisfied", "complete", "unsatisfiable", "unbounded"}[s]
}

// Statistics are the standard MiniZinc figures of a search.
type Statistics struct {
	Solutions, Nodes, Failures, Restarts int64
	Propagations, Nogoods, Backjumps     int64
	PeakDepth                            int64
	IntVariables, BoolVariables          int64
	// Ticks is a repeatable measure of the work, in units of about 10 ns.
	Ticks       int64
	Propagators int64
	// Objective is that of the best solution, if Solutions > 0 and the model optimises.
	Objective int64
	// ObjectiveBound is the proved limit on the objective, if HasBound.
	ObjectiveBound int64
	HasBound       bool
	// IsFloat says that the objective is a float. The two above are then rounded from these, the bound outwards.
	IsFloat                    bool
	FloatObjective, FloatBound float64
	// Device is where the network ran, or empty if it did not.
	Device string
	// InitTime is spent posting the model, SolveTime searching.
	InitTime, SolveTime time.Duration
}
