package search

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// NoCost is the cost of a search that has found no solution.
const NoCost = engine.NoCost

// Instance is a model to train or to measure on.
type Instance struct {
	Name  string
	Model *flatzinc.Model
	// Bound, if set, is an objective that no solution beats. A run that reaches it ends there.
	Bound *int64
}

// IsContinuous reports whether the model has floats that do not follow from integers. It is then searched without a network.
func (in Instance) IsContinuous() bool {
	problem, err := in.Model.Compile()
	return err == nil && isContinuous(problem)
}

// NewBoard returns a board for one run on the instance, which also ends with ctx.
// The caller must call release afterwards.
func (in Instance) NewBoard(ctx context.Context, nodeLimit int64) (board *engine.Board, release func() bool, err error) {
	s, err := New(in.Model, Options{NodeLimit: nodeLimit})
	if err != nil {
		return nil, nil, err
	}
	if isContinuous(s.problem) {
		return nil, nil, errContinuous
	}
	r := in.newRun(ctx, s, func(*engine.Incumbent) {})
	return r.Board, r.release, nil
}

func (in Instance) newRun(ctx context.Context, s *Solver, found func(*engine.Incumbent)) (r run) {
	r = s.newRun(ctx, func(solution *engine.Incumbent) {
		found(solution)
		if in.Bound != nil && r.Objective(solution.Cost) == *in.Bound {
			r.Stop()
		}
	})
	return r
}

// Effort is the work of a search up to some moment. Time runs from when the model was posted,
// and so counts building the graph.
type Effort struct {
	Nodes, Failures int64
	// Ticks is the clock of free search, which counts work in units of about 10 ns.
	Ticks int64
	Time  time.Duration
}

// Improvement is a solution's cost, lower being better for either goal, and what it took to find.
type Improvement struct {
	Effort
	Cost int64
}

// Trial is the record of one search.
type Trial struct {
	Improvements []Improvement
	Total        Effort
	// Best is the last solution, or nil.
	Best flatzinc.Assignment
	// Setup is the time until the model was posted.
	Setup time.Duration
	// Finished says that no limit cut it short: it ended in a proof, at the Bound, or in the one solution wanted.
	Finished bool
}

// Cost is that of the best solution, or engine.NoCost.
func (t Trial) Cost() int64 {
	if len(t.Improvements) == 0 {
		return engine.NoCost
	}
	return t.Improvements[len(t.Improvements)-1].Cost
}

// Reach returns the effort until a solution as good as cost, or else the total and false.
// For engine.NoCost, which stands for no solution at all, it is the effort of the proof.
func (t Trial) Reach(cost int64) (Effort, bool) {
	for _, step := range t.Improvements {
		if step.Cost <= cost {
			return step.Effort, true
		}
	}
	return t.Total, t.Finished && cost == engine.NoCost
}

// Measure searches for one solution or an optimal one, as Solver.Solutions does, and notes the
// effort at each. The best solution is checked after the clock has stopped.
func Measure(ctx context.Context, in Instance, options Options) (Trial, error) {
	return Follow(ctx, in, options, 0, func(*engine.Incumbent, Effort) {})
}

// Follow is Measure that also hands each solution to found, and ends free search after so many ticks, if positive.
func Follow(ctx context.Context, in Instance, options Options, ticks int64, found func(*engine.Incumbent, Effort)) (Trial, error) {
	started := time.Now()
	s, err := New(in.Model, options)
	if err != nil {
		return Trial{}, err
	}
	if isContinuous(s.problem) {
		return Trial{}, fmt.Errorf("%s: %w", in.Name, errContinuous)
	}
	var trial Trial
	var board *engine.Board
	effort := func() Effort {
		t := board.Tally()
		return Effort{t.Nodes, t.Conflicts, cmp.Or(board.Slowest(), t.Ticks), time.Since(t.Loaded)}
	}
	r := in.newRun(ctx, s, func(solution *engine.Incumbent) {
		now := effort()
		trial.Improvements = append(trial.Improvements, Improvement{now, solution.Cost})
		found(solution, now)
	})
	defer r.release()
	board = r.Board
	board.TickLimit = ticks
	s.work(board)
	trial.Total, trial.Setup = effort(), board.Tally().Loaded.Sub(started)
	trial.Finished, err = board.Result()
	if best := board.Best(); best != nil && err == nil {
		var solution Solution
		solution, err = r.solution(best)
		trial.Best = solution.Values
		trial.Finished = trial.Finished || !board.Optimizes() || in.Bound != nil && board.Objective(best.Cost) == *in.Bound
	}
	if err != nil {
		return Trial{}, fmt.Errorf("%s: %w", in.Name, err)
	}
	return trial, nil
}
