package train

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// missed is how many times the contest's length a mark counts as taking, if it was not reached.
	missed = 3
	// instant is added to every time, in seconds: no one notices less.
	instant = 0.003
	// tick is the nominal length of one, in seconds.
	tick = 1e-8
)

// clock returns the seconds that a trial had taken at some point.
type clock func(search.Trial, search.Effort) float64

func byTicks(_ search.Trial, e search.Effort) float64 { return tick * float64(e.Ticks) }

func byWall(t search.Trial, e search.Effort) float64 { return (t.Setup + e.Time).Seconds() }

// lateness compares searches of one instance by the mean logarithm of their time to some marks.
// The marks are the costs that each had after a quarter and after all of the contest. If one
// finished, finishing counts as much as those together; if all did, nothing else counts.
func lateness(trials []search.Trial, at clock) []float64 {
	length, finished := math.Inf(1), 0
	for _, t := range trials {
		if t.Finished {
			finished++
		} else {
			length = min(length, at(t, t.Total))
		}
	}
	var marks []int64
	for _, t := range trials {
		for _, share := range []float64{1.0 / 4, 1} {
			if i := lastBy(t, share*length, at); i >= 0 {
				marks = append(marks, t.Improvements[i].Cost)
			}
		}
	}
	late := make([]float64, len(trials))
	for i, t := range trials {
		logTime := func(e search.Effort, reached bool) float64 {
			if !reached || at(t, e) > length && !t.Finished {
				return math.Log(missed*length + instant)
			}
			return math.Log(at(t, e) + instant)
		}
		var parts, toMarks []float64
		if finished > 0 {
			parts = append(parts, logTime(t.Total, t.Finished))
		}
		for _, mark := range marks {
			toMarks = append(toMarks, logTime(t.Reach(mark)))
		}
		if finished < len(trials) && len(marks) > 0 {
			parts = append(parts, stat.Mean(toMarks, nil))
		}
		if len(parts) > 0 {
			late[i] = stat.Mean(parts, nil)
		}
	}
	return late
}

// lastBy returns the index of the last improvement up to a time, or -1.
func lastBy(t search.Trial, seconds float64, at clock) int {
	if later := slices.IndexFunc(t.Improvements, func(step search.Improvement) bool { return at(t, step.Effort) > seconds }); later >= 0 {
		return later - 1
	}
	return len(t.Improvements) - 1
}

func answered(t search.Trial) bool { return t.Cost() != engine.NoCost || t.Finished }
