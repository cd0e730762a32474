package search

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/mixed"
	"github.com/seapearl/seapearl-go/search/internal/portfolio"
	"github.com/seapearl/seapearl-go/search/internal/ray"
)

// rayNodes bounds the search for a direction, which is an LP and should need none.
const rayNodes = 100

var errContinuous = errors.New("the model has continuous variables, and the network learns only on models whose floats follow from integers")

func compile(problem model.Problem, tolerance float64) (*model.Compiled, error) {
	if tolerant, is := problem.(model.Tolerant); is && tolerance != 0 {
		return tolerant.CompileWithin(tolerance)
	}
	return problem.Compile()
}

func isContinuous(problem *model.Compiled) bool {
	return problem.Floats != nil && problem.Floats.Continuous
}

// searchMixed is the one search for a model with continuous variables.
func (s *Solver) searchMixed(board *engine.Board) {
	if !slices.Contains([]Strategy{"", Auto, Fixed}, s.options.Strategy) || s.learner.idle() {
		s.warn("a model with continuous variables is solved by branch and cut, whatever the strategy and the weights")
	}
	options := mixed.Options{Tolerance: s.problem.Floats.Tolerance, Free: s.options.Free, Fixed: s.options.Strategy == Fixed && !s.options.Free}
	settings := branch.Settings{Override: overrides[s.options.ValueSelection]}
	steered := s.problem.Search.OnRestart != nil
	if s.threads() > 1 && !options.Fixed && !board.Enumerate && !steered {
		board.SharesClauses = true
		portfolio.New(board, mixed.Arms(board, s.threads(), s.options.Seed, settings, options)).Run(s.threads())
	} else if w := engine.NewWorker(board, s.options.Seed); !board.Stopped() {
		plan := branch.NewPlan(w, settings)
		if !steered {
			mixed.Search(w, plan, options)
		} else if w.Restart() {
			searchSteered(w, plan, mixed.NewSteered(w, plan, options.Tolerance))
		}
		w.Publish()
	}
	if board.ForwentProof() {
		s.warn("no proof: rounding left a part of the search undecided; tighter bounds on the floats, or a larger --tolerance, may help")
	}
}

// isUnbounded looks for a direction in which a solution improves for ever. It does so only while no
// bound is known, and at ever longer intervals, as a later solution may enforce other constraints.
func (r run) isUnbounded(ctx context.Context, incumbent *engine.Incumbent, count int64) bool {
	if !r.Optimizes() || r.Bound() > -engine.NoCost || bits.OnesCount64(uint64(count)) != 1 {
		return false
	}
	var system *model.Reals
	if isContinuous(r.problem) {
		system = mixed.SystemOf(r.presolved.Model)
	}
	cone := ray.Of(r.presolved.Model, system, incumbent.Values)
	if cone == nil {
		return false
	}
	finder := &Solver{problem: cone.Program(), options: Options{NodeLimit: rayNodes}}
	finder.learner, _ = newLearner(Learning{}) // only weights can fail to load
	direction, _ := finder.Solve(ctx)          // without one, nothing is claimed
	return direction.Values != nil && cone.Confirms(direction.Values)
}
