package mixed

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/propagators/lp/continuous"
)

// Probes get probeShare of the time of the dives, and firstProbeTicks at once.
const (
	probeShare      = 0.3
	firstProbeTicks = 1 << 21
)

// fractional is the state of the decisions on the LP's fractional columns.
type fractional struct {
	style      branching.Style
	rule       *branching.Rule
	candidates []branching.Split
	// roundings are the decisions on the fractional columns that are no candidates.
	roundings  []kernel.Atom
	probeTicks int64
	// taken is the last such decision, while its effect is still to be seen.
	taken struct {
		branching.Split
		side    int
		cost    float64
		pending bool
	}
}

// findFractional lists the integer columns that are not at an integer in the LP's solution. It leaves
// out the switches of conditional rows that can be rounded for free, as a split on them decides nothing.
func (m *searcher) findFractional() []branching.Split {
	m.store.Ticks += int64(len(m.integers)) / 2
	m.candidates = m.candidates[:0]
	m.roundings = m.roundings[:0]
	for _, j := range m.integers {
		value := m.valueOf(j)
		if math.Abs(value-math.RoundToEven(value)) <= continuous.Integral {
			continue
		}
		b := branching.Split{X: m.lp.Number(j).View, Value: value, Column: j}
		switch {
		case !m.isOpen(b.Round(branching.Down)) || b.X.Var.Index() == m.w.Cost.Var.Index():
		case !m.lp.Whole && m.lp.CanMove(j, -b.Distance(branching.Down)):
			m.roundings = append(m.roundings, b.Round(branching.Down))
		case !m.lp.Whole && m.lp.CanMove(j, b.Distance(branching.Up)):
			m.roundings = append(m.roundings, b.Round(branching.Up))
		default:
			m.candidates = append(m.candidates, b)
		}
	}
	return m.candidates
}

// splitFractional reports false if the LP's solution is integral.
func (m *searcher) splitFractional() (kernel.Atom, bool) {
	splits, t := m.findFractional(), &m.taken
	switch {
	case len(splits) > 0:
	case len(m.roundings) > 0:
		return m.roundings[0], true
	default:
		return kernel.Atom{}, false
	}
	if m.style == branching.Proving {
		t.Split = m.mostTelling(splits)
	} else {
		t.Split = m.style.Easiest(splits, m.w.Random)
	}
	t.side = m.sideOf(&t.Split)
	t.cost = m.lp.Cost()
	t.pending = true
	return t.Round(t.side), true
}

func (m *searcher) mostTelling(splits []branching.Split) branching.Split {
	start, allowance := m.store.Ticks, int64(0)
	if m.w.Board.Optimizes() && len(splits) > 1 {
		allowance = int64(probeShare*float64(m.diveTicks)) + firstProbeTicks - m.probeTicks
	}
	best := m.rule.Choose(splits, allowance)
	m.probeTicks += m.store.Ticks - start
	return best
}

// sideOf goes towards the best solution in every other proving dive. A side that is known to fail comes first, for its nogood.
func (m *searcher) sideOf(b *branching.Split) int {
	guide, known := m.store.ValueIn(m.w.Guide, b.X)
	switch {
	case b.Fails:
		return b.First(0)
	case !known || m.style != branching.Proving || m.dives%2 == 0:
		return m.style.Side(b)
	case float64(guide) > b.Value:
		return branching.Up
	}
	return branching.Down
}

// observe learns from the last branching. A failure counts as reaching the best solution's cost, if there is one.
func (m *searcher) observe(failed bool) {
	switch t := &m.taken; {
	case !t.pending || t.Fails:
	case failed && m.w.Board.Best() != nil && m.w.Board.Optimizes():
		m.rule.Observe(&t.Split, t.side, m.lp.Cutoff()-t.cost)
	case !failed && m.lp.Solved():
		m.rule.Observe(&t.Split, t.side, m.lp.Cost()-t.cost)
	}
	m.taken.pending = false
}
