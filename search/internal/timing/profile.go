package timing

import (
	"math"
	"slices"
)

// step holds from its time to that of the next. It may be where an event's task ends.
type step struct {
	time, load int64
	ended      int32
}

// profile is the load of a resource over time. Its last step has none.
type profile []step

func (p profile) emptied() profile { return append(p[:0], step{math.MinInt64, 0, None}) }

// at returns the step that holds at a time. Tasks come roughly in order, so it gallops from the end.
func (p profile) at(time int64) int {
	low, high := len(p)-1, len(p)
	for stride := 1; p[low].time > time; stride *= 2 {
		low, high = max(low-stride, 0), low
	}
	for high-low > 1 {
		if middle := (low + high) / 2; p[middle].time <= time {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// fit returns the earliest step, from a time on, after which the load stays at most so high for a length.
// That is the time itself, or has a later one. It also returns the steps that it has read.
func (p profile) fit(time, length, most int64) (fit step, read int) {
	fit = step{time: time, ended: None}
	first := p.at(time)
	i := first
	for ; i < len(p) && p[i].time < fit.time+length; i++ {
		if p[i].load > most {
			fit = p[i+1]
		}
	}
	return fit, i - first
}

// add puts an event's task in.
func (p profile) add(start, length, demand int64, event int32) profile {
	first := p.at(start)
	if p[first].time < start {
		p = slices.Insert(p, first+1, step{start, p[first].load, None})
		first++
	}
	i := first
	for ; i < len(p) && p[i].time < start+length; i++ {
		p[i].load += demand
	}
	if i == len(p) || p[i].time > start+length {
		p = slices.Insert(p, i, step{start + length, p[i-1].load - demand, event})
	}
	p[i].ended = event
	return p
}
