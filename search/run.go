package search

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// run is one search of a problem: its board, and the way back from the board's solutions.
type run struct {
	*engine.Board
	problem   *model.Compiled
	presolved *presolve.Result
	release   func() bool
}

// newRun presolves the problem. The board ends with ctx until it is released.
func (s *Solver) newRun(ctx context.Context, found func(*engine.Incumbent)) run {
	enumerate := s.options.Enumerate && s.problem.Goal == model.Satisfy
	presolved, err := s.presolve(ctx, enumerate)
	board := engine.NewBoard(structure.Of(presolved.Model), found)
	board.Enumerate = enumerate
	board.SimulatesThreads = s.options.SimulateWorkers
	board.NodeLimit = s.options.NodeLimit
	board.Profiles = s.options.Profile
	board.OnBound = s.watchBound(board)
	if err != nil || ctx.Err() != nil {
		board.Stop()
	}
	return run{board, s.problem, presolved, context.AfterFunc(ctx, board.Stop)}
}

// presolve does its work once. A problem that checks its own solutions has no more use for its constraints then.
func (s *Solver) presolve(ctx context.Context, enumerate bool) (*presolve.Result, error) {
	if s.presolved != nil {
		return s.presolved, nil
	}
	presolved, err := presolve.Run(ctx, s.problem.Model, presolve.Options{MayDrop: true, KeepOutputs: enumerate})
	if err != nil {
		return presolved, err
	}
	s.presolved = presolved
	if s.options.OnPresolve != nil {
		s.options.OnPresolve(sizeOf(s.problem.Model), sizeOf(presolved.Model))
	}
	if s.problem.Check != nil {
		s.problem.Model = &model.Model{Goal: s.problem.Goal, Search: s.problem.Search}
	}
	return presolved, nil
}

// solution restores an incumbent, and holds it against the problem.
func (r run) solution(incumbent *engine.Incumbent) (Solution, error) {
	values := r.presolved.Restore(incumbent.Values)
	objective := r.Objective(incumbent.Cost)
	exact := float64(objective)
	var err error
	if r.problem.Check == nil {
		err = propagators.Check(r.problem.Model, values)
	}
	if floats := r.problem.Floats; floats != nil {
		filled := floats.Fill(values, incumbent.Point)
		if floats.Objective != nil {
			exact = filled
			objective = saturated(math.Round(filled))
		}
	}
	if err = cmp.Or(err, r.check(values)); err != nil {
		return Solution{}, fmt.Errorf("internal fault, a wrong solution was held back: %w", err)
	}
	return Solution{
		Answer:         r.problem.Answer(values),
		Values:         r.problem.InputValues(values),
		Objective:      objective,
		FloatObjective: exact,
		Arm:            incumbent.Arm,
	}, nil
}

func saturated(x float64) int64 { return int64(min(max(x, -model.MaxInt), model.MaxInt)) }

// check is the problem's own, if it has one.
func (r run) check(values model.Assignment) error {
	switch p := r.problem; {
	case p.Check != nil:
		return p.Check(values)
	case p.Floats != nil && p.Floats.Check != nil:
		return p.Floats.Check(values)
	}
	return nil
}
