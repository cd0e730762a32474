package scheduling

import (
	"math"
	"slices"
)

// part is the use of a resource from one time up to another. The zero part is empty.
type part struct{ from, to, height int64 }

// beyond returns the least range of times in which a part exceeds an old one that it contains.
func (a part) beyond(old part) (from, to int64) {
	switch {
	case a.height == old.height && a.from == old.from:
		return old.to, a.to
	case a.height == old.height && a.to == old.to:
		return a.from, old.from
	}
	return a.from, a.to
}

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

// near is at with a guess, which it corrects. Times and steps move little between runs.
func (p profile) near(time int64, guess *int32) int {
	k := min(int(*guess), len(p)-2)
	switch {
	case time < p[k].from:
		if k--; time < p[k].from {
			k = p[:k].at(time)
		}
	case time >= p[k+1].from:
		if k++; time >= p[k+1].from {
			k += p[k:].at(time)
		}
	}
	*guess = int32(k)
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

// replace swaps one part for another. guess is as for near.
func (p *profile) replace(old, next part, guess *int32) {
	if next.height > 0 {
		k := p.split(p.near(next.from, guess), next.from)
		first := k
		for (*p)[k+1].from <= next.to {
			k++
		}
		for last := p.split(k, next.to); first < last; first++ {
			(*p)[first].height += next.height
		}
	}
	if old.height > 0 {
		first := p.near(old.from, guess)
		last := first
		for ; (*p)[last].from < old.to; last++ {
			(*p)[last].height -= old.height
		}
		p.merge(last)
		p.merge(first)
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
