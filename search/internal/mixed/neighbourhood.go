package mixed

import (
	"math"

	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/search/internal/bestfirst"
)

const (
	neighbourhoodConflicts = 50
	// The share of the integers that is freed starts at firstShare, and moves by shareStep.
	firstShare = 0.1
	shareStep  = 1.15
	// Neighbourhoods get up to mostTime for each tick of the dives after a gain, and leastTime long after.
	mostTime, leastTime = 2.0, 0.05
	timeDecay           = 0.8
	// A thread that is there to improve always gives them improverTime.
	improverTime = 10
	// agreement is how near the root's LP must be to the best solution for RINS to keep a value.
	agreement = 0.1
)

// neighbourhood is the state of the search around the best solution.
type neighbourhood struct {
	improver  bool
	diveTicks int64
	// charged is the ticks spent, each divided by the time that was due then.
	charged float64
	misses  float64
	// growth counts the steps of the share, for each kind of neighbourhood.
	growth [kinds]float64
	// root has the values of the integers in the root's LP.
	root  []float64
	tries int
}

// The kinds of neighbourhood, by what they free.
const (
	// unrounded is RENS, which keeps the LP's values instead of the best solution's.
	unrounded = iota
	// disagreeing is RINS, topped up at random.
	disagreeing
	// consecutive integers tend to be of one product or place.
	consecutive
	// connected integers are near in the rows.
	connected
	kinds
)

func (m *searcher) owesNeighbourhood() bool {
	return m.w.Board.Optimizes() && m.w.Guide != nil && len(m.root) > 0 && m.charged <= float64(m.searchTicks()+m.cutTicks/4)
}

func (m *searcher) noteRoot() {
	m.root = m.root[:0]
	for _, j := range m.integers {
		m.root = append(m.root, m.valueOf(j))
	}
}

// searchNeighbourhood keeps most integers at their values in the best solution, and dives below that.
func (m *searcher) searchNeighbourhood() {
	s, kind := m.store, m.tries%kinds
	start := s.Ticks
	m.tries++
	share := min(firstShare*math.Pow(shareStep, m.growth[kind]), 1)
	// The LP rests until all is kept, and so starts from the last neighbourhood's basis.
	m.lp.Idle = true
	alive := m.restart()
	if alive {
		m.keep(kind, m.freed(kind, share))
	}
	m.lp.Idle = false
	m.lp.Wake()
	m.misses++
	result, before := exhausted, m.w.Board.Cost()
	if alive && s.Level() > 0 {
		result = m.exhaust(branching.Proving, m.w.Conflicts(neighbourhoodConflicts).Until(s.Ticks+bestfirst.Turn(s.Ticks)))
	}
	if m.w.Board.Cost() < before {
		m.misses = 0
	}
	switch {
	case result != exhausted:
		m.growth[kind]--
	case share < 1:
		m.growth[kind]++
	}
	due := max(mostTime*math.Pow(timeDecay, m.misses), leastTime)
	if m.improver {
		due = improverTime
	}
	m.charged += float64(s.Ticks-start+1) / due
}

// freed marks integer columns by their position.
func (m *searcher) freed(kind int, share float64) []bool {
	random, n := m.w.Random, len(m.integers)
	free, count := make([]bool, n), int(math.Ceil(share*float64(n)))
	switch kind {
	case unrounded, disagreeing:
		for i := range m.integers {
			best := m.target(kind, i)
			const disputed, agreed = 10, 4
			if math.Abs(m.root[i]-float64(best)) > agreement {
				free[i] = random.Float64() < disputed*share
			} else {
				free[i] = random.Float64() < share/agreed
			}
		}
	case consecutive:
		for i, first := 0, random.IntN(n); i < count; i++ {
			free[(first+i)%n] = true
		}
	default:
		near := m.lp.Near(m.integers[random.IntN(n)], count, random)
		for i, j := range m.integers {
			free[i] = near[j]
		}
	}
	return free
}

// keep fixes the other integers, as far as propagation without the LP allows.
func (m *searcher) keep(kind int, free []bool) {
	for _, i := range m.w.Random.Perm(len(free)) {
		x := m.lp.Number(m.integers[i]).View
		if !free[i] && x.Var.Index() != m.w.Cost.Var.Index() {
			m.w.Keep(x, m.target(kind, i))
		}
	}
}

// target returns the value to keep for an integer, by its position.
func (m *searcher) target(kind, i int) int64 {
	if best, known := m.store.ValueIn(m.w.Guide, m.lp.Number(m.integers[i]).View); known && kind != unrounded {
		return best
	}
	return int64(math.Round(m.root[i]))
}
