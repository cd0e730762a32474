package scheduling

import (
	"math"
	"slices"
)

// part is the use of a resource from one time up to another. The zero part is empty.
type part struct{ from, to, height int64 }

// step is a stretch of a profile, which lasts until the next one.
type step struct {
	from, height int64
	edges        int // how many parts start or end here
}

// profile is the sum of some parts over time. It has a step wherever one starts or ends,
// so the same parts cover the whole of a step, and an empty step at either end of time.
type profile []step

func newProfile() profile { return profile{{math.MinInt64, 0, 1}, {math.MaxInt64, 0, 1}} }

// at returns the step that holds a time.
func (p profile) at(time int64) int {
	k := 0
	for n := len(p); n > 1; {
		half := n >> 1
		if p[k+half].from <= time {
			k += half
		}
		n -= half
	}
	return k
}

func (p *profile) split(k int, time int64) int {
	if (*p)[k].from != time {
		k++
		*p = slices.Insert(*p, k, step{time, (*p)[k-1].height, 0})
	}
	(*p)[k].edges++
	return k
}

func (p *profile) merge(k int) {
	if (*p)[k].edges--; (*p)[k].edges == 0 {
		*p = slices.Delete(*p, k, k+1)
	}
}

func (p *profile) add(a part) {
	first := p.split(p.at(a.from), a.from)
	last := p.split(p.at(a.to), a.to)
	for k := first; k < last; k++ {
		(*p)[k].height += a.height
	}
}

func (p *profile) remove(a part) {
	first := p.at(a.from)
	last := first
	for ; (*p)[last].from < a.to; last++ {
		(*p)[last].height -= a.height
	}
	p.merge(last)
	p.merge(first)
}

func (p *profile) replace(old, next part) {
	if next.height > 0 {
		p.add(next)
	}
	if old.height > 0 {
		p.remove(old)
	}
}

// heightBeside returns the height of step k without one of its parts.
func (p profile) heightBeside(k int, own *part) int64 {
	if own.from <= p[k].from && p[k].from < own.to {
		return p[k].height - own.height
	}
	return p[k].height
}

// peak returns the highest step, not counting own, that meets a non-empty range of times.
func (p profile) peak(from, to int64, own *part) (top int, height int64) {
	height = -1
	for k := p.at(from); p[k].from < to; k++ {
		if h := p.heightBeside(k, own); h > height {
			top, height = k, h
		}
	}
	return top, height
}

// middle returns the time halfway through what step k shares with a range.
func (p profile) middle(k int, from, to int64) int64 {
	from, to = max(from, p[k].from), min(to, p[k+1].from)
	return from + (to-from)/2
}
