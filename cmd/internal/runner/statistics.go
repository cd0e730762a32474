package runner

import (
	"fmt"
	"strconv"
	"time"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/memory"
	"github.com/seapearl/seapearl-go/search"
)

// objectiveText writes an objective, or a bound on it, in its own type.
func objectiveText(stats search.Statistics, integer int64, float float64) string {
	if stats.IsFloat {
		return string(flatzinc.AppendFloat(nil, float))
	}
	return strconv.FormatInt(integer, 10)
}

// appendStatistics appends one block of MiniZinc's standard statistics.
func (r *run) appendStatistics(text []byte, received tally) []byte {
	count := func(name string, value int64) { text = fmt.Appendf(text, "%%%%%%mzn-stat: %s=%d\n", name, value) }
	number := func(name, value string) { text = fmt.Appendf(text, "%%%%%%mzn-stat: %s=%s\n", name, value) }
	measure := func(name string, value float64) { text = fmt.Appendf(text, "%%%%%%mzn-stat: %s=%.4f\n", name, value) }

	if loaded := r.loaded.Load(); loaded == nil {
		measure("initTime", time.Since(r.Started).Seconds())
	} else {
		stats := loaded.solver.Statistics()
		measure("initTime", (loaded.readTime + stats.InitTime).Seconds())
		measure("solveTime", stats.SolveTime.Seconds())
		// The solver may be a solution ahead of the output, which these two describe.
		count("solutions", received.solutions)
		if loaded.optimises && received.solutions > 0 {
			number("objective", objectiveText(stats, received.objective, received.floatObjective))
		}
		if stats.HasBound {
			number("objectiveBound", objectiveText(stats, stats.ObjectiveBound, stats.FloatBound))
		}
		count("nodes", stats.Nodes)
		count("failures", stats.Failures)
		count("restarts", stats.Restarts)
		count("peakDepth", stats.PeakDepth)
		count("nogoods", stats.Nogoods)
		count("backjumps", stats.Backjumps)
		count("propagations", stats.Propagations)
		count("ticks", stats.Ticks)
		count("propagators", stats.Propagators)
		count("variables", stats.IntVariables+stats.BoolVariables)
		count("intVariables", stats.IntVariables)
		count("boolVariables", stats.BoolVariables)
		if stats.Device != "" {
			text = fmt.Appendf(text, "%%%%%%mzn-stat: device=%q\n", stats.Device)
		}
	}
	measure("peakMem", float64(memory.Mapped())/(1<<20))
	return append(text, "%%%mzn-stat-end\n"...)
}

// solutionStatistics returns the block that goes with one of an optimisation's solutions, if any.
func (r *run) solutionStatistics(solution search.Solution) []byte {
	loaded := r.loaded.Load()
	if !r.Statistics || !loaded.optimises {
		return nil
	}
	stats := loaded.solver.Statistics()
	text := "%%%mzn-stat: objective=" + objectiveText(stats, solution.Objective, solution.FloatObjective) + "\n"
	if solution.HasBound {
		text += "%%%mzn-stat: objectiveBound=" + objectiveText(stats, solution.ObjectiveBound, solution.FloatBound) + "\n"
	}
	return []byte(text + "%%%mzn-stat-end\n")
}
