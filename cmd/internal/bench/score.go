package bench

import (
	"encoding/json"
	"math"
)

// Score holds the Challenge's three measures. More points are better, and less area.
type Score struct{ Complete, Incomplete, Area float64 }

// score rates the runs of one instance in one class.
func score(rivals []*Result, limit float64) {
	span := objectiveSpan(rivals)
	for _, r := range rivals {
		r.Score, r.Scored = Score{Area: span.area(&r.Run, limit)}, true
		for _, rival := range rivals {
			if rival != r {
				r.Complete += points(&r.Run, &rival.Run, limit, true)
				r.Incomplete += points(&r.Run, &rival.Run, limit, false)
			}
		}
	}
}

// points is what a run earns against one rival.
func points(r, rival *Run, limit float64, proofsCount bool) float64 {
	var lead int // negative if r has the better answer
	switch {
	case !r.solved():
		return 0
	case !rival.solved():
		return 1
	case proofsCount && r.finished() != rival.finished():
		lead = 1
		if r.finished() {
			lead = -1
		}
	case len(r.Trace) > 0 && len(rival.Trace) > 0:
		lead = r.Goal.compare(r.last().Objective, rival.last().Objective)
	}
	own := math.Floor(r.timeUsed(limit))
	other := math.Floor(rival.timeUsed(limit))
	switch {
	case lead < 0:
		return 1
	case lead > 0:
		return 0
	case own+other == 0, !proofsCount && r.Goal.optimises():
		return 0.5
	}
	return other / (own + other)
}

// span runs from the best last objective of all rivals to their worst first one.
type span struct{ best, worst json.Number }

func objectiveSpan(rivals []*Result) (s span) {
	for _, r := range rivals {
		if !r.solved() || len(r.Trace) == 0 {
			continue
		}
		if last := r.last().Objective; s.best == "" || r.Goal.compare(last, s.best) < 0 {
			s.best = last
		}
		if first := r.Trace[0].Objective; s.worst == "" || r.Goal.compare(first, s.worst) > 0 {
			s.worst = first
		}
	}
	return s
}

// gap is 0 for the best objective and 1 for the worst.
func (s span) gap(objective json.Number) float64 {
	width := float(s.worst) - float(s.best)
	if width == 0 {
		return 0
	}
	return (float(objective) - float(s.best)) / width
}

// area integrates over time: a quarter until the first solution, a quarter until the proof, and half
// the gap, which is 1 before the first solution. The printed rule leaves maximising and that first
// stretch undefined, so this follows the Challenge's results pages.
func (s span) area(r *Run, limit float64) float64 {
	end := r.timeUsed(limit)
	if !r.Goal.optimises() || !r.solved() || len(r.Trace) == 0 {
		return end
	}
	integral, _ := integrate(r.Trace, end, s.gap)
	return r.Trace[0].Seconds/4 + integral/2 + end/4
}

// integrate returns the integral of a gap that is 1 before the first solution, and its last value.
func integrate(trace []Step, end float64, gapOf func(json.Number) float64) (integral, gap float64) {
	var since float64
	gap = 1
	for _, step := range trace {
		integral += gap * (step.Seconds - since)
		gap, since = gapOf(step.Objective), step.Seconds
	}
	return integral + gap*(end-since), gap
}
