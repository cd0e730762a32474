package search

import (
	"math"

	"github.com/seapearl/seapearl-go/propagators/post"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Bound is a proved limit on the objective.
type Bound struct {
	// ObjectiveBound is rounded outwards from FloatBound if the objective is a float.
	ObjectiveBound int64
	FloatBound     float64
	// HasBound is false while none is known.
	HasBound bool
}

// Gap returns the distance from an objective to the bound, as a share of the objective.
func (b Bound) Gap(objective float64) float64 {
	if objective == b.FloatBound {
		return 0
	}
	return math.Abs(objective-b.FloatBound) / math.Abs(objective)
}

func (s *Solver) hasFloatObjective() bool {
	return s.problem.Floats != nil && s.problem.Floats.Objective != nil
}

func (s *Solver) boundOn(board *engine.Board) Bound {
	cost := board.Bound()
	if !board.Optimizes() || cost <= -engine.NoCost || cost >= engine.NoCost {
		return Bound{}
	}
	bound := board.Objective(cost)
	if !s.hasFloatObjective() {
		return Bound{bound, float64(bound), true}
	}
	exact := s.problem.Floats.Objective(bound)
	outwards := board.Objective(saturated(math.Floor(float64(board.Objective(1)) * exact)))
	return Bound{outwards, exact, math.Abs(exact) < math.MaxFloat64}
}

// watchBound returns what a board calls when its bound has moved.
func (s *Solver) watchBound(board *engine.Board) func() {
	var reported Bound
	return func() {
		s.reporting.Lock()
		defer s.reporting.Unlock()
		if bound := s.boundOn(board); s.options.OnBound != nil && bound.HasBound && bound != reported {
			reported = bound
			s.options.OnBound(bound)
		}
		s.stopWithinGap(board)
	}
}

// stopWithinGap ends the search if the last solution is near enough to the bound. One that is at it gets its proof.
func (s *Solver) stopWithinGap(board *engine.Board) {
	options, bound := &s.options, s.boundOn(board)
	if options.RelativeGap == 0 && options.AbsoluteGap == 0 || !bound.HasBound || board.Bound() == board.Cost() {
		return
	}
	s.update(func() {
		distance := math.Abs(s.last.FloatObjective - bound.FloatBound)
		if !s.hasFloatObjective() {
			distance = float64(post.Gap(s.last.Objective, bound.ObjectiveBound))
		}
		if s.solutions > 0 && distance <= max(options.AbsoluteGap, options.RelativeGap*math.Abs(s.last.FloatObjective)) {
			s.withinGap.Store(true)
		}
	})
	if s.withinGap.Load() {
		board.Stop()
	}
}
