package bench

import (
	"encoding/json"
	"math"
	"slices"
)

const (
	// noBound is the size from which MIP solvers mean infinity.
	noBound = 1e20
	// A chart has the bounds up to boundReach times the size of its largest objective. A solver's
	// first bound is often the end of a domain, which would flatten every other line.
	boundReach = 10
)

// boundIn is empty unless the statistics have a finite bound.
func boundIn(statistics map[string]json.RawMessage) json.Number {
	bound := asNumber(string(statistics["objectiveBound"]))
	if math.Abs(float(bound)) >= noBound {
		return ""
	}
	return bound
}

// withBound appends a bound if it is a new one.
func withBound(bounds []Step, seconds float64, bound json.Number) []Step {
	if bound == "" || len(bounds) > 0 && bounds[len(bounds)-1].Objective == bound {
		return bounds
	}
	return append(bounds, Step{seconds, bound})
}

// farthestBound is the largest size of a bound that belongs in a chart of these runs.
func farthestBound(rivals []*Result) float64 {
	largest := 0.0
	for _, r := range rivals {
		for _, step := range r.steps() {
			largest = max(largest, 1, math.Abs(float(step.Objective)))
		}
	}
	if largest == 0 {
		return noBound
	}
	return boundReach * largest
}

// boundsWithin ends with the optimum if that is proved, and else with the last statistics, which every stored run has.
func (r *Run) boundsWithin(farthest float64) []Step {
	if r.Fault != "" || r.Status == Unsatisfiable {
		return nil
	}
	last := boundIn(r.Statistics)
	if r.Status == Optimal && len(r.Trace) > 0 {
		last = r.last().Objective
	}
	bounds := withBound(slices.Clone(r.Bounds), r.Seconds, last)
	return slices.DeleteFunc(bounds, func(s Step) bool { return math.Abs(float(s.Objective)) > farthest })
}
