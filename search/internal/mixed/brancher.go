package mixed

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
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
	dives                   int64
	fractional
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
		m.rule = branching.NewRule(m.store, m.lp, int(m.integers[len(m.integers)-1])+1)
	}
}

// choose reports false once all discrete variables are fixed.
func (m *searcher) choose() (kernel.Atom, bool) {
	if a, open := m.followHints(); open {
		return a, true
	}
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

// followHints tries the warm start of the floats, in the first dive.
func (m *searcher) followHints() (kernel.Atom, bool) {
	if m.diveTicks > 0 {
		return kernel.Atom{}, false
	}
	for _, hint := range m.system.Hints {
		x, code := m.lp.Number(hint.Column).View, interval.Code(hint.Value)
		if m.store.Contains(x, code) && !m.store.Fixed(x) {
			return engine.Towards(m.store, x, code), true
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
			return m.settle(m.integers[i]), true
		}
	}
	return kernel.Atom{}, false
}

// settle brings an integer column closer to its value in the LP. One without a lower bound gets that first:
// under an upper bound alone, the LP would make up a lower one each time, and move there.
func (m *searcher) settle(j int32) kernel.Atom {
	n, value := m.lp.Number(j), int64(math.Round(m.valueOf(j)))
	if floor := n.View.AtLeast(value); math.IsInf(n.Bounds(m.store).Min, -1) && m.isOpen(floor) {
		return floor
	}
	return engine.Towards(m.store, n.View, value)
}

func (m *searcher) valueOf(j int32) float64 {
	return min(max(m.lp.Value(j), -largestValue), largestValue)
}
