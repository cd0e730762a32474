package mixed

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/continuous"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// largestValue keeps the LP's values within those of a variable.
const largestValue = 1 << 60

// brancher is the state of the decisions on discrete variables.
type brancher struct {
	discrete []kernel.Int
	isFloat  []bool // by Var.Index
	// firstOpen and firstInteger pass over what is fixed.
	firstOpen, firstInteger kernel.Cell
	integers, waivers       []int32

	// gains are the pseudo-costs by column, down and up, and average that of all columns.
	gains   [][2]mean
	average [2]mean
	pending branching
	dives   int64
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

func (m *searcher) findDiscrete() {
	var floats []kernel.Int
	for _, c := range m.system.Columns {
		if !c.Integer && !c.X.IsConstant() {
			floats = append(floats, m.w.Var(c.X.Var))
		}
	}
	m.isFloat = make([]bool, m.store.NumVars())
	for _, x := range floats {
		m.isFloat[x.Var.Index()] = true
	}
	for _, v := range m.store.Primaries() {
		if m.isDiscrete(v) {
			m.discrete = append(m.discrete, v.Int())
		}
	}
}

func (m *searcher) isDiscrete(v kernel.Var) bool {
	owner := m.store.Owner(v).Index()
	return owner < len(m.isFloat) && !m.isFloat[owner]
}

func (m *searcher) prepareBranching() {
	m.firstOpen = m.store.NewCell(0)
	m.firstInteger = m.store.NewCell(0)
	m.integers = m.lp.Integers()
	m.waivers = m.lp.Waivers()
	if len(m.integers) > 0 {
		m.gains = make([][2]mean, m.integers[len(m.integers)-1]+1)
	}
}

// choose reports false once all discrete variables are fixed.
func (m *searcher) choose() (kernel.Atom, bool) {
	search := m.plan.WarmStarts
	if m.follows {
		search = m.plan.Search
	}
	if a, open := search.Next(); open {
		return a, true
	}
	if m.lp.Solved() {
		if a, open := m.followLP(); open {
			return a, true
		}
	}
	s := m.store
	if v, active := s.MostActive(); active && m.isDiscrete(v) {
		return m.w.Steer(v.Int()), true
	}
	for i := s.Load(m.firstOpen); i < int64(len(m.discrete)); i++ {
		if !s.Fixed(m.discrete[i]) {
			s.Save(m.firstOpen, i)
			return m.w.Steer(m.discrete[i]), true
		}
	}
	return kernel.Atom{}, false
}

// followLP branches on a fractional column. If there is none, it fixes what the LP has decided.
func (m *searcher) followLP() (kernel.Atom, bool) {
	if a, open := m.splitFractional(); open {
		return a, true
	}
	s := m.store
	for _, j := range m.waivers {
		if waived := m.lp.Number(j).View; !s.Fixed(waived) {
			return engine.Towards(s, waived, int64(math.Ceil(min(m.lp.Value(j)-continuous.Integral, 1)))), true
		}
	}
	for i := s.Load(m.firstInteger); i < int64(len(m.integers)); i++ {
		if x := m.lp.Number(m.integers[i]).View; !s.Fixed(x) {
			s.Save(m.firstInteger, i)
			return engine.Towards(s, x, int64(math.Round(m.valueOf(m.integers[i])))), true
		}
	}
	return kernel.Atom{}, false
}

func (m *searcher) valueOf(j int32) float64 {
	return min(max(m.lp.Value(j), -largestValue), largestValue)
}

// splitFractional takes the column with the greatest product of the gains expected either way.
func (m *searcher) splitFractional() (kernel.Atom, bool) {
	// Conflicts decide where the cost does not, as in a satisfaction model.
	const leastGain, activityWeight = 1e-6, 0.1
	s, best, highest := m.store, int32(model.NoColumn), 0.0
	s.Ticks += int64(len(m.integers))
	averages := [2]float64{max(m.average[0].or(1), leastGain), max(m.average[1].or(1), leastGain)}
	for _, j := range m.integers {
		value, x := m.valueOf(j), m.lp.Number(j).View
		fraction := value - math.Floor(value)
		if min(fraction, 1-fraction) < continuous.Integral || !m.isOpen(x.AtMost(int64(math.Floor(value)))) {
			continue
		}
		down := fraction * m.gains[j][0].or(averages[0]) / averages[0]
		up := (1 - fraction) * m.gains[j][1].or(averages[1]) / averages[1]
		score := max(down, leastGain) * max(up, leastGain) * (1 + activityWeight*s.Activity(x.Var))
		if x.Var.Index() == m.w.Cost.Var.Index() {
			score = math.SmallestNonzeroFloat64
		}
		if score > highest {
			best, highest = j, score
		}
	}
	if best == model.NoColumn {
		return kernel.Atom{}, false
	}
	return m.branchOn(best), true
}

// branchOn goes towards the best solution in every other dive, and else to the nearer side with a leaning upwards.
func (m *searcher) branchOn(j int32) kernel.Atom {
	const upFrom = 0.3
	value, x := m.valueOf(j), m.lp.Number(j).View
	below := math.Floor(value)
	up := value-below > upFrom
	if guide, known := m.store.ValueIn(m.w.Guide, x); known && m.dives%2 == 1 {
		up = float64(guide) > value
	}
	m.pending = branching{column: j, distance: value - below, cost: m.lp.Cost()}
	if up {
		m.pending.side = 1
		m.pending.distance = below + 1 - value
		return x.AtLeast(int64(below) + 1)
	}
	return x.AtMost(int64(below))
}

// observe learns the pseudo-cost of the last branching.
func (m *searcher) observe(failed bool) {
	b := m.pending
	m.pending.column = model.NoColumn
	if b.column == model.NoColumn || !failed && !m.lp.Solved() {
		return
	}
	gain := m.lp.Cost() - b.cost
	if failed {
		gain = m.lp.Cutoff() - b.cost
	}
	if failed && m.w.Board.Best() == nil || !(gain < math.MaxFloat64) {
		return
	}
	m.gains[b.column][b.side].add(max(gain, 0) / b.distance)
	m.average[b.side].add(max(gain, 0) / b.distance)
}
