package mixed

import "math"

const (
	// Cutting ends when patience rounds in a row add less than leastGain to what all have gained.
	patience  = 4
	leastGain = 0.001
	// Cuts get firstCutTicks at once, and then as much time as the dives.
	firstCutTicks = 1 << 24
	// A round that raises the bound by freeGain does not count against that.
	freeGain = 0.005
)

// cutting is the state of the rounds of cuts at the root.
type cutting struct {
	cutTicks int64
	stalled  int
	// uncut is the LP's cost before any, and lastGain what it was after the last round that paid.
	uncut, lastGain float64
}

func (m *searcher) owesCuts() bool {
	return m.stalled < patience && m.cutTicks <= (firstCutTicks+m.searchTicks())/2
}

// cut tightens the root's LP for as long as that pays, and its time lasts.
func (m *searcher) cut() {
	if !m.restart() {
		return
	}
	start := m.store.Ticks
	if m.cutTicks == 0 {
		m.uncut = m.lp.Cost()
		m.lastGain = m.uncut
	}
	for m.stalled < patience && m.cutTicks+m.store.Ticks-start <= firstCutTicks+m.searchTicks() {
		m.stalled++
		before, began := m.lp.Cost(), m.store.Ticks
		m.lp.Cut()
		if !m.restart() {
			return
		}
		if cost := m.lp.Cost(); cost-before > freeGain*max(math.Abs(cost), cost-m.uncut) {
			start += m.store.Ticks - began
		}
		if cost := m.lp.Cost(); cost-m.lastGain > leastGain*(cost-m.uncut)+m.Tolerance*math.Abs(cost) {
			m.stalled = 0
			m.lastGain = cost
		}
	}
	m.cutTicks += m.store.Ticks - start
	m.noteRoot()
	m.lp.DropSlackCuts()
}
