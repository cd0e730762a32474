package mixed

import (
	"math"
	"slices"
	"strconv"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

const (
	// A point must hold within this share of the tolerance, so that the checker's own rounding cannot reject it.
	rowShare = 0.5
	// While a box can be split, functions are held to less, which keeps their errors from adding up.
	functionShare = 0.05
	// An error of up to sharpenedShare may be only the tolerance of the simplex method, in a steep row.
	sharpenedShare = 1000
	// A cost that is within gridNoise steps below a point of its grid may be that point, rounded.
	gridNoise = 1e-9
)

// finish deals with a node whose discrete variables are fixed. It reports whether the dive is over.
func (m *searcher) finish(floor int) (outcome, bool) {
	m.toBeat = m.w.Board.Cost()
	if m.w.Board.Optimizes() && m.store.Max(m.w.Cost) >= m.toBeat {
		m.store.Require(m.w.Cost.AtMost(m.toBeat - 1))
		return paused, false
	}
	a, open := m.leaveListed()
	if !open {
		a, open = m.splitAsTold()
	}
	if open {
		m.w.Decide(a)
		return paused, false
	}
	point := m.point()
	excess := m.worstError(point)
	if excess <= sharpenedShare && m.lp.Sharpen() {
		return paused, false
	}
	fits := m.fitsRows(point, rowShare) && m.improves(point)
	if !fits && len(m.system.Functions) == 0 {
		point, fits = m.centred(point)
	}
	if !fits || excess > functionShare {
		if m.descend(point) {
			return solved, true
		}
		if a, open := m.split(point); open {
			m.w.Decide(a)
			return paused, false
		}
	}
	if fits && excess <= rowShare {
		m.accept(m.tidied(point))
		return solved, true
	}
	return m.passOver(floor)
}

// passOver gives up a node that can be neither solved nor refuted in floating point, and with it the proof
// of any optimum that the node might beat.
func (m *searcher) passOver(floor int) (outcome, bool) {
	s := m.store
	if floor > 0 {
		return undecided, true
	}
	if m.w.Board.Optimizes() && !math.IsInf(m.lp.Floor(), 0) {
		m.w.Board.PassOver(program{m}.Floor())
	} else {
		m.w.Board.ForgoProof()
	}
	decisions := make([]kernel.Atom, s.Level())
	for i := range decisions {
		decisions[i] = s.Decision(i + 1)
	}
	s.Forbid(decisions)
	return paused, true
}

// point returns the LP's solution, or if there is none the middle of the box.
func (m *searcher) point() []float64 {
	point := make([]float64, len(m.system.Columns))
	for j := range point {
		n := m.lp.Number(int32(j))
		switch {
		case n.Integer:
			point[j] = float64(m.store.Min(n.View))
		case m.lp.Solved():
			point[j] = n.Range.Clamp(m.lp.Value(int32(j)))
		default:
			point[j] = centre(n.Bounds(m.store))
		}
	}
	return point
}

// centred moves the floats that are split to the middle of their ranges, if that makes a solution.
// The simplex method cannot see a strict row in a range that is narrower than its tolerance.
func (m *searcher) centred(point []float64) ([]float64, bool) {
	moved := slices.Clone(point)
	for _, j := range m.lp.Tracked() {
		moved[j] = centre(m.lp.Number(j).Bounds(m.store))
	}
	if m.fitsRows(moved, rowShare) && m.improves(moved) {
		return moved, true
	}
	return point, false
}

// tidied takes the noise off the numbers that are short in decimals, unless the point needs it.
// That of a bisection is as large as the tolerance, and that of the simplex method far smaller.
func (m *searcher) tidied(point []float64) []float64 {
	const fewDigits, manyDigits, simplexNoise, tidyShare = 4, 8, 1e-11, 1e-3
	if len(m.system.Functions) > 0 {
		tidy := m.shortened(point, fewDigits, m.Tolerance)
		if m.worstError(tidy) <= functionShare && m.fitsRows(tidy, tidyShare) && m.improves(tidy) {
			return tidy
		}
	}
	tidy := m.shortened(point, manyDigits, simplexNoise)
	if m.worstError(tidy) <= rowShare && m.fitsRows(tidy, rowShare) && m.improves(tidy) {
		return tidy
	}
	return point
}

func (m *searcher) shortened(point []float64, digits int, noise float64) []float64 {
	tidy := slices.Clone(point)
	for j, x := range point {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
		if math.Abs(x) < noise {
			short = 0
		}
		if c := &m.system.Columns[j]; !c.Integer && math.Abs(short-x) <= noise*max(1, math.Abs(x)) {
			tidy[j] = c.Range.Clamp(short)
		}
	}
	return tidy
}

// fitsRows reports whether a point is finite, and holds within a share of the tolerance.
func (m *searcher) fitsRows(point []float64, share float64) bool {
	if slices.ContainsFunc(point, func(x float64) bool { return !(math.Abs(x) < farthest*farthest) }) {
		return false
	}
	for i := range m.system.Rows {
		row := &m.system.Rows[i]
		if m.isEnforced(row) && !row.Holds(point, share*m.Tolerance) {
			return false
		}
	}
	return true
}

// isEnforced is for a node whose discrete variables are fixed.
func (m *searcher) isEnforced(row *model.Row) bool {
	return m.store.Min(m.w.Var(row.Enforcer.Var())) == 1 != row.Enforcer.IsNegated()
}

// worstError returns that of the functions, as a multiple of the tolerance.
func (m *searcher) worstError(point []float64) (excess float64) {
	for _, f := range m.system.Functions {
		if e := f.Error(point, m.Tolerance); e > excess {
			excess = e
		}
	}
	return excess
}

// gap is how much better than a solution the next must be.
func (m *searcher) gap(cost float64) float64 { return m.Tolerance * max(1, math.Abs(cost)) }

// costAt returns what the solutions after this one must beat.
func (m *searcher) costAt(point []float64) int64 {
	if !m.hasFloatCost() {
		return m.store.Min(m.w.Cost)
	}
	cost := point[m.system.Objective]
	if m.w.Model.Goal == model.Maximize {
		cost = -cost
	}
	// The rest of a step makes up for the errors in the point.
	const stepShare = 0.99
	gap := m.gap(cost)
	if (1-stepShare)*m.costStep > gap {
		gap = stepShare * m.costStep
	}
	limit := cost - gap
	if m.costGrid > 0 {
		const spare = 1 - stepShare
		limit = min(limit, m.costGrid*(math.Floor(limit/m.costGrid+gridNoise)+spare))
	}
	return m.costOf(limit)
}

func (m *searcher) improves(point []float64) bool {
	return !m.w.Board.Optimizes() || m.costAt(point) < m.toBeat
}

func (m *searcher) accept(point []float64) {
	if m.onSolution != nil {
		m.onSolution(point)
	}
	m.w.AcceptPoint(point, m.costAt(point))
	if m.w.Board.Enumerate {
		m.list(point)
	}
}
