package model

import "slices"

// Search is how a model asks to be searched. The zero value asks for nothing.
type Search struct {
	// Steps are taken in order.
	Steps    []Step
	Restarts Restarts
	// Discrepancy asks for limited discrepancy search.
	Discrepancy bool
	// Scattered is nil unless scatter search on these variables is asked for.
	Scattered []Int
	// Relaxed is nil unless each restart is to keep these variables at their values in the
	// last solution, each with probability Keep.
	Relaxed []Int
	Keep    float64
	// OnRestart is nil unless the model sets variables anew at each restart.
	OnRestart *OnRestart
}

// OnRestart lists the variables that a restart sets, as MiniZinc's on_restart defines them.
type OnRestart struct {
	Statuses []Int
	// Each of Last takes the value that the same item of LastOf last had, and each of Solved its value in the last solution.
	LastOf, Last, SolvedOf, Solved []Int
	// Each of Uniform takes a random value of its range.
	Uniform []Int
	Ranges  []Range
	// The search ends once one of Complete is 1.
	Complete []Int
}

// Step branches on some variables, or if IsHint tries given values for them until the first solution.
type Step struct {
	Vars     []Int
	Variable VariableChoice
	Value    ValueChoice
	IsHint   bool
	Hints    []int64
}

// Map returns the search on other operands.
func (s Search) Map(m Mapper) Search {
	steps := make([]Step, len(s.Steps))
	for i, step := range s.Steps {
		steps[i] = step
		steps[i].Vars = m.Ints(step.Vars)
	}
	s.Steps = steps
	if s.Scattered != nil {
		s.Scattered = m.Ints(s.Scattered)
	}
	if s.Relaxed != nil {
		s.Relaxed = m.Ints(s.Relaxed)
	}
	if s.OnRestart != nil {
		r := *s.OnRestart
		for _, xs := range []*[]Int{&r.Statuses, &r.LastOf, &r.Last, &r.SolvedOf, &r.Solved, &r.Uniform, &r.Complete} {
			*xs = m.Ints(*xs)
		}
		s.OnRestart = &r
	}
	return s
}

// Branches reports whether any step is more than a hint.
func (s Search) Branches() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return !step.IsHint })
}

// Chooses reports whether any step has this choice of values.
func (s Search) Chooses(value ValueChoice) bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return !step.IsHint && step.Value == value })
}

// VariableChoice picks the variable to branch on.
type VariableChoice uint8

// The variable choices, as MiniZinc defines them.
const (
	InputOrder VariableChoice = iota
	FirstFail
	AntiFirstFail
	Smallest
	Largest
	Occurrence
	MostConstrained
	MaxRegret
	DomWDeg
	Impact
)

// ValueChoice picks the values to try first.
type ValueChoice uint8

// The value choices, as MiniZinc defines them. The network makes the last two.
const (
	MinValue ValueChoice = iota
	MaxValue
	MedianValue
	MiddleValue
	RandomValue
	LowerHalf
	UpperHalf
	RandomHalf
	FirstInterval
	NotMinValue
	NotMaxValue
	NotMedianValue
	NotRandomValue
	LearnedValue
	TreeSearchValue
)

// Restarts gives the conflicts between two restarts: Scale times a sequence.
type Restarts struct {
	Sequence    RestartSequence
	Scale, Base float64
}

// RestartSequence is how the runs between restarts grow.
type RestartSequence uint8

// The sequences. A geometric one grows by Restarts.Base.
const (
	NoRestarts RestartSequence = iota
	ConstantRestarts
	LinearRestarts
	GeometricRestarts
	LubyRestarts
)
