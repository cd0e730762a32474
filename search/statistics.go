package search

import (
	"cmp"
	"time"
)

// Statistics may be called from any goroutine. During the search they lag by a few milliseconds.
func (s *Solver) Statistics() Statistics {
	if s.hierarchy != nil {
		return s.levelStatistics()
	}
	board := s.board.Load()
	if board == nil {
		return Statistics{}
	}
	t := board.Tally()
	stats := Statistics{
		Ticks: cmp.Or(board.Slowest(), t.Ticks), Nodes: t.Nodes, Failures: t.Conflicts, Restarts: t.Restarts,
		Propagations: t.Propagations, Nogoods: t.Nogoods, Backjumps: t.Backjumps, PeakDepth: t.PeakDepth,
		IntVariables: t.IntVars, BoolVariables: t.BoolVars, Propagators: t.Propagators, Device: s.learner.deviceName(),
	}
	bound := s.boundOn(board)
	stats.ObjectiveBound = bound.ObjectiveBound
	stats.FloatBound = bound.FloatBound
	stats.HasBound = bound.HasBound
	stats.IsFloat = s.hasFloatObjective()
	s.update(func() {
		stats.Solutions = s.solutions
		stats.Objective = s.last.Objective
		stats.FloatObjective = s.last.FloatObjective
		stats.HasBound = stats.HasBound && s.status != Unbounded
		now := s.ended
		if now.IsZero() {
			now = time.Now()
		}
		if t.Loaded.IsZero() {
			t.Loaded = now
		}
		stats.InitTime, stats.SolveTime = t.Loaded.Sub(s.started), now.Sub(t.Loaded)
	})
	return stats
}
