package runner

import (
	"fmt"
	"math"
	"time"

	"github.com/seapearl/seapearl-go/search"
)

const progressInterval = time.Second

func (r *run) logProgressUntil(done <-chan struct{}) {
	for tick := time.Tick(progressInterval); ; {
		select {
		case <-tick:
			r.logProgress()
		case <-done:
			return
		}
	}
}

func (r *run) logProgress() {
	loaded := r.loaded.Load()
	if loaded == nil {
		r.logLine("reading " + r.Path)
		return
	}
	stats := loaded.solver.Statistics()
	line := fmt.Sprintf("nodes=%d failures=%d restarts=%d solutions=%d",
		stats.Nodes, stats.Failures, stats.Restarts, stats.Solutions)
	if loaded.optimises && stats.Solutions > 0 {
		line += " objective=" + objectiveText(stats, stats.Objective, stats.FloatObjective)
	}
	r.logLine(line + boundText(stats, search.Bound{ObjectiveBound: stats.ObjectiveBound, FloatBound: stats.FloatBound, HasBound: stats.HasBound}, stats.FloatObjective))
}

func boundText(stats search.Statistics, bound search.Bound, objective float64) string {
	if !bound.HasBound {
		return ""
	}
	text := " bound=" + objectiveText(stats, bound.ObjectiveBound, bound.FloatBound)
	if gap := bound.Gap(objective); stats.Solutions > 0 && !math.IsInf(gap, 0) {
		text += fmt.Sprintf(" gap=%.2f%%", 100*gap)
	}
	return text
}

func (r *run) logGain(solution search.Solution) {
	stats := r.loaded.Load().solver.Statistics()
	line := fmt.Sprintf("#%-4d objective=%s", stats.Solutions, objectiveText(stats, solution.Objective, solution.FloatObjective))
	line += boundText(stats, solution.Bound, solution.FloatObjective)
	if solution.Level > 0 {
		line += fmt.Sprintf(" goal=%d", solution.Level+1)
	}
	if solution.Arm != "" {
		line += " by " + solution.Arm
	}
	r.logLine(line)
}

func (r *run) logPresolve(before, after search.Size) {
	r.logLine(fmt.Sprintf("presolve: %d -> %d variables, %d -> %d constraints", before.Variables, after.Variables, before.Constraints, after.Constraints))
	had := map[string]int64{}
	for _, kind := range before.Kinds {
		had[kind.Name] = kind.Amount
	}
	for _, kind := range after.Kinds {
		r.logLine(fmt.Sprintf("  %-20s %9d -> %d", kind.Name, had[kind.Name], kind.Amount))
	}
}

func (r *run) logProfile() {
	loaded := r.loaded.Load()
	if loaded == nil {
		return
	}
	profile, ticks := loaded.solver.Profile(), loaded.solver.Statistics().Ticks
	if len(profile.Arms) > 0 {
		r.logLine("time by arm:")
	}
	for _, arm := range profile.Arms {
		r.logLine(fmt.Sprintf("  %-20s %8.2fs", arm.Name, time.Duration(arm.Amount).Seconds()))
	}
	r.logLine("work by kind of constraint:")
	rest := ticks
	for _, kind := range profile.Constraints {
		rest -= kind.Amount
	}
	for _, kind := range append(profile.Constraints, search.Share{Name: "clauses and search", Amount: max(rest, 0)}) {
		r.logLine(fmt.Sprintf("  %-20s %8.1f%%", kind.Name, 100*float64(kind.Amount)/float64(max(ticks, 1))))
	}
}

// logLine writes a FlatZinc comment, which does no harm where the two output streams are merged.
func (r *run) logLine(line string) {
	r.log.Printf("%% %7.2fs %s", time.Since(r.Started).Seconds(), line)
}
