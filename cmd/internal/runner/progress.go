package runner

import (
	"fmt"
	"time"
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
	if stats.HasBound {
		line += " bound=" + objectiveText(stats, stats.ObjectiveBound, stats.FloatBound)
	}
	r.logLine(line)
}

// logLine writes a FlatZinc comment, which does no harm where the two output streams are merged.
func (r *run) logLine(line string) {
	r.log.Printf("%% %7.2fs %s", time.Since(r.Started).Seconds(), line)
}
