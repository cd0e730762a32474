package mixed

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/continuous"
)

// style is how a dive picks among the fractional columns.
type style uint8

const (
	// proving takes the greatest product of the gains expected either way.
	proving style = iota
	// The others look for a solution. They round the column that is nearest to an integer, to its
	// ceiling, or to its floor.
	nearest
	upwards
	downwards
	styles
)

const (
	// A pseudo-cost is trusted after so many observations. Until then up to probesPerNode columns are tried out.
	reliable      = 2
	probesPerNode = 8
	// Probes get probeShare of the time of the dives, and firstProbeTicks at once.
	probeShare      = 0.5
	firstProbeTicks = 1 << 21
)

// pseudocosts are the gains in cost for each unit by which a column is moved.
type pseudocosts struct {
	style style
	// gains are by column, down and up, and average is that of all columns.
	gains      [][2]mean
	average    [2]mean
	pending    branching
	candidates []candidate
	probeTicks int64
}

type mean struct{ sum, count float64 }

func (m *mean) add(x float64) {
	m.sum += x
	m.count++
}

func (m mean) or(fallback float64) float64 {
	if m.count == 0 {
		return fallback
	}
	return m.sum / m.count
}

// branching is the last decision on a fractional column, whose gain is still to be seen.
type branching struct {
	column         int32
	side           int
	distance, cost float64
}

// candidate is a fractional column.
type candidate struct {
	column       int32
	value, score float64
}

func (c candidate) fraction() float64 { return c.value - math.Floor(c.value) }

func byScore(a, b candidate) int { return cmp.Compare(b.score, a.score) }

// splitFractional reports false if the LP's solution is integral.
func (m *searcher) splitFractional() (kernel.Atom, bool) {
	m.store.Ticks += int64(len(m.integers))
	m.candidates = m.candidates[:0]
	for _, j := range m.integers {
		c := candidate{column: j, value: m.valueOf(j)}
		if min(c.fraction(), 1-c.fraction()) > continuous.Integral && m.isOpen(m.lp.Number(j).View.AtMost(int64(math.Floor(c.value)))) {
			c.score = m.score(c)
			m.candidates = append(m.candidates, c)
		}
	}
	if len(m.candidates) == 0 {
		return kernel.Atom{}, false
	}
	cost := m.lp.Cost()
	if m.style == proving && m.w.Board.Optimizes() && len(m.candidates) > 1 {
		m.probe(cost)
	}
	return m.branchOn(slices.MinFunc(m.candidates, byScore), cost), true
}

func (m *searcher) score(c candidate) float64 {
	x := m.lp.Number(c.column).View
	if x.Var.Index() == m.w.Cost.Var.Index() {
		return -1
	}
	// Among equals, the dives should differ.
	const jitter = 0.1
	switch m.style {
	case nearest:
		return math.Abs(c.fraction()-0.5) + jitter*m.w.Random.Float64()
	case upwards:
		return c.fraction() + jitter*m.w.Random.Float64()
	case downwards:
		return 1 - c.fraction() + jitter*m.w.Random.Float64()
	default:
	}
	// Conflicts decide where the cost does not, as in a satisfaction model.
	const leastGain, activityWeight = 1e-6, 0.1
	score := 1 + activityWeight*m.store.Activity(x.Var)
	for side, distance := range [...]float64{c.fraction(), 1 - c.fraction()} {
		average := max(m.average[side].or(1), leastGain)
		score *= max(distance*m.gains[c.column][side].or(average)/average, leastGain)
	}
	return score
}

// probe is strong branching on the best columns whose pseudo-costs are not reliable.
func (m *searcher) probe(cost float64) {
	slices.SortFunc(m.candidates, byScore)
	start, probes := m.store.Ticks, 0
	for i, c := range m.candidates {
		gains := &m.gains[c.column]
		if probes == probesPerNode || float64(m.probeTicks) > probeShare*float64(m.diveTicks)+firstProbeTicks {
			break
		}
		if min(gains[0].count, gains[1].count) < reliable {
			down, up := m.lp.Probe(c.column, c.value)
			m.record(branching{c.column, 0, c.fraction(), cost}, down)
			m.record(branching{c.column, 1, 1 - c.fraction(), cost}, up)
			m.candidates[i].score = m.score(c)
			probes++
		}
	}
	m.probeTicks += m.store.Ticks - start
}

// branchOn goes towards the best solution in every other proving dive, and else to the nearer side with a leaning upwards.
func (m *searcher) branchOn(c candidate, cost float64) kernel.Atom {
	upFrom := [styles]float64{proving: 0.3, nearest: 0.5, upwards: 0, downwards: 1}
	x, below := m.lp.Number(c.column).View, int64(math.Floor(c.value))
	up := c.fraction() > upFrom[m.style]
	if guide, known := m.store.ValueIn(m.w.Guide, x); known && m.style == proving && m.dives%2 == 1 {
		up = guide > below
	}
	if up {
		m.pending = branching{c.column, 1, 1 - c.fraction(), cost}
		return x.AtLeast(below + 1)
	}
	m.pending = branching{c.column, 0, c.fraction(), cost}
	return x.AtMost(below)
}

// observe learns from the last branching.
func (m *searcher) observe(failed bool) {
	switch b := m.pending; {
	case b.column == model.NoColumn:
	case failed:
		m.record(b, math.Inf(1))
	case m.lp.Solved():
		m.record(b, m.lp.Cost())
	}
	m.pending.column = model.NoColumn
}

// record takes the cost after a branching. A failure counts as reaching the best solution's, if there is one.
func (m *searcher) record(b branching, cost float64) {
	if m.w.Board.Best() != nil {
		cost = min(cost, m.lp.Cutoff())
	}
	if gain := max(cost-b.cost, 0) / b.distance; gain < math.MaxFloat64 {
		m.gains[b.column][b.side].add(gain)
		m.average[b.side].add(gain)
	}
}
