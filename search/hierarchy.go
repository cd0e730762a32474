package search

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/seapearl/seapearl-go/model"
)

// hierarchy optimises several objectives one after another, each with a solver of its own.
type hierarchy struct {
	first *Solver
	// level is the solver at work.
	level atomic.Pointer[Solver]
	// finished adds up the work of the earlier levels. The outer solver's mutex guards it.
	finished Statistics
}

func (s *Solver) newLevel(problem *model.Compiled) *Solver {
	options := s.options
	options.Warn = s.warn
	return &Solver{problem: problem, options: options, learner: s.learner}
}

// solveLevels yields solutions that improve lexicographically. It claims a proof only if every level has one.
func (s *Solver) solveLevels(ctx context.Context, yield func(Solution) bool) {
	h := s.hierarchy
	level, proved := h.first, true
	s.update(func() { h.finished = Statistics{} })
	var toBeat model.Level
	for depth := 0; ; depth++ {
		h.level.Store(level)
		for solution := range level.Solutions(ctx) {
			solution.Level = depth
			if (depth == 0 || beats(solution, toBeat)) && !s.pass(solution, yield) {
				return
			}
		}
		status, err := level.Status(), level.Err()
		decided := proved && status > Satisfied && (depth == 0 || status != Unsatisfiable)
		proved = proved && status == Complete
		last := level.problem.Next == nil
		if err == nil && !last && (status == Complete || level.withinGap.Load()) {
			toBeat, err = level.problem.Next(s.last.Values)
			if err == nil {
				level = s.nextLevel(level, toBeat)
				continue
			}
		}
		s.update(func() {
			s.err = err
			s.ended = time.Now()
			if decided && (last || status != Complete) {
				s.status = status
			}
		})
		return
	}
}

func (s *Solver) nextLevel(done *Solver, next model.Level) *Solver {
	level, work := s.newLevel(next.Compiled), done.Statistics()
	if done.options.NodeLimit > 0 {
		level.options.NodeLimit = max(done.options.NodeLimit-work.Nodes, 1)
	}
	s.update(func() {
		s.hierarchy.finished.addWork(work)
		s.hierarchy.level.Store(level)
	})
	return level
}

func beats(solution Solution, level model.Level) bool {
	minimizes := level.Goal == model.Minimize
	if level.Floats != nil && level.Floats.Objective != nil {
		return solution.FloatObjective != level.FloatObjective && solution.FloatObjective < level.FloatObjective == minimizes
	}
	return solution.Objective != level.Objective && solution.Objective < level.Objective == minimizes
}

// levelStatistics has the objective and the bound of the level at work, and the work of all.
func (s *Solver) levelStatistics() (stats Statistics) {
	s.update(func() {
		stats = s.hierarchy.level.Load().Statistics()
		stats.addWork(s.hierarchy.finished)
		stats.Solutions = s.solutions
	})
	return stats
}

func (s *Statistics) addWork(other Statistics) {
	s.Nodes += other.Nodes
	s.Failures += other.Failures
	s.Restarts += other.Restarts
	s.Propagations += other.Propagations
	s.Nogoods += other.Nogoods
	s.Backjumps += other.Backjumps
	s.Ticks += other.Ticks
	s.InitTime += other.InitTime
	s.SolveTime += other.SolveTime
	s.PeakDepth = max(s.PeakDepth, other.PeakDepth)
}
