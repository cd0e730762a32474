package search

import (
	"fmt"
	"slices"

	"github.com/seapearl/seapearl-go/search/scatter"
)

// Strategy is how the search tree is walked.
type Strategy string

// The strategies. The zero value means Auto.
const (
	// Auto learns clauses, and follows the model's annotations unless Options.Free is set.
	Auto Strategy = "auto"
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

// MaxWorkers is the most threads that a search uses.
const MaxWorkers = 64

// Options configure a Solver. The zero value finds one solution of a satisfaction model,
// or an optimal one, by the model's own search.
type Options struct {
	// Enumerate lists every assignment of a satisfaction model's output variables once.
	Enumerate bool
	// Free allows the solver to depart from the model's search annotations.
	Free bool
	// Workers is the number of threads. One gives the same search for the same Seed; more imply Free.
	Workers int
	Seed    uint64
	// NodeLimit stops the search after so many nodes, if positive.
	NodeLimit      int64
	Strategy       Strategy
	ValueSelection ValueSelection
	// Scatter applies wherever scatter search runs, free search included.
	Scatter  scatter.Options
	Learning Learning
	// Warn, if set, receives each warning once.
	Warn func(message string)
}

func (o Options) validate() error {
	if !slices.Contains([]Strategy{"", Auto, DFS, LDS, LNS, MCTS, Scatter}, o.Strategy) {
		return fmt.Errorf("unknown search strategy %q", o.Strategy)
	}
	if !slices.Contains([]ValueSelection{"", ModelValues, LexValues, RandomValues, LearnedValues}, o.ValueSelection) {
		return fmt.Errorf("unknown value selection %q", o.ValueSelection)
	}
	return nil
}
