package search

import (
	"errors"
	"fmt"
	"slices"

	"github.com/seapearl/seapearl-go/search/internal/scatter"
)

// Strategy is how the search tree is walked.
type Strategy string

// The strategies. The zero value means Auto.
const (
	// Auto starts with the model's search. When optimising, free search joins it after a short
	// while. When satisfying, or if a choice of values is named, it is Fixed.
	Auto Strategy = "auto"
	// Fixed takes every solution from the model's search, unless Options.Free is set. Other arms only prove.
	Fixed Strategy = "fixed"
	// DFS backtracks chronologically and learns no clause.
	DFS Strategy = "dfs"
	// LDS is limited discrepancy search, widened until it is complete.
	LDS Strategy = "lds"
	// LNS is large neighbourhood search, beside a little complete search.
	LNS Strategy = "lns"
	// Scatter is scatter search guided by clustering, beside a little complete search.
	Scatter Strategy = "scatter"
	// MCTS is Monte Carlo tree search, guided by the network.
	MCTS Strategy = "mcts"
)

// ValueSelection overrides the value choices of the model.
type ValueSelection string

// The value selections. The zero value means ModelValues.
const (
	ModelValues   ValueSelection = "auto"
	LexValues     ValueSelection = "lex"
	RandomValues  ValueSelection = "random"
	LearnedValues ValueSelection = "learned"
)

// ScatterOptions are those of scatter search.
type ScatterOptions = scatter.Options

// Generation is what scatter search reports.
type Generation = scatter.Generation

// MaxWorkers is the most threads that a search uses.
const MaxWorkers = 64

// LeastTolerance is as near as floating point can be relied on to come.
const LeastTolerance = 1e-12

// Options configure a Solver. The zero value finds one solution of a satisfaction model,
// or an optimal one.
type Options struct {
	// Enumerate lists every assignment of a satisfaction model's output variables once.
	Enumerate bool
	// Free allows the solver to depart from the model's search annotations.
	Free bool
	// Workers is the number of threads. One gives the same search for the same Seed; more imply Free, except under Fixed.
	Workers int
	Seed    uint64
	// SimulateWorkers runs the Workers in turn on one thread. Statistics.Ticks is then the clock of the slowest.
	SimulateWorkers bool
	// NodeLimit stops the search after so many nodes, if positive.
	NodeLimit int64
	// MemoryLimit is what the whole process may use, in bytes. Zero means what the system allows.
	// Near it the search makes do with less. At it the search ends, and Solver.Err returns ErrMemory.
	MemoryLimit int64
	// Tolerance is how far a float constraint may be from holding, and a float objective, in
	// proportion, from its optimum. Zero means model.DefaultTolerance.
	Tolerance float64
	// The search stops, without a proof, once the objective is within AbsoluteGap of its bound, or within
	// RelativeGap times the objective. In a hierarchy it goes on to the next objective.
	RelativeGap, AbsoluteGap float64
	Strategy                 Strategy
	ValueSelection           ValueSelection
	// Unaided keeps the other arms out of a fixed search or MCTS, so that its counts are those of one tree.
	Unaided bool
	// Scatter applies to scatter search.
	Scatter  ScatterOptions
	Learning Learning
	// Profile makes Solver.Profile tell the kinds of constraint apart, which takes a little time.
	Profile bool
	// OnPresolve, if set, learns what presolve has done.
	OnPresolve func(before, after Size)
	// OnBound, if set, receives each new bound on the objective, one at a time. The search waits for it.
	OnBound func(Bound)
	// Warn, if set, receives each warning once.
	Warn func(message string)
}

func (o Options) validate() error {
	if o.MemoryLimit < 0 {
		return errors.New("the memory limit must not be negative")
	}
	if !(o.RelativeGap >= 0 && o.AbsoluteGap >= 0) {
		return errors.New("a gap must be a number that is not negative")
	}
	if o.Tolerance != 0 && !(LeastTolerance <= o.Tolerance && o.Tolerance < 1) {
		return fmt.Errorf("the tolerance must be at least %g, and less than 1", LeastTolerance)
	}
	if !slices.Contains([]Strategy{"", Auto, Fixed, DFS, LDS, LNS, MCTS, Scatter}, o.Strategy) {
		return fmt.Errorf("unknown search strategy %q", o.Strategy)
	}
	if !slices.Contains([]ValueSelection{"", ModelValues, LexValues, RandomValues, LearnedValues}, o.ValueSelection) {
		return fmt.Errorf("unknown value selection %q", o.ValueSelection)
	}
	return nil
}
