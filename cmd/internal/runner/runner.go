// Package runner solves one FlatZinc file and prints the answer in the form that MiniZinc reads.
//
// The search has a goroutine of its own, so that a stop is answered on time whatever it is doing.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"sync/atomic"
	"time"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/memory"
	"github.com/seapearl/seapearl-go/search"
)

// AllSolutions is the MaxSolutions that sets no limit.
const AllSolutions = 0

// A cancelled search has stopGrace to end, and up to maxGraces of them while a solution is
// being checked, which takes a while on a large model.
const (
	stopGrace = 10 * time.Millisecond
	maxGraces = 9
)

// Request says what to solve and what to print.
type Request struct {
	Path string
	// Started is the origin of all reported times.
	Started time.Time
	// Options are passed to the solver, except Enumerate and the callbacks, which Run sets.
	Options search.Options
	// MaxSolutions applies to a satisfaction model.
	MaxSolutions uint64
	// Intermediate prints every improving solution of an optimisation model, not only the best.
	Intermediate bool
	Statistics   bool
	Verbose      bool
	// Population, if set, is the file that holds the latest generation of scatter search.
	Population string
}

type run struct {
	Request
	out *printer
	log *log.Logger
	// loaded is nil while the file is being read.
	loaded atomic.Pointer[problem]
	// proved is set if the search is over, and only its core is being narrowed.
	proved atomic.Pointer[outcome]
}

type problem struct {
	solver    *search.Solver
	optimises bool
	readTime  time.Duration
}

// outcome is how the search ended. Its zero value claims nothing.
type outcome struct {
	status search.Status
	err    error
	core   []byte
}

// Run solves until the search ends or ctx does. It may leave the search running, for the
// process's exit to end, but writes nothing more to stdout once it has returned.
func Run(ctx context.Context, request Request, stdout, stderr io.Writer) error {
	// The solver has a watch of its own. This one covers the reading too, and bounds the wait.
	ctx, cancel := memory.NewLimit(request.Options.MemoryLimit).Watch(ctx)
	defer cancel(nil)
	r := &run{Request: request, out: newPrinter(stdout, func() { cancel(nil) }), log: log.New(stderr, "", 0)}
	if err := r.writePopulation(search.Generation{}); err != nil {
		return err
	}

	ended := make(chan outcome, 1)
	go func() { ended <- r.solve(ctx) }()
	if r.Verbose {
		go r.logProgressUntil(ctx.Done())
	}
	result := r.await(ctx, ended)
	if stop := cmp.Or(result.err, context.Cause(ctx)); errors.Is(stop, search.ErrMemory) {
		result.err = nil
		defer r.log.Printf("Warning: %v", stop)
	}
	return r.conclude(result)
}

func (r *run) await(ctx context.Context, ended <-chan outcome) outcome {
	select {
	case result := <-ended:
		return result
	case <-ctx.Done():
	}
	for range maxGraces {
		select {
		case result := <-ended:
			return result
		case <-time.After(stopGrace):
		}
		if p := r.loaded.Load(); p == nil || !p.solver.Pending() {
			break
		}
	}
	return *cmp.Or(r.proved.Load(), &outcome{})
}

func (r *run) solve(ctx context.Context) outcome {
	model, err := flatzinc.ReadFile(ctx, r.Path)
	if err != nil {
		if errors.Is(err, ctx.Err()) {
			return outcome{}
		}
		return outcome{err: flatzinc.WithOrigin(err, nil)}
	}
	options := r.Options
	options.Enumerate = r.MaxSolutions != 1
	options.Warn = func(message string) { r.log.Println("Warning:", message) }
	options.Scatter.OnGeneration = r.reportGeneration
	if r.Verbose {
		options.Profile = true
		options.OnPresolve = r.logPresolve
	}
	solver, err := search.New(model, options)
	if err != nil {
		return outcome{err: flatzinc.WithOrigin(err, model)}
	}
	optimises := solver.Optimizes()
	r.loaded.Store(&problem{solver, optimises, time.Since(r.Started)})
	if r.Verbose {
		r.logLine(fmt.Sprintf("read %d variables and %d constraints", len(model.Variables), len(model.Constraints)))
	}

	var found uint64
	for solution := range solver.Solutions(ctx) {
		if optimises && !r.Intermediate {
			r.out.hold(model, solution)
		} else {
			r.out.print(model, solution, r.solutionStatistics(solution))
		}
		if r.Verbose && optimises {
			r.logGain(solution)
		}
		found++
		if !optimises && options.Enumerate && found == r.MaxSolutions {
			break
		}
	}
	if solver.Status() == search.Unsatisfiable && model.Assumes() {
		return r.refuted(ctx, model)
	}
	return outcome{status: solver.Status(), err: solver.Err()}
}

// conclude prints the solution held back, the status and the statistics.
func (r *run) conclude(result outcome) error {
	received := r.out.seal()
	trailer := result.core
	if result.err == nil {
		trailer = appendStatus(trailer, result.status, received)
		if r.Statistics {
			trailer = r.appendStatistics(trailer, received)
		}
	}
	writeErr := r.out.finish(trailer)
	if r.Verbose && result.err == nil {
		r.logProgress()
		r.logProfile()
	}
	return cmp.Or(result.err, writeErr)
}

func appendStatus(text []byte, status search.Status, received tally) []byte {
	var mark string
	switch {
	case status == search.Complete:
		mark = flatzinc.MarkComplete
	case status == search.Unsatisfiable:
		mark = flatzinc.MarkUnsatisfiable
	case status == search.Unbounded:
		mark = flatzinc.MarkUnbounded
	case received.solutions == 0:
		mark = flatzinc.MarkUnknown
	default:
		return text
	}
	return append(append(text, mark...), '\n')
}
