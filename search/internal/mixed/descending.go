package mixed

import (
	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/descent"
)

const (
	// Descents that find nothing get descentShare of the time.
	descentShare = 0.3
	workPerTick  = 5
	// A kick moves each variable by leastKick of its size or more.
	leastKick = 0.05
)

// descending is the state of the local search on the floats of a non-linear model.
type descending struct {
	descends               bool
	descents, descentTicks int64
}

func (m *searcher) prepareDescents() {
	// A descent leaves the node's box, which these searches must keep to.
	m.descends = len(m.system.Functions) > 0 && !m.w.Board.Enumerate && len(m.splits())+len(m.system.Resets) == 0
}

// descend is for a node whose discrete variables are fixed. If it is due, it looks for a better
// solution with the same values of those, and reports whether it has handed one in.
func (m *searcher) descend(point []float64) bool {
	s := m.store
	if !m.descends || !m.lp.Solved() || float64(m.descentTicks) > descentShare*float64(s.Ticks) {
		return false
	}
	start, program := s.Ticks, m.restricted(point)
	found := program.Descend(m.startOfDescent(program, point))
	m.descents++
	if found != nil && m.isBetter(found) {
		m.accept(m.tidied(found))
		return true
	}
	m.descentTicks += s.Ticks - start + 1
	return false
}

func (m *searcher) isBetter(point []float64) bool {
	return m.worstError(point) <= rowShare && m.fitsRows(point, rowShare) && m.improves(point)
}

// startOfDescent takes turns between the LP's point, one that is far from that, and one near the best solution.
func (m *searcher) startOfDescent(program *descent.Program, point []float64) []float64 {
	const ways = 3
	best, random := m.w.Board.Best(), m.w.Random
	switch way := m.descents % ways; {
	case way == 0:
		return point
	case way == 1 || best == nil || len(m.integers) > 0:
		return program.Kick(point, 1, random)
	}
	share := random.Float64()
	return program.Kick(best.Point, leastKick+share*share/2, random)
}

// restricted returns the program that the integers of a point leave.
func (m *searcher) restricted(point []float64) *descent.Program {
	program := &descent.Program{Functions: m.system.Functions, Objective: model.NoColumn, Sense: 1, Tolerance: m.Tolerance}
	program.Spend = func(work int64) bool {
		m.store.Ticks += work / workPerTick
		return !m.store.Interrupted()
	}
	if m.hasFloatCost() {
		program.Objective = m.system.Objective
	}
	if m.w.Model.Goal == model.Maximize {
		program.Sense = -1
	}
	for j, bounds := range m.ranges {
		if m.system.Columns[j].Integer {
			bounds = interval.Point(point[j])
		}
		program.Bounds = append(program.Bounds, bounds)
	}
	for i := range m.system.Rows {
		if row := &m.system.Rows[i]; m.isEnforced(row) {
			program.Rows = append(program.Rows, row)
		}
	}
	return program
}
