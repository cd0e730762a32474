package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/seapearl/seapearl-go/cmd/internal/runner"
	"github.com/seapearl/seapearl-go/internal/memory"
	"github.com/seapearl/seapearl-go/search"
)

// started is when the time limit begins to run.
var started = time.Now()

// signalHoldOff is how long after a stop further signals are absorbed. They often come in
// pairs, yet a process whose output nobody reads must stay killable.
const signalHoldOff = time.Second

// solveCommand is also the source of the flags in the solver configuration: see describeFlags.
type solveCommand struct {
	Standard standardFlags `embed:"" group:"Standard MiniZinc flags:"`
	Search   searchFlags   `embed:"" group:"Search flags:"`
	Network  networkFlags  `embed:"" group:"Network flags:"`

	Model string `arg:"" help:"The FlatZinc file, as text (.fzn) or JSON (.fzn.json)."`
}

type standardFlags struct {
	AllSolutions bool    `short:"a" help:"Print every solution, or every improving one when optimising."`
	Intermediate bool    `short:"i" help:"Print every improving solution when optimising."`
	NumSolutions *uint64 `short:"n" placeholder:"N" help:"Print up to N solutions of a satisfaction model (0: all)."`
	FreeSearch   bool    `short:"f" help:"Let the search depart from the model's annotations."`
	Parallel     uint16  `short:"p" placeholder:"N" help:"Use up to N threads."`
	RandomSeed   uint64  `short:"r" placeholder:"SEED" help:"Seed the random choices."`
	Statistics   bool    `short:"s" help:"Print statistics at the end."`
	TimeLimit    float64 `short:"t" placeholder:"MS" help:"Stop after MS milliseconds (0: no limit)."`
	Verbose      bool    `short:"v" help:"Report progress on standard error."`
}

type searchFlags struct {
	Search          search.Strategy       `enum:"auto,fixed,dfs,lds,lns,mcts,scatter" default:"auto" help:"How the search tree is walked: ${enum}."`
	ValueSelection  search.ValueSelection `enum:"auto,lex,random,learned" default:"auto" help:"Override the model's value choice: ${enum}."`
	NodeLimit       int64                 `default:"0" placeholder:"N" help:"Stop after this many nodes (0: no limit)."`
	MemoryLimit     int64                 `default:"0" placeholder:"MB" help:"Stay within MB megabytes, and keep the best solution (0: what the system allows)."`
	Tolerance       float64               `default:"1e-6" placeholder:"X" help:"How far a float constraint may be from holding, and a float objective from its optimum."`
	RelativeGap     float64               `default:"0" placeholder:"X" help:"Stop when the bound is within this share of the objective (0.01 is 1%)."`
	AbsoluteGap     float64               `default:"0" placeholder:"X" help:"Stop when the bound is within this distance of the objective."`
	Population      string                `placeholder:"FILE" help:"Write the population of scatter search to FILE, in LIBSVM format."`
	SimulateThreads bool                  `hidden:"" help:"Run the threads of -p in turn on one, and report the ticks of the slowest."`
	RandomClusters  bool                  `hidden:"" help:"Give scatter search random clusters, as a control."`
}

func (c *solveCommand) Validate() error {
	if c.Search.NodeLimit < 0 {
		return errors.New("--node-limit must not be negative")
	}
	if c.Search.MemoryLimit < 0 {
		return errors.New("--memory-limit must not be negative")
	}
	if !(c.Search.RelativeGap >= 0 && c.Search.AbsoluteGap >= 0) {
		return errors.New("--relative-gap and --absolute-gap must not be negative")
	}
	if !(search.LeastTolerance <= c.Search.Tolerance && c.Search.Tolerance < 1) {
		return fmt.Errorf("--tolerance must be at least %g, and less than 1", search.LeastTolerance)
	}
	return nil
}

func (f searchFlags) memoryBytes() int64 { return min(f.MemoryLimit, math.MaxInt64>>20) << 20 }

// untilSignal returns a context that Ctrl-C or SIGTERM ends.
func untilSignal() context.Context {
	ctx, releaseSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() { time.AfterFunc(signalHoldOff, releaseSignals) })
	return ctx
}

func (f standardFlags) timeLimit() time.Duration {
	const longest = float64(math.MaxInt64 / time.Millisecond)
	if f.TimeLimit < 0 { // MiniZinc passes what is left after compiling, which may be less than nothing
		return time.Nanosecond
	}
	return time.Duration(min(f.TimeLimit, longest)) * time.Millisecond
}

func (c *solveCommand) Run() error {
	ctx := untilSignal()
	if limit := c.Standard.timeLimit(); limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit-time.Since(started))
		defer cancel()
	}
	go memory.NewLimit(c.Search.memoryBytes()).TuneCollector() // finding the limit takes a millisecond
	return runner.Run(ctx, c.request(), os.Stdout, os.Stderr)
}

func (c *solveCommand) request() runner.Request {
	request := runner.Request{
		Path:         c.Model,
		Started:      started,
		MaxSolutions: 1,
		Intermediate: c.Standard.AllSolutions || c.Standard.Intermediate,
		Statistics:   c.Standard.Statistics,
		Verbose:      c.Standard.Verbose,
		Population:   c.Search.Population,
		Options: search.Options{
			Free:            c.Standard.FreeSearch,
			Workers:         int(c.Standard.Parallel),
			Seed:            c.Standard.RandomSeed,
			SimulateWorkers: c.Search.SimulateThreads,
			NodeLimit:       c.Search.NodeLimit,
			MemoryLimit:     c.Search.memoryBytes(),
			Tolerance:       c.Search.Tolerance,
			RelativeGap:     c.Search.RelativeGap,
			AbsoluteGap:     c.Search.AbsoluteGap,
			Strategy:        c.Search.Search,
			ValueSelection:  c.Search.ValueSelection,
			Scatter:         search.ScatterOptions{RandomClusters: c.Search.RandomClusters},
			Learning:        c.Network.learning(c.Standard.timeLimit()),
		},
	}
	switch {
	case c.Standard.NumSolutions != nil:
		request.MaxSolutions = *c.Standard.NumSolutions
	case c.Standard.AllSolutions:
		request.MaxSolutions = runner.AllSolutions
	}
	return request
}
