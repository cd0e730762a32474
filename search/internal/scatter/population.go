package scatter

import (
	"cmp"
	"math"
	"slices"
)

const (
	// The population is filled up to fewestMembers by new starts, and then grows by combination.
	fewestMembers, mostMembers = 6, 16
	// Two solutions are kin if they differ in no more than one variable in kinship.
	kinship = 16
)

// population holds solutions by rising cost. No two are kin.
type population []*member

// admit adds a solution unless a kin is as good, and drops its kin otherwise. It reports whether it did.
func (p *population) admit(m *member) bool {
	isKin := func(other *member) bool { return m.distance(other) <= len(m.marks)/kinship }
	if slices.ContainsFunc(*p, func(other *member) bool { return other.Cost <= m.Cost && isKin(other) }) {
		return false
	}
	*p = append(slices.DeleteFunc(*p, isKin), m)
	slices.SortStableFunc(*p, func(a, b *member) int { return cmp.Compare(a.Cost, b.Cost) })
	if len(*p) > mostMembers {
		worst := p.leastUseful()
		*p = slices.Delete(*p, worst, worst+1)
	}
	return slices.Contains(*p, m)
}

// leastUseful returns the member with the worst sum of two ranks: by cost, and by distance to
// the nearest better one. The best is never chosen.
func (p population) leastUseful() int {
	const weightOfDifference = 0.7
	apart := make([]int, len(p))
	for i, m := range p {
		apart[i] = math.MaxInt
		for _, better := range p[:i] {
			apart[i] = min(apart[i], m.distance(better))
		}
	}
	worst, highest := 0, 0.0
	for i := range p {
		rank := float64(i)
		for _, other := range apart {
			if other >= apart[i] {
				rank += weightOfDifference
			}
		}
		if rank >= highest {
			worst, highest = i, rank
		}
	}
	return worst
}
